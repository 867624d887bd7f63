"""Compiles and renders templates with Jinja2 3.1.6: statements, filters, inheritance, extensions and environments."""

from contextlib import suppress
from importlib import import_module
from tempfile import TemporaryDirectory

jinja2, meta, nativetypes, sandbox = (
    import_module(f"jinja2{module}") for module in ("", ".meta", ".nativetypes", ".sandbox")
)

TEMPLATES = {
    "base": "<title>{% block title %}Base{% endblock %}</title>{% block body %}{% endblock %}{# comment #}",
    "macros": """{% macro field(name, value='') %}{{ name }}={{ value|e }}{{ varargs }}{{ kwargs }}{% endmacro %}
        {% macro frame() %}[{{ caller(1) }}]{% endmacro %}{% set exported = 1 %}""",
    "footer": "{{ title|default('none') }} {% raw %}{{ raw }}{% endraw %}",
    "page": """{% extends 'base' %}{% import 'macros' as macros %}{% from 'macros' import frame with context %}
        {% block title %}{{ super() }} {{ title|title|truncate(20) }}{% endblock %}
        {% block body %}{% set totals = namespace(age=0) %}
        {% for user in users if user.age is number %}{% set totals.age = totals.age + user['age'] %}
          {{ loop.index }}/{{ loop.length }} {{ loop.cycle('a', 'b') }} {{ loop.last }} {{ loop.changed(user) }}
          {% if user.age > 40 and not loop.first %}{% continue %}{% elif user.age in (1, 2) %}{% break %}
          {% else %}{{ macros.field(user.name, value=user.age) }}{% endif %}
        {% else %}nobody{% endfor %}
        {% for item in [[1], [2, [3]]] recursive %}{{ loop(item) if item is iterable else item }}{% endfor %}
        {% call(number) frame() %}{{ number }}{% endcall %}{% include ['missing', 'footer'] %}
        {% filter upper %}text{% endfilter %}{% set captured %}text{% endset %}{% do [].append(1) %}
        {% with a = 1 + 2 * 3 - 4 // 2 % 3 ** 2, b = {'k': -1.5} %}{{ a ~ b.k ~ title[1:3] }}{% endwith %}
        {% autoescape true %}{{ '<b>' ~ title }}{% endautoescape %}{{ self.title() }} {{ absent or 1 < 2 }}
        {% trans count=users|length %}One user{% pluralize %}{{ count }} users{% endtrans %} {{ _('text') }}
        {{ users|map(attribute='name')|join(', ') }} {{ users|selectattr('age', 'gt', 35)|list|tojson }}
        {{ users|sort(attribute='age')|groupby('name')|first }} {{ users|sum(attribute='age') }}
        {{ range(7)|reject('odd')|list|batch(2)|list }} {{ [3, 1, 3]|unique|max }} {{ {'b': 1}|dictsort }}
        {{ 'see www.example.com'|urlize|striptags|wordwrap(9)|indent|replace('e', 'a')|urlencode }}
        {{ 2048|filesizeformat }} {{ '1.5'|float|round|int }} {{ {'id': 1}|xmlattr }} {{ cycler(1, 2).next() }}
        {{ '{0}'.format(title) }}{% endblock %}""",
}
VALUES = {"title": "a <small> page", "users": [{"name": "Ann", "age": 31}, {"name": "Bo", "age": 45}]}

with TemporaryDirectory() as folder:
    loader = jinja2.ChoiceLoader([jinja2.FileSystemLoader(folder), jinja2.DictLoader(TEMPLATES)])
    extensions = ["jinja2.ext.do", "jinja2.ext.loopcontrols", "jinja2.ext.i18n"]
    environments = [
        sandbox.ImmutableSandboxedEnvironment(loader=loader, extensions=extensions, trim_blocks=True),
        sandbox.SandboxedEnvironment(loader=loader, extensions=extensions, autoescape=jinja2.select_autoescape()),
        jinja2.Environment(loader=loader, extensions=extensions, bytecode_cache=jinja2.FileSystemBytecodeCache(folder)),
    ]
    for environment in environments:
        environment.install_null_translations(newstyle=True)
        with suppress(sandbox.SecurityError):
            environment.get_template("page").render(VALUES)
    environment = environments[-1]
    environment.overlay(lstrip_blocks=True).get_template("page").stream(VALUES).dump(f"{folder}/page.txt")
    environment.compile_templates(f"{folder}/compiled", filter_func=TEMPLATES.__contains__, zip=None)
    jinja2.Environment(loader=jinja2.ModuleLoader(f"{folder}/compiled")).get_template("footer").render()

    # Nothing in the template waits, so one step finishes it without an event loop.
    asynchronous = jinja2.Environment(loader=loader, extensions=extensions, enable_async=True)
    asynchronous.install_null_translations()
    with suppress(StopIteration):
        asynchronous.get_template("page").render_async(VALUES).send(None)

    syntax = environment.parse(TEMPLATES["page"])
    meta.find_undeclared_variables(syntax)
    list(meta.find_referenced_templates(syntax))
    list(environment.extract_translations(TEMPLATES["page"]))
    environment.compile_expression("a + 1")(a=1)
    nativetypes.NativeEnvironment().from_string("{{ [a, 2] }}").render(a=1)
    for broken in ("{% if %}", "{% unknown %}", "{{ a.b.c }}", "{{ 1|unknown }}", "{% include 'missing' %}"):
        with suppress(jinja2.TemplateError):
            environment.from_string(broken).render()
