//! The library that type declarations give to the link stage.

use hornbeam_facts::library::{OutsideType, Signature, TypeTerm};

use super::{Models, models};

fn named(name: &str, arguments: Vec<TypeTerm>) -> TypeTerm {
    TypeTerm::Named { name: name.to_owned(), arguments }
}

fn variable(name: &str) -> TypeTerm {
    TypeTerm::Variable(name.to_owned())
}

fn find(models: &Models, name: &str) -> OutsideType {
    models.library().types.into_iter().find(|outside| outside.name == name).expect("a declared type")
}

#[test]
fn a_type_has_its_supertypes_fields_and_signatures() {
    let models = models(
        "language java
         package p
         type Box<T> extends Base<T> implements q.Other
           field int[] sizes
           functional <R> Box<R> map(Base<T>, _...)
         type Base<U>",
    );
    let map = Signature {
        name: "map".to_owned(),
        type_parameters: vec!["R".to_owned()],
        parameters: Some(vec![named("p.Base", vec![variable("T")]), TypeTerm::Unknown]),
        is_variadic: true,
        returns: named("p.Box", vec![variable("R")]),
    };
    let expected = OutsideType {
        name: "p.Box".to_owned(),
        type_parameters: vec!["T".to_owned()],
        supertypes: vec![named("p.Base", vec![variable("T")]), named("q.Other", vec![])],
        methods: vec![map],
        fields: vec![("sizes".to_owned(), TypeTerm::Array(Box::new(TypeTerm::Primitive("int".to_owned()))))],
        functional_method: Some("map".to_owned()),
    };
    assert_eq!(find(&models, "p.Box"), expected);
}

#[test]
fn an_arity_stands_for_parameters_of_unknown_types() {
    let models = models("language java\ntype p.A\n  int any\n  int some/1..2\n  int many/1..\n  untyped: none");
    let methods = find(&models, "p.A").methods;
    let shapes: Vec<_> =
        methods.iter().map(|it| (it.name.as_str(), it.parameters.as_ref().map(Vec::len), it.is_variadic)).collect();
    assert_eq!(
        shapes,
        [("any", None, false), ("some", Some(1), false), ("some", Some(2), false), ("many", Some(2), true)]
    );
}

#[test]
fn members_belong_to_each_type_of_their_heading() {
    let models = models("language java\npackage p\ntype A<T>, B\n  Self copy()");
    assert_eq!(find(&models, "p.A").methods[0].returns, named("p.A", vec![variable("T")]));
    assert_eq!(find(&models, "p.B").methods[0].returns, named("p.B", vec![]));
}

#[test]
fn short_names_resolve_through_imports_the_package_and_java_lang() {
    let mut models = Models::built_in();
    let text = "language java
                import java.util.*, org.absent.Thing, java.sql.Date
                package com.acme
                type Number
                type Client extends String, List, Map.Entry, Thing.Part, Number, Date";
    models.add(&[("acme.model", text)]).unwrap();
    let expected = [
        "java.lang.String",
        "java.util.List",
        "java.util.Map.Entry",
        "org.absent.Thing.Part",
        "com.acme.Number",
        "java.sql.Date",
    ];
    assert_eq!(find(&models, "com.acme.Client").supertypes, expected.map(|name| named(name, vec![])));
}

#[test]
fn a_type_can_be_extended_by_a_later_file() {
    let mut models = models("language java\ntype p.A<T> extends p.B\n  T first()");
    models.add(&[("more.model", "language java\ntype p.A extends p.B, p.C\n  int second()")]).unwrap();
    let outside = find(&models, "p.A");
    assert_eq!(outside.type_parameters, ["T"]);
    assert_eq!(outside.supertypes, [named("p.B", vec![]), named("p.C", vec![])]);
    assert_eq!(outside.methods.iter().map(|method| method.name.as_str()).collect::<Vec<_>>(), ["first", "second"]);
}
