//! Attributes of modules, star imports and namespace objects.

use super::*;

const LIBRARY: (&str, &str) = ("m.py", "x = 1\n_hidden = 2\ndef f(): pass\n");

#[test]
fn attributes_of_modules_are_globals() {
    let main = "import m\nalias = m\nm.x = 2\ndef g():\n    show(m.x, alias.f())\n";
    let project = assert_shown(main, &[LIBRARY], &["m.py:x", "m.py:f() as f"]);
    let stored = project.unit("main.py").functions[0].body.iter().filter_map(|instruction| match instruction.op {
        Op::StoreGlobal { global, .. } => Some(project.spell_global(global)),
        _ => None,
    });
    assert_eq!(stored.collect::<Vec<_>>(), ["m.py:x"]);
    assert!(project.namespaces("m.py").is_empty());
    assert_shown("from a import n\nshow(n.x)\n", &[LIBRARY, ("a.py", "import m as n\n")], &["m.py:x"]);
    assert_shown("def g():\n    import m\n    show(m.x)\n", &[LIBRARY], &["m.py:x"]);
}

#[test]
fn a_package_may_import_or_hide_its_submodules() {
    let package = [
        ("p/__init__.py", "from . import a\nfrom .b import b\nfrom .a import c\n"),
        ("p/a.py", "from . import c\nx = 1\n"),
        ("p/b.py", "def b(): pass\n"),
        ("p/c.py", "x = 1\n"),
    ];
    assert_shown("import p\nshow(p.a.x, p.b, p.c.x)\n", &package, &["p/a.py:x", "p/__init__.py:b", "p/c.py:x"]);
}

#[test]
fn a_module_used_as_a_value_has_an_object() {
    let project = assert_shown("import m\nshow(m)\n", &[LIBRARY], &["m.py:*"]);
    assert_eq!(project.namespaces("m.py"), [["_hidden", "f", "x"]]);

    let main = "try:\n    import m\nexcept ImportError:\n    m = None\ndef g():\n    show(m.x)\n";
    assert_eq!(assert_shown(main, &[LIBRARY], &["(m).x"]).namespaces("m.py").len(), 1);

    let project = assert_shown("import m\nshow(m.absent)\n", &[LIBRARY], &["(m.py:*).absent"]);
    assert_eq!(project.namespaces("m.py"), [[""; 0]]);

    let project = link(&[("main.py", "import n.m\ngetattr(n, key)\n"), ("n/m.py", "x = 1\n"), ("n/other.py", "")]);
    assert_eq!(project.namespaces("n/m.py"), [["m"], ["x"]]);
}

#[test]
fn a_patched_import_is_not_resolved() {
    let others = [LIBRARY, ("patch.py", "import main\nmain.m = fake\n")];
    assert_shown("import m\ndef g():\n    show(m.x)\n", &others, &["(m).x"]);
}

#[test]
fn star_imports() {
    assert_shown("from m import *\nshow(x, _hidden, len)\n", &[LIBRARY], &["m.py:x", "_hidden", "len"]);
    let listed = ("a.py", "__all__ = ['_y', 'f']\nfrom m import *\n_y = z = 1\n");
    assert_shown("from a import *\nshow(_y, f, z, x)\n", &[LIBRARY, listed], &["a.py:_y", "m.py:f", "z", "x"]);
    assert_shown("import a\nshow(a.x)\n", &[LIBRARY, listed], &["m.py:x"]);
    assert_shown("from m import *\nfrom b import *\nshow(x)\n", &[LIBRARY, ("b.py", "x = 2\n")], &["b.py:x"]);
    let package = [("p/__init__.py", "__all__ = ['sub']\n"), ("p/sub.py", "x = 1\n")];
    assert_shown("from p import *\nshow(sub.x)\n", &package, &["p/sub.py:x"]);
    for (list, expected) in [
        ("[]", "x"),
        ("['f']\n__all__ += ['g']", "x"),
        ("['f'] + more", "m.py:x"),
        ("['f']\n__all__.extend(more)", "m.py:x"),
    ] {
        let barrel = format!("from m import *\n__all__ = {list}\n");
        assert_shown("from a import *\nshow(x)\n", &[LIBRARY, ("a.py", &barrel)], &[expected]);
    }
    assert_shown("from m import *\nshow(x)\nx = 3\n", &[LIBRARY], &["m.py:x"]);
}

#[test]
fn cycles_end() {
    let stars = [("a.py", "from b import *\nx = 1\n"), ("b.py", "from a import *\ny = 1\n")];
    assert_shown("import a, b\nshow(a.y, b.x)\n", &stars, &["b.py:y", "a.py:x"]);
    let names = [("a.py", "from b import x\nclass A(x): pass\n"), ("b.py", "from a import x\n")];
    assert_shown("from a import x\nshow(x.y)\n", &names, &["(a.py:x).y"]);
}

#[test]
fn outside_names() {
    let main = "import os.path\nimport os.path as p\nshow(os.path, p.join(), print, unknown)\n";
    assert_shown(main, &[], &["(outside os).path", "(outside os.path).join()", "print", "unknown"]);
    assert_shown("from flask import *\nshow(request, len)\n", &[], &["outside flask.request", "len"]);
    let barrel = [("a.py", "from flask import *\n")];
    assert_shown("import a\nfrom a import *\nshow(g, a.g)\n", &barrel, &["outside flask.g", "outside flask.g"]);
}
