//! Module resolution, imports and exports, globals and superclasses.

use super::*;
use crate::kit::link::Program;
use crate::source_tree::SourceTree;
use std::io;
use std::sync::Arc;

struct Files(Vec<(String, String)>);

impl SourceTree for Files {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let found = self.0.iter().find(|(own, _)| *own == path);
        found.map(|(_, text)| text.as_bytes().to_vec()).ok_or(io::ErrorKind::NotFound.into())
    }
}

pub fn link(files: &[(&str, &str)]) -> Program {
    let lowered =
        |(path, text): &(&str, &str)| Some((path.to_string(), extract(Language::of_path(path)?, text).unwrap()));
    let tree: Arc<dyn SourceTree> =
        Arc::new(Files(files.iter().map(|&(path, text)| (path.into(), text.into())).collect()));
    let program = crate::link::link(files.iter().filter_map(lowered).collect(), &tree, &Default::default());
    program.units.iter().for_each(|unit| verify_linked(unit).unwrap_or_else(|error| panic!("{error}\n{unit}")));
    program
}

pub fn unit<'a>(program: &'a Program, path: &str) -> &'a Unit {
    &program.units[program.paths.iter().position(|own| own == path).expect(path)]
}

/// The last function of a file, with the variables of other files spelled `path:name`.
pub fn last_body(program: &Program, path: &str) -> String {
    let own = unit(program, path);
    let mut text = spell(own, own.functions.last().unwrap());
    for (id, other) in program.units.iter().enumerate() {
        for (index, variable) in other.variables.iter().enumerate().rev() {
            let name = if variable.name.is_empty() { "*" } else { variable.name.as_str() };
            text = text.replace(&format!("u{id}.v{index}"), &format!("{}:{name}", program.paths[id]));
        }
    }
    text
}

#[track_caller]
fn assert_main(main: &str, others: &[(&str, &str)], expected: &str) {
    assert_eq!(last_body(&link(&[&[("main.js", main)], others].concat()), "main.js"), expected, "{main}");
}

#[test]
fn specifiers_resolve_as_in_node() {
    let modules = [
        "src/a.js",
        "src/a/index.js",
        "src/view.jsx",
        "src/data/index.js",
        "src/index.mjs",
        "src/old/lib/start.js",
        "src/private/x.js",
        "packages/ui/esm.js",
        "packages/ui/common.js",
        "packages/ui/parts/button.js",
        "packages/ui/hidden.js",
        "packages/plain/index.js",
        "packages/plain/deep.js",
        "packages/events/index.js",
        "node_modules/installed/index.js",
    ];
    let others = [
        (
            "package.json",
            r##"{"name": "app", "exports": "./src/a.js", "private": true,
                "imports": {"#own/*": "./src/private/*.js", "#fs": {"node": "node:fs", "default": "./src/a.js"}}}"##,
        ),
        ("src/data.json", "{}"),
        ("src/old/package.json", r#"{"main": "lib/start"}"#),
        (
            "packages/ui/package.json",
            r#"{"name": "@x/ui", "exports": {".": {"require": "./common.js", "import": ["./unbuilt.js", "./esm.js"],
                "default": "./hidden.js"}, "./*": "./parts/*.js", "./secret/*": null}}"#,
        ),
        ("packages/plain/package.json", r#"{"name": "plain", "main": false}"#),
        ("packages/events/package.json", r#"{"name": "events"}"#),
        ("src/a/package.json", "{ not json"),
    ];
    for (load, expected) in [
        ("require('./a')", "src/a.js:*"),
        ("require('./a/')", "src/a/index.js:*"),
        ("require('../src/./view')", "src/view.jsx:*"),
        ("require('.')", "src/index.mjs:*"),
        ("require('./old')", "src/old/lib/start.js:*"),
        ("require('./data')", "outside ./src/data"),
        ("require('./data.json')", "outside ./src/data.json"),
        ("require('../../above')", "outside ../above"),
        ("require('node:fs/promises')", "outside fs/promises"),
        ("require('events')", "outside events"),
        ("require('express')", "outside express"),
        ("require('installed')", "node_modules/installed/index.js:*"),
        ("require('app')", "src/a.js:*"),
        ("require('#own/x')", "src/private/x.js:*"),
        ("require('#fs')", "outside fs"),
        ("require('@x/ui')", "packages/ui/common.js:*"),
        ("import('@x/ui')", "packages/ui/esm.js:*"),
        ("import('@x/ui/button')", "packages/ui/parts/button.js:*"),
        ("import('@x/ui/hidden.js')", "outside @x/ui/hidden.js"),
        ("require('plain')", "packages/plain/index.js:*"),
        ("require('plain/deep')", "packages/plain/deep.js:*"),
    ] {
        let main = format!("() => {load}");
        let files: Vec<_> =
            modules.map(|path| (path, "")).into_iter().chain(others).chain([("src/main.js", &*main)]).collect();
        assert_eq!(last_body(&link(&files), "src/main.js").split("return ::").last(), Some(expected), "{load}");
    }
}

#[test]
fn imports_read_the_defining_variable_through_barrels_and_cycles() {
    let modules = [
        ("barrel.js", "export * from 'outside'; export * from './loop'; export { default as d } from './a';"),
        ("loop.js", "export * from './barrel'; export * from './a'; import { v } from './a'; export { v as w };"),
        ("a.js", "export let v; export default 1 + 1; export { self } from './a';"),
    ];
    let read = |clause: &str, expected| assert_main(&format!("import {clause}; () => x"), &modules, expected);
    read("{ v as x } from './barrel'", "return ::a.js:v");
    read("{ w as x } from './barrel'", "return ::a.js:v");
    read("{ d as x } from './barrel'", "return ::a.js:default");
    read("{ x } from './barrel'", "%1 = load_field ::outside outside.x; return %1");
    read("x from './loop'", "%1 = load_field ::outside ./loop.js.default; return %1");
    read("{ self as x } from './a'", "%1 = load_field ::outside ./a.js.self; return %1");
}

#[test]
fn outside_modules_are_named_globals() {
    assert_main(
        "import fs, { open } from 'node:fs'; import * as all from 'fs'; () => open(fs, all)",
        &[],
        "%1 = load_field ::outside fs.open; %2 = call %1(::outside fs, ::outside fs); return %2",
    );
}

#[test]
fn common_js_is_read_through_its_module_object() {
    let module = [("c.js", "module.exports = f;")];
    assert_main(
        "() => require('./c')",
        &module,
        "%1 = call ::require(\"./c\"); %2 = load_field ::c.js:module.exports; return %2",
    );
    assert_main(
        "import { x } from './c'; () => x",
        &module,
        "%1 = load_field ::c.js:module.exports; %2 = load_field %1.x; return %2",
    );
    assert_main(
        "import x from './c'; () => x",
        &module,
        "%1 = load_field ::c.js:module.exports; store $1, %1; %2 = load_field ::c.js:module.exports; \
         %3 = load_field %2.default; %4 = is_nullish %3; branch_if %4, L1, L2; L2: store $1, %3; L1: return $1",
    );
}

#[test]
fn namespaces_are_built_only_where_they_are_used() {
    let program = link(&[
        ("main.js", "import * as all from './barrel'; all; import('./d');"),
        ("barrel.js", "export let own = 1; export * from './a'; export * as b from './b'; export * from 'fs';"),
        ("a.js", "export let own = 2, v = 3; export default 4;"),
        ("b.js", "export default 5;"),
        ("d.js", "exports;"),
    ]);
    assert_eq!(
        last_body(&program, "barrel.js"),
        "store own, 1; %1 = new_object; copy_properties %1, ::outside fs; store_field %1.own, own; \
         store_field %1.b, ::b.js:*; store_field %1.v, ::a.js:v; store $1, %1"
    );
    assert_eq!(
        last_body(&program, "b.js"),
        "store default, 5; %1 = new_object; store_field %1.default, default; store $1, %1"
    );
    assert_eq!(last_body(&program, "a.js"), "store own, 2; store v, 3; store default, 4");
    assert!(last_body(&program, "d.js").ends_with(
        "%3 = new_object; %4 = load_field ::d.js:module.exports; store_field %3.default, %4; \
         %5 = load_field ::d.js:module.exports; copy_properties %3, %5; store $1, %3"
    ));
}

#[test]
fn only_a_plain_scripts_unique_declarations_are_shared() {
    let files = [
        ("one.js", "var shared, twice; { let inner; }"),
        ("two.js", "function twice() {}"),
        ("node.js", "var required = require('x');"),
        ("es.js", "var exported; export {};"),
        ("es.mjs", "var byExtension;"),
    ];
    assert_main(
        "shared(twice, inner, required, exported, byExtension); shared = 1",
        &files,
        "%1 = call ::one.js:shared(::twice, ::inner, ::required, ::exported, ::byExtension); store_global one.js:shared, 1",
    );
    assert_main(
        "window.x = globalThis.shared; global.window.f(x)",
        &files,
        "store_global x, ::one.js:shared; %1 = call ::window.::f(::x)",
    );
}

#[test]
fn superclasses_resolve_through_modules() {
    let modules = [
        ("es.js", "export class A {} export default class D {}"),
        ("whole.js", "class W {} module.exports = W; module.exports.Inner = class I {};"),
        ("spread.js", "module.exports = { ...require('./named') };"),
        ("named.js", "exports.N = class N {};"),
    ];
    for (main, expected) in [
        ("class B {} class C extends B {}", Some("B")),
        ("import { A as B } from './es'; class C extends B {}", Some("A")),
        ("import * as n from './es'; class C extends n.default {}", Some("D")),
        ("import B from './whole'; class C extends B {}", Some("W")),
        ("const B = require('./whole'); function f() { return class C extends B {} }", Some("W")),
        ("class C extends require('./whole').Inner {}", Some("I")),
        ("const { N } = require('./spread'); class C extends N {}", Some("N")),
        (
            "const { EventEmitter: E } = require('node:events'); class C extends E {}",
            Some("outside events.EventEmitter"),
        ),
        ("class C extends Error {}", Some("outside Error")),
        ("function f(B) { class C extends B {} }", Some("outside B")),
        ("const B = c ? class X {} : class Y {}; class C extends B {}", Some("outside B")),
        ("class C extends C {}", Some("outside C")),
        ("class C extends mixin(B) {}", None),
    ] {
        let program = link(&[&[("main.js", main)], &modules[..]].concat());
        let names =
            unit(&program, "main.js").classes.last().unwrap().supertypes.iter().map(|supertype| match *supertype {
                TypeRef::Class(class) => program.class(class).name.unwrap().to_string(),
                TypeRef::Outside(name) => format!("outside {name}"),
                other => panic!("{other:?}"),
            });
        assert_eq!(names.collect::<Vec<_>>(), Vec::from_iter(expected), "{main}");
    }
}
