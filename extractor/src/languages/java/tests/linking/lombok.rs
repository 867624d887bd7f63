//! Calls of members that Lombok generates in another file.

use super::*;

/// Links the classes of `model` with a method `test` whose body is `body`.
fn link_user(model: &str, body: &str) -> Linked {
    let model = format!("import lombok.*; import lombok.experimental.*; import java.util.*; {model}");
    link_files(&[("Model.java", &model), ("U.java", &format!("class U {{ void test() {{ {body} }} }}"))])
}

#[test]
fn accessors_and_builders_keep_type_arguments() {
    let linked = link_user(
        "@Data @Builder(toBuilder = true) @With class Box<T> { T item; @Singular List<T> entries; }",
        "var a = Box.<U>builder().item(this).entry(this).build(); var b = a.getItem();
         var c = a.toBuilder().build().withItem(b).getEntries().get(0);",
    );
    assert_eq!(linked.types("a b c"), ["Box", "U", "U"]);
    let expected =
        ["static Box.builder()", "BoxBuilder.item(Object)", "BoxBuilder.entry(Object)", "BoxBuilder.build()"];
    assert_eq!(linked.calls("test")[..4], expected);
    assert_eq!(linked.calls("build").last().unwrap(), "static Box.<init>(Object,List)");
    assert_eq!(linked.fields("setItem"), ["Box.item ="]);
}

#[test]
fn a_super_builder_chain_keeps_its_type_through_inherited_setters() {
    let linked = link_user(
        "@SuperBuilder(toBuilder = true) abstract class Base { String id; }
         @SuperBuilder(toBuilder = true) class Leaf extends Base { String tag; }",
        "var made = Leaf.builder().id(null).tag(null).build(); var copy = made.toBuilder().id(null).build();",
    );
    assert_eq!(linked.types("made copy"), ["Leaf", "Leaf"]);
    assert_eq!(linked.calls("test")[1..3], ["BaseBuilder.id(String)", "static LeafBuilder.tag(String)"]);
    assert!(linked.calls("<init>").contains(&"static Base.<init>(BaseBuilder)".into()));
    assert_eq!(linked.fields("<init>"), ["BaseBuilder.id", "Base.id =", "LeafBuilder.tag", "Leaf.tag ="]);
    assert_eq!(linked.fields("$fillValuesFrom"), ["Base.id", "Leaf.tag"]);
}

#[test]
fn method_builders_call_their_method() {
    let linked = link_user(
        r#"class Mail { @Builder static Mail of(String to) { return null; }
            @Builder(builderMethodName = "sending", buildMethodName = "go") void send(String text) {} }"#,
        "Mail.builder().to(null).build().sending().text(null).go();",
    );
    assert_eq!(linked.calls("build"), ["static Mail.of(String)"]);
    assert_eq!(linked.calls("go"), ["Mail.send(String)"]);
    assert_eq!(linked.calls("test").last().unwrap(), "VoidBuilder.go()");
}

#[test]
fn loggers_and_val_have_their_types() {
    let linked = link(
        "import lombok.val; import lombok.extern.slf4j.Slf4j;
         @Slf4j class A { void test() { val same = this; log.info(same); } }
         @lombok.extern.java.Log class B { static void other() { log.warning(null); } }",
    );
    assert_eq!(linked.types("same"), ["A"]);
    assert_eq!(linked.calls("test"), ["info/1 org.slf4j.Logger.info"]);
    assert_eq!(linked.calls("other"), ["warning/1 java.util.logging.Logger.warning"]);
    let factories = ["outside org.slf4j.LoggerFactory.getLogger", "outside java.util.logging.Logger.getLogger"];
    assert_eq!(linked.calls("<clinit>"), factories);
}
