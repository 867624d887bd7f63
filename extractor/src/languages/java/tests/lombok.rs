//! The members that Lombok's annotations stand for.

use super::declarations::members;
use super::*;

fn lombok(source: &str) -> Unit {
    lower(&format!("import lombok.*; import lombok.experimental.*; {source}"))
}

/// The names of the functions without source in one class.
fn generated(unit: &Unit, class: u32) -> String {
    let is_generated =
        |found: &&Function| found.parent == Parent::Class(ClassId(class)) && found.modifiers.is_synthetic;
    let names: Vec<_> = unit.functions.iter().filter(is_generated).map(|found| found.name.unwrap().as_str()).collect();
    names.join(" ")
}

fn constructors(source: &str) -> Vec<String> {
    let all = members(&lombok(source), 0).into_iter();
    all.filter(|member| member.contains("<init>") || member.contains(" of("))
        .map(|it| it.replace("synthetic ", ""))
        .collect()
}

#[test]
fn imports_decide_whose_annotation_it_is() {
    let names = |start: &str| generated(&lower(&format!("{start} class A {{ int x; }}")), 0);
    for start in ["import lombok.Getter; @Getter", "import lombok.*; @Getter", "@lombok.Getter"] {
        assert_eq!(names(start), "getX <init>");
    }
    for start in ["@Getter", "import lombok.*; import other.Getter; @Getter", "import lombok.Setter; @Getter"] {
        assert_eq!(names(start), "<init>");
    }
}

#[test]
fn accessors_follow_fields_levels_and_what_is_declared() {
    let unit = lombok(
        "@Getter @Setter class A { String name; boolean open, isNew; Boolean boxed; final int id; static int count;
            @Getter(AccessLevel.NONE) @Setter(AccessLevel.PROTECTED) int secret; @Getter static int total;
            Boolean getBoxed() { return null; } @Tolerate void setName(int n) {} }",
    );
    let expected = "getName setName isOpen setOpen isNew setNew setBoxed getId setSecret getTotal <init>";
    assert_eq!(generated(&unit, 0), expected);
    assert_eq!(function(&unit, "setSecret").modifiers.visibility, Visibility::Protected);
    assert_eq!(code(&unit, "getName"), "return this.name");
    assert_eq!(code(&unit, "setNew"), "%0 = isNew; store_field this.isNew, %0");
    assert_eq!(code(&unit, "getTotal"), "return ?total");
    assert_eq!(function(&unit, "getId").span, unit.classes[0].fields[4].span);
}

#[test]
fn accessors_may_be_fluent_chained_or_prefixed() {
    let unit = lombok(
        r#"@Getter @Setter @Accessors(chain = true, prefix = "m") class A {
            int mSize, more; @Accessors(fluent = true) int mAge; }"#,
    );
    assert_eq!(generated(&unit, 0), "getSize setSize age age <init>");
    assert!(code(&unit, "setSize").ends_with("return this"));
}

#[test]
fn constructors_take_the_fields_that_they_should() {
    let body = "class A { final int a; final long b = 1; @NonNull X c; Y d; static Z e; }";
    let of = |annotations: &str| constructors(&format!("{annotations} {body}"));
    assert_eq!(of("@Data"), ["public ? <init>(int, X)"]);
    assert_eq!(of("@Value"), ["public ? <init>(int, X, Y)"]);
    assert_eq!(of("@Data @Builder"), ["package ? <init>(int, X, Y)"]);
    assert_eq!(of("@Data @NoArgsConstructor(access = AccessLevel.PROTECTED)"), ["protected ? <init>()"]);
    assert_eq!(
        of("@RequiredArgsConstructor @AllArgsConstructor"),
        ["public ? <init>(int, X)", "public ? <init>(int, X, Y)"]
    );
    assert_eq!(of(r#"@Data(staticConstructor = "of")"#), ["private ? <init>(int, X)", "public static c0 of(int, X)"]);
    assert_eq!(of("@RequiredArgsConstructor @FieldDefaults(makeFinal = true)"), ["public ? <init>(int, X, Y)"]);
    assert_eq!(constructors("@Data class A { final int a; A() {} }"), ["package ? <init>()"]);
}

#[test]
fn values_and_utility_classes_change_modifiers() {
    let value = lombok("@Value class A { int x; @NonFinal int y; }");
    assert_eq!(members(&value, 0)[..2], ["private final int x", "private int y"]);
    assert_eq!(generated(&value, 0), "<init> getX getY toString equals hashCode");
    let utility = lombok("@UtilityClass class A { int x; void f() {} class B {} }");
    assert_eq!(
        members(&utility, 0),
        ["package static int x", "package static void f()", "private synthetic ? <init>()"]
    );
    assert!(utility.classes[1].modifiers.is_static);
}

#[test]
fn to_string_reads_only_what_is_included() {
    let reads = |source: &str| {
        let unit = lombok(source);
        let read = |found: &Instruction| match &found.op {
            Op::LoadField { field: FieldName::Named(name), .. } => Some(name.to_string()),
            Op::Call(call) => Some(format!("{}()", call.name)),
            _ => None,
        };
        function(&unit, "toString").body.iter().filter_map(read).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(reads("@Data class A { int a; @ToString.Exclude int b; int c; int getC() { return 0; } }"), "a getC()");
    assert_eq!(reads(r#"@ToString(callSuper = true, exclude = {"a"}) class A { int a, b; }"#), "toString() b");
    assert_eq!(reads("@ToString(onlyExplicitlyIncluded = true) class A { int a; @ToString.Include int b; }"), "b");
}

#[test]
fn builders_have_defaults_singulars_and_declared_parts() {
    let unit = lombok(
        r#"@Builder class A { @Builder.Default int size = f(); @Singular List<X> entries;
            @Singular("pair") Map<K, V> table; String name;
            static class ABuilder { ABuilder name(String name) { return this; } } }"#,
    );
    assert_eq!(unit.classes.len(), 2);
    assert_eq!(generated(&unit, 0), "$default$size <init> builder");
    assert_eq!(generated(&unit, 1), "<init> size entry entries clearEntries pair table clearTable build");
    assert_eq!(code(&unit, "$default$size"), "return f()");
    assert!(code(&unit, "build").contains("$default$size()"));
    assert!(members(&unit, 1).contains(&"public synthetic c1 pair(K, V)".into()));
    let record = lombok(r#"@Builder(setterPrefix = "with", toBuilder = true) @With record R(int x) {}"#);
    assert_eq!(generated(&record, 0), "withX builder toBuilder <init> x toString equals hashCode");
    assert_eq!(generated(&record, 1), "<init> withX build");
}

#[test]
fn cleanup_closes_at_the_end_of_the_block() {
    let body = r#"{ @lombok.Cleanup P p = new P(); @lombok.Cleanup("stop") Q q = new Q(); f(); } g();"#;
    let unit = lower_body(body);
    let name = |found: &Instruction| if let Op::Call(call) = &found.op { Some(call.name.as_str()) } else { None };
    let calls: Vec<_> = function(&unit, "m").body.iter().filter_map(name).collect();
    // Each is closed once on the normal way out and once on the exceptional one.
    assert_eq!(calls, ["P", "Q", "f", "stop", "stop", "close", "close", "g"]);
}
