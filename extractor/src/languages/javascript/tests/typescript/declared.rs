//! What declared types resolve to, in TypeScript and in JSDoc.

use super::*;
use crate::kit::link::Program;

fn spell_type(program: &Program, ty: Option<TypeRef>) -> String {
    match ty {
        Some(TypeRef::Class(class)) => {
            format!("{}:{}", program.paths[class.0.index()], program.class(class).name.unwrap())
        }
        Some(TypeRef::Outside(name)) => format!("::{name}"),
        Some(TypeRef::Primitive(name)) => name.to_string(),
        Some(TypeRef::Array) | None => "?".to_owned(),
    }
}

/// The types of the arguments of the calls of `see`.
fn seen(program: &Program, path: &str) -> String {
    let mut types = Vec::new();
    for function in &unit(program, path).functions {
        for instruction in &function.body {
            let Op::Call(call) = &instruction.op else { continue };
            for argument in call.arguments.iter().filter(|_| call.name == "see") {
                let definition = function.body.iter().find(|own| own.result == Some(argument.register())).unwrap();
                types.push(spell_type(program, definition.ty));
            }
        }
    }
    types.join(" ")
}

const OTHERS: [(&str, &str); 8] = [
    (
        "a.ts",
        "export class A {} export interface I {} export default class D {} export namespace N { export class M {} }",
    ),
    ("barrel.ts", "export * from './cycle'; export type { I as J } from './a'; export type * as All from './a';"),
    ("cycle.ts", "export * from './barrel'; export type * from './a'; export { Socket } from 'net';"),
    ("old.js", "class Old {} module.exports = Old;"),
    ("new.js", "export class New {}"),
    ("new.d.ts", "export declare class New {} export interface Options {}"),
    ("whole.ts", "class W {} namespace W { export interface Part {} } export = W;"),
    ("loop.ts", "import type { L as K } from './loop'; export type L = K; export import G = G.H;"),
];

#[test]
fn written_types_resolve() {
    let head = "import D, { A, N } from './a'; import type { J, All, A as Via, Socket } from './barrel';
        import express, { type Response } from 'express'; import * as http from 'node:http'; import Koa from 'koa';
        import Old = require('./old'); import { New, Options } from './new'; import W = require('./whole');
        import { L, G } from './loop'; import M = N.M; type Maybe = A | null; interface Set {} enum E { X }";
    for (written, expected) in [
        ("A", "a.ts:A"),
        ("D", "a.ts:D"),
        ("N.M", "a.ts:M"),
        ("M", "a.ts:M"),
        ("J", "a.ts:I"),
        ("All.N.M", "a.ts:M"),
        ("Via", "a.ts:A"),
        ("import('./a').I", "a.ts:I"),
        ("Maybe | undefined", "a.ts:A"),
        ("Promise<Readonly<A>>", "a.ts:A"),
        ("Bounded", "a.ts:A"),
        ("Old", "old.js:Old"),
        ("New", "new.js:New"),
        ("Options", "new.d.ts:Options"),
        ("W", "whole.ts:W"),
        ("W.Part", "whole.ts:Part"),
        ("Set", "main.ts:Set"),
        ("express.Request", "::express.Request"),
        ("Response", "::express.Response"),
        ("http.Server", "::http.Server"),
        ("Koa", "::koa"),
        ("Socket", "::net.Socket"),
        ("ReadonlyMap<A, D>", "::Map"),
        ("'a' | 'b'", "::String"),
        ("readonly A[]", "::Array"),
        ("number", "number"),
        ("Promise<void>", "?"),
        ("A | D", "?"),
        ("A & D", "?"),
        ("Free", "?"),
        ("E", "?"),
        ("L", "?"),
        ("G", "?"),
        ("Missing", "?"),
        ("any", "?"),
    ] {
        let main = format!("{head} function f<Free, Bounded extends A>(x: {written}): {written} {{ see(x) }}");
        let program = link(&[&[("main.ts", main.as_str())], &OTHERS[..]].concat());
        assert_eq!(seen(&program, "main.ts"), expected, "{written}");
        assert_eq!(spell_type(&program, function(unit(&program, "main.ts"), "f").return_type.resolved), expected);
    }
}

#[test]
fn inner_names_hide_outer_ones() {
    let main = "class A {} namespace N { export function f(a: A) { see(a) } } namespace N { export type A = Date }
        function g<A>(a: A) { see(a) } function h() { let a: A; see(a); type A = RegExp } function i(a: A) { see(a) }";
    assert_eq!(seen(&link(&[("main.ts", main)]), "main.ts"), "? ::RegExp main.ts:A ::Date");
}

#[test]
fn loads_of_fields_receivers_imports_and_casts_are_typed() {
    let main = "import { shared, Base, Store } from './base';
        class C extends Base { static s: Date; constructor(private own: Store) { super() }
          m(a: any) { see(this, this.own, this.inherited?.name, this.own.name, this.s, shared, (a as Store).name) }
          static n() { see(this) } }
        function f(this: Store, ...rest: Store[]) { see(this, rest) }";
    let base = "export interface Store extends Named {} interface Named {} interface Named { name: string }
        export class Base { protected inherited?: Store } export const shared: Base = make();";
    assert_eq!(
        seen(&link(&[("main.ts", main), ("base.ts", base)]), "main.ts"),
        "base.ts:Store ::Array main.ts:C base.ts:Store ? ::String ? base.ts:Base ::String ?"
    );
}

#[test]
fn supertypes_include_interfaces_and_have_no_cycle() {
    let main =
        "import { A, I } from './a'; import { Guard } from 'web'; interface J extends I, K {} interface K extends J {}
        abstract class C extends (A as Base) implements J, Guard {}";
    let program = link(&[("main.ts", main), OTHERS[0]]);
    let spelled = unit(&program, "main.ts").classes.iter().map(|class| {
        let supertypes: Vec<_> = class.supertypes.iter().map(|&ty| spell_type(&program, Some(ty))).collect();
        (class.kind, supertypes.join(" "))
    });
    let expected = [
        (ClassKind::Interface, "a.ts:I main.ts:K"),
        (ClassKind::Interface, ""),
        (ClassKind::Class, "a.ts:A main.ts:J ::web.Guard"),
    ];
    assert_eq!(spelled.collect::<Vec<_>>(), expected.map(|(kind, names)| (kind, names.to_owned())));
}

#[test]
fn comments_declare_types_in_javascript() {
    let main = r#"const Old = require("./old");
        /** @typedef {import("./old")} Imported */
        /** @typedef {import("./types").Again} Again */
        /** @typedef {{ a: Old }} Set */
        /**
         * @param {Old} a first
         * @param {Imported | null=} b
         * @param {?Again} [c=1]
         * @param {Date} d.inner
         * @param {import("express").Request} e
         * @param {Map<string, Old>} f
         * @param {Old[]} g
         * @param {Set} h
         * @param {Old | Date} i
         */
        exports.run = (a, b, c = 1, d, e, f, g, h, i) => {
          /** @type {Promise<Own>} */
          const own = make();
          see(a, b, c, d, e, f, g, h, i, own, own.part, /** @type {string} */ (d));
        };
        class Own { constructor() { /** @type {Old} */ this.part = make(); } m() { see(this.part) } }
        /** @template Own @param {Own} a */ function generic(a) { see(a) }"#;
    let types = "/** @typedef {import('./a').A} Again */ module.exports = {};";
    let program = link(&[("main.js", main), ("types.js", types), OTHERS[0], OTHERS[3]]);
    assert_eq!(
        seen(&program, "main.js"),
        "? old.js:Old old.js:Old a.ts:A ? ::express.Request ::Map ::Array ? ? main.js:Own old.js:Old ::String old.js:Old"
    );
}
