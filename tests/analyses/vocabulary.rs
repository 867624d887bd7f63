//! The relations for rule authors mean the same in every language: one program, written four times.

use std::collections::BTreeSet;

use crate::project::{Project, set};

const JAVA: &str = r#"package app;
import lib.Route; import lib.Table; import lib.Body;
abstract class Base extends Table { abstract Object put(Object item); }
class Store extends Base {
    Object last;
    Object put(Object item) { return item; }
}
class Page {
    @Route(path = "/show")
    void show(@Body Object form, Base base) {
        Store store = new Store();
        Object value = first();
        if (more()) value = second();
        keep(store.put(value));
        store.save("a" + form);
        base.put(form);
        try { risky(); } catch (Exception error) { recover(); }
    }
}
"#;

const TYPESCRIPT: &str = r#"import { Route as At, Table, Body } from "lib";
abstract class Base extends Table { abstract put(item: unknown): unknown; }
class Store extends Base {
    last: object;
    put(item: unknown) { return item; }
}
class Page {
    @At({ path: "/show" })
    show(@Body() form: unknown, base: Base) {
        const store = new Store();
        let value = first();
        if (more()) value = second();
        keep(store.put(value));
        store.save("a" + form);
        base.put(form);
        try { risky(); } catch (error) { recover(); }
    }
}
"#;

const JAVASCRIPT: &str = r#"import { Route as At, Table } from "lib";
class Base extends Table {}
class Store extends Base {
    /** @type {Page} */ last;
    put(item) { return item; }
}
class Page {
    @At({ path: "/show" })
    show(form) {
        const store = new Store();
        let value = first();
        if (more()) value = second();
        keep(store.put(value));
        store.save("a" + form);
        try { risky(); } catch (error) { recover(); }
    }
}
"#;

const PYTHON: &str = r#"from lib import Route as At, Table
class Base(Table): pass
class Store(Base):
    last: object
    def put(self, item): return item
class Page:
    @At(path="/show")
    def show(self, form):
        store = Store()
        value = first()
        if more(): value = second()
        keep(store.put(value))
        store.save("a" + form)
        try: risky()
        except Exception: recover()
"#;

const PROGRAMS: [(&str, &str); 4] =
    [("App.java", JAVA), ("app.ts", TYPESCRIPT), ("app.js", JAVASCRIPT), ("app.py", PYTHON)];

/// The values of `x` for which `body` holds.
fn answers(project: &Project, body: &str) -> BTreeSet<String> {
    let rules = format!(".decl answer(x: symbol)\n.output answer\nanswer(x) :- {body}.\n");
    std::fs::write(project.folder.path().join("ask.dl"), rules).unwrap();
    project.query("ask.dl", &["x"])
}

#[track_caller]
fn in_each(programs: &[(&str, &str)], questions: &[(&str, &[&str])]) {
    let mut wrong = Vec::new();
    for &program in programs {
        let project = Project::new(&[program]);
        for (body, expected) in questions {
            let found = answers(&project, body);
            wrong.extend((found != set(expected)).then(|| format!("{}: {body}\n  gives {found:?}", program.0)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn entities_have_names_kinds_and_owners() {
    in_each(
        &PROGRAMS,
        &[
            (r#"entity_name(e, "Store"), entity_kind(e, x), class(e, _, _, _, _)"#, &["class"]),
            (r#"entity_name(e, "show"), entity_kind(e, x)"#, &["method"]),
            (r#"entity_name(e, "last"), entity_kind(e, x), member_of(e, _)"#, &["field"]),
            (r#"entity_name(e, "form"), entity_kind(e, x)"#, &["parameter", "variable"]),
            (r#"entity_name(e, "keep"), entity_kind(e, x)"#, &["call"]),
            (r#"entity_name(e, "lib.Route"), entity_kind(e, x)"#, &["annotation use"]),
            (
                r#"member_of(e, "app.Store"), !modifier(e, "synthetic"), qualified_name(e, x)"#,
                &["app.Store.last", "app.Store.put"],
            ),
            (
                r#"entity_name(e, "keep"), contained_in(e, outer), !entity_kind(outer, "module"), qualified_name(outer, x)"#,
                &["app.Page", "app.Page.show"],
            ),
        ],
    );
}

#[test]
fn entities_are_placed_where_they_are_written() {
    for (file, text) in PROGRAMS {
        let place = |word: &str| {
            let (line, column) =
                (1..).zip(text.lines()).find_map(|(at, line)| Some((at, line.find(word)? + 1))).unwrap();
            (line.to_string(), column.to_string())
        };
        in_each(
            &[(file, text)],
            &[
                (r#"entity_name(e, "show"), entity_line(e, _, line), x = to_string(line)"#, &[&place("show(").0]),
                (r#"entity_name(e, "form"), entity_line(e, _, line), x = to_string(line)"#, &[&place("form").0]),
                (
                    r#"entity_name(e, "keep"), position(e, _, _, column, _, _), x = to_string(column)"#,
                    &[&place("keep").1],
                ),
            ],
        );
    }
}

#[test]
fn annotations_have_resolved_names_and_arguments() {
    let route = r#"annotated(e, "lib.Route", a), annotation_argument(a, "path", p), entity_name(e, n), x = cat(n, p)"#;
    in_each(&PROGRAMS, &[(route, &["show/show"])]);
    in_each(&PROGRAMS[..2], &[(r#"annotated(e, "lib.Body", _), entity_name(e, x)"#, &["form"])]);
}

#[test]
fn meta_annotations_of_the_project_and_of_spring_count() {
    let java = r#"import org.springframework.web.bind.annotation.RestController;
        @Deprecated @RestController @Role("admin") @interface Admin {}
        @Loop @interface Loop {}
        @interface Role { String value(); }
        @Admin @Loop class Page {}"#;
    let spring = [
        "stereotype.Component",
        "stereotype.Controller",
        "web.bind.annotation.ResponseBody",
        "web.bind.annotation.RestController",
    ];
    let spring = spring.map(|name| format!("org.springframework.{name}"));
    let names = Vec::from_iter(spring.iter().map(String::as_str).chain(["Admin", "Loop", "Role"]));
    in_each(
        &[("Page.java", java)],
        &[
            (r#"entity_name(e, "Page"), annotated(e, x, _)"#, &names),
            (r#"entity_name(e, "Page"), annotated(e, "Role", a), annotation_argument(a, "value", x)"#, &["admin"]),
        ],
    );
}

#[test]
fn a_decorator_is_known_by_what_it_resolves_to() {
    let names = r#"entity_name(e, "show"), annotated(e, x, _), !annotation(_, e, x)"#;
    let python = "import flask\napp = flask.Flask('a')\n@app.route('/')\ndef show(): pass\n";
    in_each(&[("app.py", python)], &[(names, &["flask.Flask().route"])]);
    for file in ["app.js", "app.ts"] {
        let script = "function guard(method) {}\nconst only = guard;\nclass Page { @only show() {} }\n";
        in_each(&[(file, script)], &[(names, &["app.guard"])]);
    }
}

#[test]
fn calls_have_receiver_types_targets_and_an_api_for_each_supertype() {
    in_each(
        &PROGRAMS,
        &[
            (r#"entity_name(call, "save"), possible_receiver_type(call, x)"#, &["app.Store"]),
            // JavaScript's models also spell a method with the prototype that holds it.
            (
                r#"entity_name(call, "save"), call_api(call, x), x != "lib.Table.prototype.save""#,
                &["app.Store.save", "app.Base.save", "lib.Table.save"],
            ),
            (
                r#"entity_name(keep, "keep"), call_argument(keep, 0, call), call_target(call, f), qualified_name(f, x)"#,
                &["app.Store.put"],
            ),
            (
                r#"entity_name(show, "show"), may_call(show, f), entity_kind(f, "method"), qualified_name(f, x)"#,
                &["app.Store.put"],
            ),
        ],
    );
    let on_base =
        r#"receiver_type(call, "app.Base"), entity_name(call, "put"), call_target(call, f), qualified_name(f, x)"#;
    let python = "import abc\nclass Base(abc.ABC):\n    @abc.abstractmethod\n    def put(self): ...\n\
                  class Store(Base):\n    def put(self): pass\ndef show(base: Base): base.put()\nshow(Store())\n";
    in_each(&[PROGRAMS[0], ("app.py", python)], &[(on_base, &["app.Base.put", "app.Store.put"])]);
    // A known gap: TypeScript's abstract methods are erased, so only `call_api` has them.
    let api = r#"receiver_type(call, "app.Base"), entity_name(call, "put"), call_api(call, x), contains("Base", x)"#;
    in_each(&PROGRAMS[1..2], &[(on_base, &["app.Store.put"]), (api, &["app.Base.put"])]);
}

#[test]
fn values_and_control_can_be_followed() {
    in_each(
        &PROGRAMS,
        &[
            (
                r#"call(put, _, "put", _), call_argument(put, 0, v), local_flow(from, v), call(from, _, x, _)"#,
                &["first", "second"],
            ),
            (
                r#"entity_name(v, "value"), uses(use, v), def_use(definition, use), defines(definition, _, from), entity_name(from, x)"#,
                &["first", "second"],
            ),
            (
                r#"entity_name(a, "second"), value_step(a, b, "local"), value_step(b, c, "argument"), value_step(c, d, "local"),
               value_step(d, e, "return"), entity_name(c, parameter), entity_name(e, call), x = cat(parameter, " ", call)"#,
                &["item put"],
            ),
            (
                r#"entity_name(a, "form"), value_step(a, b, "computed"), call_argument(call, 0, b), entity_name(call, x)"#,
                &["save"],
            ),
            (r#"entity_name(a, "risky"), control_step(a, b), !next_instruction(a, b), entity_kind(b, x)"#, &["catch"]),
            (r#"entity_name(a, "more"), control_step(a, b), branches(b, a, x, _)"#, &["false", "true"]),
        ],
    );
}

#[test]
fn a_value_passes_through_shared_variables_and_keywords() {
    let shared = r#"entity_name(a, "first"), value_step(a, b, "shared"), value_step(b, c, "shared"), call_argument(d, 0, c),
        entity_name(d, x)"#;
    let script = "let last = first();\nfunction show() { keep(last); }\n";
    let java = "class A { static Object last = first(); void show() { keep(last); } }";
    let python = "last = first()\ndef show(): keep(last)\n";
    in_each(&[("A.java", java), ("a.js", script), ("a.ts", script), ("a.py", python)], &[(shared, &["keep"])]);
    let keyword = r#"entity_name(a, "first"), value_step(a, b, "argument"), entity_name(b, x)"#;
    in_each(&[("a.py", "def show(one=1, two=2): pass\nshow(two=first())\n")], &[(keyword, &["two"])]);
}
