"""Converts every kind of Markdown syntax with Markdown 3.11.4, without extensions and with its bundled ones."""

from importlib import import_module
from io import BytesIO

markdown = import_module("markdown")

TEXT = """Title: A document
Author: One
    Two

[TOC]

# Heading *one* {#first .wide}

Heading two
-----------

Some **strong**, _light_, ***both***, __*mixed*__ and `coded` text -- with "quotes", it's... &amp; \\* HTML[^note].
A [link](/path "title"), a [reference][key], [key], ![image](a.png), ![image][key], <https://example.com>,
<a@example.com>, a [[Wiki Link]], *marked*{: .red } and <span>inline markup</span>.

[key]: https://example.com 'Title'
[^note]: A footnote.

    Its second paragraph.

*[HTML]: Hypertext Markup Language

> A quote
> > inside a quote

- tight
- list
    1. nested
    2. ordered

        and loose

* * *

    indented code

```{.python #listing}
fenced(code)
```

<div markdown="1">
*Markdown* in <b>markup</b><br/>
</div>

<!-- a comment -->

<?instruction ?>

| left | right |
|:-----|------:|
| `a|b` | *c* |

Term
:   Its definition

!!! note "A title"
    An admonition.
"""

markdown.markdown(TEXT)
markdown.markdownFromFile(input=BytesIO(TEXT.encode()), output=BytesIO(), output_format="html")
for names in (
    ["extra", "admonition", "meta", "sane_lists", "smarty", "toc", "wikilinks"],
    ["codehilite", "fenced_code", "legacy_attrs", "legacy_em", "nl2br"],
):
    converter = markdown.Markdown(
        extensions=names, extension_configs={"toc": {"permalink": True}, "codehilite": {"use_pygments": False}}
    )
    converter.convert(TEXT)
    converter.reset().convert("Another *document*.")
