//! Which variable a name means, and imports.

use super::*;

/// The owner of each variable called `x` that the function `f` reads or writes, or `None` where there is none.
fn owners(source: &str) -> Vec<Option<u32>> {
    let unit = lower(source);
    let owner = |instruction: &Instruction| match instruction.op {
        Op::LoadName(name) if name == "x" => Some(None),
        Op::LoadVariable(variable) | Op::StoreVariable { variable, .. } => {
            let variable = &unit.variables[variable.index()];
            (variable.name == "x").then_some(Some(variable.owner.0))
        }
        _ => None,
    };
    function(&unit, "f").body.iter().filter_map(owner).collect()
}

#[test]
fn names_resolve_as_python_resolves_them() {
    for (source, expected) in [
        ("x = 1\ndef f():\n x\n x = 2", &[Some(1), Some(1)][..]),
        ("def f():\n global x\n x = 2", &[Some(0)]),
        ("def f():\n global x\n x", &[None]),
        ("def g(x):\n def f():\n  nonlocal x\n  x = 2", &[Some(1)]),
        ("def g(x):\n def h():\n  global x\n  def f(): x", &[None]),
        ("class C:\n x = 1\n def f(self): x", &[None]),
        ("def f():\n [x for x in x]\n x", &[None, Some(1), Some(1), None]),
        ("def f():\n [x := y for y in a]\n x", &[Some(1), Some(1)]),
        ("x = 1\ndef f(x):\n class C:\n  x = x", &[Some(0), Some(1)]),
        ("def f():\n class C:\n  x = a\n  [x for y in x]", &[Some(1), Some(1), None]),
    ] {
        assert_eq!(owners(source), expected, "{source}");
    }
}

#[test]
fn private_names_are_mangled() {
    let source = "class _C:\n def f(s, __p): s.__a = s.__m(__p, __k=__g, d=s.__d__)";
    let expected = "%1 = load_field s.__d__; %2 = call s._C__m(_C__p, __k=::_C__g, d=%1); store_field s._C__a, %2";
    assert_bodies("f", &[(source, expected), ("class C:\n def f[__T](s): g(__T)", "%1 = call ::g(_C__T)")]);
}

#[test]
fn imports_are_assignments() {
    assert_top_levels(&[
        ("import a.b", r#"%1 = load_module "a.b"; %2 = load_module "a"; store a, %2"#),
        ("import a.b as c", r#"%1 = load_module "a.b"; store c, %1"#),
        ("from ..m.n import x as y", r#"%1 = load_module "..m.n"; %2 = load_field %1.x; store y, %2"#),
        ("from . import *", r#"%1 = load_module ".""#),
    ]);
    let unit = lower("from m import *\nimport a\n__all__ = ['a', 'absent']\n__all__ += ['f']\ndef f(): pass");
    let imports: Vec<_> = unit.imports.iter().map(|import| (import.from.as_str(), import.item)).collect();
    assert_eq!(imports, [("m", ImportItem::All), ("a", ImportItem::Module)]);
    let kind = |export: &Export| match export {
        Export::Variable { variable, .. } => format!("{:?}", unit.variables[variable.index()].kind),
        Export::Forward { name, from, .. } => format!("{name} from {from}"),
        other => panic!("{other:?}"),
    };
    assert_eq!(unit.exports.iter().map(kind).collect::<Vec<_>>(), ["Import", "absent from .", "Declaration"]);
}
