//! Points-to sets and the call graph.

use crate::project::{Project, set};

const SHAPES: &str = "interface Shape { double area(); }
class Circle implements Shape { public double area() { return 1; } }
class Square implements Shape { public double area() { return 2; } }
class Blob implements Shape { public double area() { return 3; } }
class Box { Shape content; }";

#[test]
fn a_java_call_resolves_only_to_the_classes_that_reach_its_receiver() {
    let app = "class App { static double measure(Shape shape) {
        return shape.area(); }
        public static void main(String[] args) { Shape one = new Circle(); Shape unused = new Blob();
        one.area();
        measure(one); measure(new Square()); Box left = new Box(), right = new Box();
        left.content = new Square(); right.content = unused; Shape found = left.content;
        found.area();
        java.util.List<Shape> list = new java.util.ArrayList<>(); list.add(one);
        for (Shape each : list) each.area(); } }";
    let project = Project::new(&[("Shapes.java", SHAPES), ("App.java", app)]);
    assert_eq!(
        project.callees(2).into_iter().filter(|it| it.ends_with("area")).collect::<Vec<_>>(),
        ["Circle.area", "Square.area"]
    );
    assert!(project.callees(4).contains("Circle.area") && !project.callees(4).contains("Blob.area"));
    assert_eq!(project.callees(7), set(&["Square.area"]));
    assert_eq!(project.callees(9), set(&["Circle.area"]));
    let objects = project.query("points_to", &["variable", "object_line", "object_type"]);
    assert_eq!(objects.iter().filter(|row| row.starts_with("found ")).collect::<Vec<_>>(), ["found 6 Square"]);
}

#[test]
fn a_receiver_from_outside_goes_by_its_declared_type() {
    let app = "\n\n\n\n\nclass App { public double measure(Shape shape) { return shape.area(); } }";
    let project = Project::new(&[("Shapes.java", SHAPES), ("App.java", app)]);
    let edges = project.query("call_graph", &["caller", "callee", "reason"]);
    let edges: Vec<_> = edges.iter().filter_map(|row| row.strip_prefix("App.measure ")).collect();
    assert_eq!(edges, ["Blob.area declared type", "Circle.area declared type", "Square.area declared type"]);
}

#[test]
fn a_javascript_call_resolves_only_to_the_classes_that_reach_its_receiver() {
    let app = "class Shape { area() {} describe() {
        return this.area(); } }
        class Circle extends Shape { area() {} } class Square extends Shape { area() {} }
        function Blob() {} Blob.prototype.area = function () {};
        const circle = new Circle(), left = { content: new Square() }, right = { content: new Blob() };
        circle.describe();
        left.content.area();
        right.content.area();";
    let project = Project::new(&[("app.js", app)]);
    assert_eq!(project.callees(2), set(&["app.Circle.area"]));
    assert_eq!(project.callees(6), set(&["app.Shape.describe"]));
    assert_eq!(project.callees(7), set(&["app.Square.area"]));
    assert_eq!(project.callees(8), set(&["app.area"]));
}

#[test]
fn each_edge_says_why_it_exists() {
    let app = "const fs = require('fs'); const { helper } = require('./helper');
        function local(run) { run(); }
        local(helper);
        helper();
        fs.readFileSync('x');
        [1].forEach(function each() {});
        exports.open = (thing) => thing.rare();
        exports.table = { rare() {} };
        exports.lost = (thing) => thing.nowhere();";
    let project = Project::new(&[("app.js", app), ("helper.js", "exports.helper = function () {};")]);
    let expected = [
        "1 require import",
        "2 helper.helper points-to",
        "3 app.local lexical",
        "4 helper.helper import",
        "5 fs.readFileSync import",
        "6 Array.prototype.forEach points-to",
        "6 app.each callback",
        "7 app.rare name",
    ];
    assert_eq!(project.query("call_graph", &["line", "callee", "reason"]), set(&expected));
    assert_eq!(project.query("unresolved_calls", &["line", "name"]), set(&["9 nowhere"]));
}
