//! The facts that each form of heading, path and effect compiles to.

use super::{models, rows};

/// Compares the operations of the only model in `text`, in any order. Declarations of slots are left out.
#[track_caller]
fn assert_program(text: &str, expected: &[&str]) {
    let mut actual: Vec<String> = rows(&models(text))
        .iter()
        .filter_map(|row| Some((row[0].strip_prefix("model_")?, &row[2..])))
        .filter(|(relation, _)| !matches!(*relation, "argument" | "keyword" | "temporary"))
        .map(|(relation, cells)| format!("{relation}({})", cells.join(", ")))
        .collect();
    let mut expected = expected.to_vec();
    actual.sort();
    expected.sort_unstable();
    assert_eq!(actual, expected);
}

fn script(effects: &str) -> String {
    format!("language javascript\nglobals\n  f: {effects}")
}

fn python(effects: &str) -> String {
    format!("language python\nglobals\n  f: {effects}")
}

fn java(member: &str) -> String {
    format!("language java\npackage p\ntype Other\ntype Box<T>\n  {member}")
}

fn relation(text: &str, name: &str) -> Vec<String> {
    rows(&models(text)).iter().filter(|row| row[0] == name).map(|row| row[1..].join(" ")).collect()
}

#[test]
fn copies_and_derives_reach_the_result_directly() {
    assert_program(&script("This -> Return"), &["copy(this, result)"]);
    assert_program(
        &script("This, Argument[1..] ~> Return"),
        &["derive(this, result)", "derive(Argument[1..], result)"],
    );
}

#[test]
fn loads_go_straight_to_the_result() {
    let text = script("This.Item, This.Key, This.Field[#name], This.At[0] -> Return");
    let expected = [
        "load(this, [], result)",
        "load(this, <key>, result)",
        "load(this, #name, result)",
        "keyed_load(this, Argument[0], result)",
    ];
    assert_program(&text, &expected);
    assert_eq!(relation(&text, "model_temporary"), [""; 0]);
}

#[test]
fn common_prefixes_share_a_temporary() {
    let text = script("This.Item.Field[a] -> Return; This.Item.Field[b] -> Return; This.Item -> Argument[0].Item");
    assert_eq!(relation(&text, "model_temporary"), ["javascript:f This.Item"]);
}

#[test]
fn stores_go_into_the_callers_objects() {
    let expected = ["store(this, <key>, Argument[0])", "keyed_store(this, Argument[0], Argument[1])"];
    assert_program(&script("Argument[0] -> This.Key; Argument[1] -> This.At[0]"), &expected);
}

#[test]
fn a_derived_value_is_stored_from_a_temporary() {
    let expected = ["derive(Argument[0], derived from Argument[0])", "store(this, [], derived from Argument[0])"];
    assert_program(&script("Argument[0] ~> This.Item"), &expected);
}

#[test]
fn a_constructor_derives_its_own_object() {
    assert_program(&java("<init>(_): Argument[0] ~> This"), &["derive(Argument[0], this)"]);
}

#[test]
fn a_store_allocates_the_objects_on_its_way() {
    let expected = [
        "allocate(result, Array)",
        "allocate(new Return.Item, Object)",
        "store(result, [], new Return.Item)",
        "store(new Return.Item, value, this)",
    ];
    assert_program(&script("This -> Return.Item.Field[value]"), &expected);
}

#[test]
fn the_result_has_its_declared_type_unless_another_is_named() {
    let store = "store(result, [], this)";
    assert_program(&java("Box<T> wrap(): This -> Return.Item"), &["allocate(result, p.Box)", store]);
    assert_program(&java("T wrap(): This -> Return.Item"), &["allocate(result, java.lang.Object)", store]);
    assert_program(&java("T wrap(): This -> Return.Item; new Other -> Return"), &["allocate(result, p.Other)", store]);
    assert_program(&java("T[] wrap(): This -> Return.Item"), &["allocate(result, <array>)", store]);
    assert_program(&java("T empty(): new T[] -> Return"), &["allocate(result, <array>)"]);
    assert_program(&java("Self empty(): new -> Return"), &["allocate(result, p.Box)"]);
}

#[test]
fn all_paths_through_a_callback_share_one_call() {
    let expected = [
        "call(Argument[0].Return, Argument[0])",
        "call_argument(Argument[0].Return, 1, this)",
        "call_argument(Argument[0].Return, -1, Argument[1])",
        "copy(Argument[0].Return, result)",
    ];
    let effects = "This -> Argument[0].Parameter[1]; Argument[1] -> Argument[0].Receiver; Argument[0].Return -> Return";
    assert_program(&script(effects), &expected);
    assert_program(&script("call Argument[0]"), &expected[..1]);
}

#[test]
fn arguments_are_forwarded_or_spread() {
    let call = "call(This.Return, this)";
    assert_program(&script("Argument[1..] -> This.Parameter[0..]"), &[call, "call_forward(This.Return, 1)"]);
    assert_program(
        &script("Argument[1].Item -> This.Parameter[0..]"),
        &[call, "call_spread(This.Return, Argument[1])"],
    );
}

#[test]
fn a_function_handed_to_a_callback_records_its_arguments() {
    let expected = [
        "allocate(new Argument[0].Parameter[1], <recorder>)",
        "call(Argument[0].Return, Argument[0])",
        "call_argument(Argument[0].Return, 1, new Argument[0].Parameter[1])",
        "load(new Argument[0].Parameter[1], <argument 2>, result)",
    ];
    assert_program(&script("Argument[0].Parameter[1].Parameter[2] -> Return"), &expected);
}

#[test]
fn an_object_handed_to_a_callback_can_be_read() {
    let expected = [
        "allocate(new Argument[0].Receiver, Array)",
        "call(Argument[0].Return, Argument[0])",
        "call_argument(Argument[0].Return, -1, new Argument[0].Receiver)",
        "load(new Argument[0].Receiver, [], result)",
    ];
    assert_program(&script("Argument[0].Receiver.Item -> Return"), &expected);
}

#[test]
fn properties_and_prototypes_are_inherited() {
    assert_program(&script("Argument[1..] -> Argument[0].Properties"), &["inherit(Argument[0], Argument[1..], copy)"]);
    let expected = ["allocate(result, Object)", "inherit(result, Argument[0], prototype)"];
    assert_program(&script("Argument[0] -> Return.Prototype"), &expected);
}

#[test]
fn argument_slots_have_their_ranges() {
    let expected =
        ["javascript:f Argument[0] 0 0", "javascript:f Argument[1..2] 1 2", "javascript:f Argument[3..] 3 any"];
    assert_eq!(relation(&script("Argument[0], Argument[1..2], Argument[3..] ~> Return"), "model_argument"), expected);
}

#[test]
fn one_slot_stands_for_a_position_and_a_keyword() {
    let text = python("Argument[0,key], Argument[1.., *], Argument[**], Argument[end] ~> Return");
    assert_eq!(relation(&text, "model_argument"), ["python:f Argument[0, key] 0 0", "python:f Argument[1.., *] 1 any"]);
    let keywords = ["Argument[**] **", "Argument[0, key] key", "Argument[1.., *] *", "Argument[end] end"];
    assert_eq!(relation(&text, "model_keyword"), keywords.map(|row| format!("python:f {row}")));
}

#[test]
fn each_reads_positions_and_keys() {
    assert_program(&python("This.Each -> Return"), &["load(this, [#], result)", "load(this, <key>, result)"]);
    assert_program(&python("This.Field[#] -> Return"), &["load(this, [#], result)"]);
}

#[test]
fn python_allocates_lists_and_dictionaries() {
    assert_program(&python("This -> Return.Item"), &["allocate(result, list)", "store(result, [], this)"]);
    assert_program(&python("This -> Return.Key"), &["allocate(result, dict)", "store(result, <key>, this)"]);
}

#[test]
fn functions_can_be_allocated_in_any_language() {
    for name in ["<identity>", "<recorder>"] {
        for text in [python(&format!("new {name} -> Return")), java(&format!("f: new {name} -> Return"))] {
            assert_program(&text, &[&format!("allocate(result, {name})")]);
        }
    }
}

#[test]
fn a_property_of_unknown_name_can_be_written() {
    assert_program(&script("This -> Return.Field[*]"), &["allocate(result, Object)", "store(result, [*], this)"]);
}

#[test]
fn the_methods_of_a_python_class_apply_by_name() {
    let text = "language python\nclass list, collections.deque\n  pop: none";
    let apis = ["collections.deque", "list"].map(|owner| format!("python:*.pop python {owner}.pop 0 any"));
    assert_eq!(relation(text, "model"), apis);
    assert_program(text, &["method(pop)"]);
}

#[test]
fn a_model_is_named_by_its_api_and_arity() {
    let text = java("a, b: none\n  c(_, _): none\n  d(_, _...): none\n  e/1..3: none\n  T signatureOnly()");
    let expected = [
        "java:p.Box.a java p.Box.a 0 any",
        "java:p.Box.b java p.Box.b 0 any",
        "java:p.Box.c/2 java p.Box.c 2 2",
        "java:p.Box.d/1.. java p.Box.d 1 any",
        "java:p.Box.e/1..3 java p.Box.e 1 3",
    ];
    assert_eq!(relation(&text, "model"), expected);
    assert_program(&text, &[]);
}

#[test]
fn headings_spell_the_api_and_no_word_is_reserved() {
    let text = "language javascript\nmodule \"fs/promises\", a.b\n  module, object: none\nglobals\n  globals: none";
    let apis: Vec<String> =
        rows(&models(text)).into_iter().filter(|row| row[0] == "model").map(|row| row[3].clone()).collect();
    assert_eq!(apis, ["a.b.module", "a.b.object", "fs/promises.module", "fs/promises.object", "globals"]);
}

#[test]
fn prototype_methods_of_one_name_are_one_model() {
    let text = "language javascript\nprototype A\n  get: This.Item -> Return\nprototype B\n  get: This -> Return";
    let apis = ["A", "B"].map(|owner| format!("javascript:*.get javascript {owner}.prototype.get 0 any"));
    assert_eq!(relation(text, "model"), apis);
    assert_program(text, &["method(get)", "load(this, [], result)", "copy(this, result)"]);
}

#[test]
fn a_later_file_adds_to_a_model() {
    let mut models = models(&script("This -> Return"));
    models.add(&[("more.model", &script("Argument[0] -> Return"))]).unwrap();
    let sources: Vec<String> =
        rows(&models).iter().filter(|row| row[0] == "model_copy").map(|row| row[2].clone()).collect();
    assert_eq!(sources, ["Argument[0]", "this"]);
}

#[test]
fn merged_types_are_listed() {
    assert_eq!(relation("language java\nmerged type a.A, a.B\ntype a.C", "merged_type"), ["a.A", "a.B"]);
}

#[test]
fn layout_does_not_matter() {
    let plain = models(&script("This, Argument[0] -> Return; call Argument[1]"));
    let text = "\u{feff}# A comment\r\nlanguage\tjavascript\r\n\r\nglobals # more\r\n\tf:\r\n\t\tThis,\r\n\t\t# why\r\n\
                \t\tArgument[ 0 ]->Return;\r\n\t\tcall Argument[1]\r\n";
    let without_lines = |models| Vec::from_iter(rows(models).into_iter().filter(|row| row[0].starts_with("model")));
    assert_eq!(without_lines(&models(text)), without_lines(&plain));
}
