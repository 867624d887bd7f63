//! Flows through templates are tested by the programs in `tests/checks`.

use crate::ir::{Op, Unit, verify};
use crate::{Language, extract};

/// A path, its text, and how a hole in that starts.
const SAMPLES: [(&str, &str, &str); 13] = [
    (
        "a.html",
        "<p>é {% if a %}\n é {{ b.c|d(1)|safe }}{% else %}x{% endif %}<script>f('{% url 'a' %}')</script>",
        "b.c",
    ),
    ("a.html", "<ul th:each=\"a : ${b}\">\n<li é th:utext=\"|é ${a.c}|\" th:href=\"@{/a(b=${c})}\"/></ul>", "th:utext"),
    ("a.hbs", "{{#each a as |b|}}é\n é {{{b.c}}}{{else}}{{> d e=f}}{{/each}}", "{{{b"),
    ("a.ejs", "<% if (a) { %>é\n é <%- b.c %><% } %><%- include('d', {e}) %>", "<%- b"),
    ("a.pug", "ul\n  each a in b\n    li é !{a.c}\n  else\n    +d(1)\n", "!{a"),
    ("a.ftl", "<#list a as b><#if (b > 1)>\n é <#noautoesc>${b.c!'é'}</#noautoesc></#if></#list>", "${b.c"),
    ("a.vm", "#foreach($a in $b)\n#set($c = $a.d()) é $!c.e #end", "$!c"),
    ("a.jsp", "<%@ page import=\"a.B\" %><c:if test=\"${not empty a}\">\n é <%= b() %></c:if>", "<%= b"),
    (
        "a.vue",
        "<template><a v-for=\"(b, i) in c\"\n é v-html=\"b\" @click=\"d++\"/></template><script>export default {}</script>",
        "v-html",
    ),
    (
        "b.vue",
        "<template lang='pug'>\nul: li.é(v-for='b in c') {{ d }} #[i(@click='d++')]\n  p(é, v-html=\"b\")\n</template>",
        "v-html",
    ),
    ("a.svelte", "<script lang=\"ts\">export let a: string;</script>\n{#each a as b (b)} é {@html b}{/each}", "{@html"),
    ("a.astro", "---\nimport B from './B.astro';\n---\n<B c={1 > 2} /> é <p set:html={d} />", "set:html"),
    ("a.j2", "{% macro a(b, c='é') %}\n{% autoescape false %} é {{ b }}{% endautoescape %}{% endmacro %}", "{{ b"),
];

fn lowered(path: &str, source: &str) -> Unit {
    let unit = extract(Language::of_path(path).unwrap(), source).unwrap();
    verify(&unit).unwrap_or_else(|error| panic!("{error} in {source}"));
    unit
}

fn calls(unit: &Unit, name: &str) -> Vec<(u32, u32)> {
    let instructions = unit.functions.iter().flat_map(|function| &function.body);
    let calls = instructions.filter(|it| matches!(&it.op, Op::Call(call) if call.name == name));
    calls.map(|call| (call.span.line, call.span.column)).collect()
}

fn position(source: &str, text: &str) -> (u32, u32) {
    let before = &source[..source.find(text).unwrap()];
    (before.split('\n').count() as u32, before.rsplit('\n').next().unwrap().chars().count() as u32 + 1)
}

#[test]
fn a_hole_is_at_its_own_line_and_column() {
    for (path, source, hole) in SAMPLES {
        let unit = lowered(path, source);
        assert!(unit.syntax_errors.is_empty(), "{source}");
        assert!(calls(&unit, "$write").contains(&position(source, hole)), "{source}");
    }
}

#[test]
fn a_notebook_is_read_in_place_and_without_its_commands() {
    let source = r#"{"cells": [{"cell_type": "markdown", "source": ["no(code"]},
        {"source": ["!pip install é\n", "a = \"\u00e9\"; run(a)"], "cell_type": "code"}]}"#;
    let unit = lowered("a.ipynb", source);
    assert!(unit.syntax_errors.is_empty());
    assert_eq!(calls(&unit, "run"), [position(source, "run(")]);
}

#[test]
fn a_tag_that_never_closes_is_a_loss() {
    assert_eq!(lowered("a.j2", "{{ a }}\n{{ b").swallowed, [2]);
    assert_eq!(lowered("a.vue", "\n<template lang=\"haml\">%p a</template>").swallowed, [2]);
    assert!(extract(Language::of_path("a.xml").unwrap(), "<mapper><a></mapper>").is_err());
}

#[test]
fn damaged_templates_still_verify() {
    let mut random = fastrand::Rng::with_seed(1);
    for (path, source, _) in SAMPLES {
        for _ in 0..400 {
            let mut letters = Vec::from_iter(source.chars());
            for _ in 0..random.usize(1..5) {
                let (from, to) = (random.usize(..letters.len()), random.usize(..letters.len()));
                match random.u8(..3) {
                    0 => drop(letters.remove(from)),
                    1 => letters.insert(to, letters[from]),
                    _ => letters.swap(from, to),
                }
            }
            lowered(path, &String::from_iter(letters));
        }
    }
}
