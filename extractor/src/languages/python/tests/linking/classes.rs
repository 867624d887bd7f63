//! Bases, method orders, decorators and declared types.

use super::*;

const MODELS: (&str, &str) = (
    "models.py",
    "import flask\nclass Base:\n    request: flask.Request\n    class Meta: pass\n\
     @decorate\nclass User(Base):\n    friend: 'User'\n",
);

impl Project {
    fn type_name(&self, ty: Option<TypeRef>) -> String {
        match ty {
            Some(TypeRef::Class(class)) => {
                format!("{}:{}", self.0.paths[class.0.index()], self.0.class(class).name.unwrap())
            }
            Some(TypeRef::Outside(name)) => name.to_string(),
            other => format!("{other:?}"),
        }
    }
}

#[track_caller]
fn assert_bases(main: &str, expected: &[&str]) {
    let project = link(&[("main.py", main), MODELS]);
    let bases = &project.unit("main.py").classes.last().unwrap().supertypes;
    assert_eq!(bases.iter().map(|&base| project.type_name(Some(base))).collect::<Vec<_>>(), expected, "{main}");
}

#[test]
fn bases() {
    assert_bases("import models as m\nclass A(m.User, m.Base.Meta): pass\n", &["models.py:User", "models.py:Meta"]);
    assert_bases("from django import views\nclass A(views.View, dict): pass\n", &["django.views.View", "dict"]);
    assert_bases(
        "from models import *\nB = User[int]\nclass A(B, Base[T]): pass\n",
        &["models.py:User", "models.py:Base"],
    );
    assert_bases("from models import User\nclass User(User): pass\n", &["models.py:User"]);
    assert_bases("from models import *\nclass User(User): pass\n", &["models.py:User"]);
    assert_bases(
        "from models import User\ndef f():\n    class User: pass\n    class A(User): pass\n",
        &["main.py:User"],
    );
    assert_bases("class Outer:\n    class B: pass\n    class A(B): pass\n", &["main.py:B"]);
    assert_bases("from models import User\ndef f(User):\n    class A(User, make()): pass\n", &[]);
}

#[track_caller]
fn assert_order(classes: &str, expected: &str) {
    let main: String = classes.split(' ').map(|class| format!("class {class}: pass\n")).collect();
    let Project(program) = link(&[("main.py", &format!("from outside import X, Y\n{main}"))]);
    let order = program.method_orders.last().unwrap().iter();
    assert_eq!(order.map(|&class| program.class(class).name.unwrap().as_str()).collect::<String>(), expected);
}

#[test]
fn method_orders() {
    assert_order("A", "A");
    assert_order("A(object) B(A) C(A) D(B,C)", "DBCA");
    assert_order("F E D C(D,F) B(D,E) A(B,C)", "ABCDEF");
    assert_order("F E D C(D,F) B(E,D) A(B,C)", "ABECDF");
    // `X` holds `A` back until `C` has been taken.
    assert_order("A B(X,A) C(X) D(B,C)", "DBCA");
    assert_order("A B C(A,B) D(B,A) E(C,D)", "ECABD");
    assert_order("A(B) B(A)", "BA");
}

#[test]
fn decorators_are_named_through_imports() {
    let main = "import functools as tools\nfrom models import User as U\n\
                @tools.cache\n@U.register\n@staticmethod\n@app.route('/')\ndef f(): pass\n";
    let project = link(&[("main.py", main), MODELS]);
    let names: Vec<_> = project.unit("main.py").functions[1].annotations.iter().map(|one| one.name.as_str()).collect();
    assert_eq!(names, ["functools.cache", "models.User.register", "staticmethod", "app.route"]);
}

#[track_caller]
fn assert_types(code: &str, expected: &[&str]) {
    let imports = "import typing as t, flask, models\nfrom typing import *\nfrom models import User\n";
    let project = link(&[("main.py", &format!("{imports}{code}\n")), MODELS]);
    let types = project.arguments("main.py", |function, register| {
        project.type_name(function.body.iter().find(|instruction| instruction.result == Some(register)).unwrap().ty)
    });
    assert_eq!(types, expected, "{code}");
}

#[test]
fn annotations_name_one_class_or_none() {
    let cases: [(&str, &[&str]); 6] = [
        ("models.py:User", &["User", "'User'", "t.Optional[User]", "User | None", "Annotated[models.User, 1]"]),
        ("flask.Request", &["flask.Request", "Union[None, flask.Request]"]),
        ("str", &["str", "Optional[str]"]),
        ("list", &["list[int]", "List[User]"]),
        ("dict", &["dict", "t.Dict[str, int]"]),
        ("None", &["int", "Any", "Callable[[], User]", "Type[User]", "type[User]", "Iterable[User]", "User | str"]),
    ];
    for (expected, annotations) in cases {
        annotations.iter().for_each(|written| assert_types(&format!("def f(x: {written}): show(x)"), &[expected]));
    }
    assert_types("def f(*x: User, **y: User): show(x, y)", &["tuple", "dict"]);
    assert_types("Maybe = Optional[User]\nx: Maybe = f()\nshow(x)", &["models.py:User"]);
}

#[test]
fn fields_and_returns_have_types() {
    assert_types("def f(x: User): show(x.friend.request, x.other)", &["flask.Request", "None"]);
    assert_types("class A(User):\n    def f(self): show(self.friend)", &["models.py:User"]);
    assert_types("class A(User):\n    @staticmethod\n    def f(x): show(x.friend)", &["None"]);
    let project = link(&[("main.py", "from models import User\ndef f() -> User: pass\n"), MODELS]);
    assert_eq!(project.type_name(project.unit("main.py").functions[1].return_type.resolved), "models.py:User");
}
