//! Which file an import names.

use super::*;

/// `importer` holds `text` and shows `x`, which every other file defines.
#[track_caller]
fn assert_source(importer: &str, text: &str, others: &[&str], expected: &str) {
    let text = format!("{text}\nshow(x)\n");
    let files: Vec<_> = others.iter().map(|&path| (path, "x = 1\n")).chain([(importer, text.as_str())]).collect();
    assert_eq!(link(&files).shown(importer), [expected], "{importer}: {text}");
}

#[test]
fn packages_and_namespace_packages() {
    assert_source("main.py", "from a import x", &["a.py", "a/__init__.py"], "a/__init__.py:x");
    assert_source("main.py", "from a import x", &["a.py", "a/b.py"], "a.py:x");
    assert_source("main.py", "import a.b.c\nx = a.b.c.x", &["a/b/c.py"], "a/b/c.py:x");
    assert_source("main.py", "import a.b as c\nx = c.x", &["a/__init__.py", "a/b.py"], "a/b.py:x");
    assert_source("main.py", "from a import b\nx = b.x", &["a/b.py"], "a/b.py:x");
    assert_source("main.py", "import n.a, n.b\nx = n.b.x", &["one/n/a.py", "two/n/b.py"], "two/n/b.py:x");
    assert_source("main.py", "from redis import x", &["docker/redis/setup.py"], "(outside redis).x");
}

#[test]
fn relative_imports() {
    let others = ["p/__init__.py", "p/m.py", "p/q/__init__.py", "p/q/m.py"];
    assert_source("p/q/main.py", "from .m import x", &others, "p/q/m.py:x");
    assert_source("p/q/main.py", "from ..m import x", &others, "p/m.py:x");
    assert_source("p/q/main.py", "from .. import x", &others, "p/__init__.py:x");
    assert_source("p/q/main.py", "from .native import x", &others, "(outside p.q.native).x");
    assert_source("p/q/main.py", "from .....m import x", &others, "(outside .....m).x");
    assert_source("p/r/__init__.py", "from ..m import x", &others, "p/m.py:x");
}

#[test]
fn the_nearest_root_wins() {
    assert_source("tests/test.py", "from p.m import x", &["src/p/__init__.py", "src/p/m.py"], "src/p/m.py:x");
    let services = ["a/src/app/__init__.py", "b/src/app/__init__.py", "app/__init__.py"];
    assert_source("b/tests/test.py", "from app import x", &services, "b/src/app/__init__.py:x");
    assert_source("c/test.py", "from app import x", &services, "app/__init__.py:x");
    assert_source("tools/run.py", "from helper import x", &["helper.py", "tools/helper.py"], "tools/helper.py:x");
}

#[test]
fn submodules_do_not_capture_absolute_imports() {
    let package = ["p/__init__.py", "p/json.py", "p/yaml.py"];
    assert_source("p/main.py", "from json import x", &package, "(outside json).x");
    assert_source("p/main.py", "import p\nfrom yaml import x", &package, "(outside yaml).x");
    assert_source("main.py", "from yaml import x", &package, "(outside yaml).x");
    assert_source("celery.py", "from celery import x", &[], "(outside celery).x");
    assert_source("main.py", "from json import x", &["json.py"], "json.py:x");
    let script = "import p\nfrom yaml import x\nif __name__ == '__main__': pass";
    assert_source("p/main.py", script, &package, "p/yaml.py:x");
}

#[test]
fn a_file_that_imports_its_own_name_shows_a_library_unless_the_project_has_another() {
    let (stray, main) = (("examples/slug.py", "from slug import x\n"), "from slug import x\nshow(x)\n");
    assert_eq!(link(&[stray, ("api/views/main.py", main)]).shown("api/views/main.py"), ["(outside slug).x"]);
    let project = link(&[stray, ("api/views/main.py", main), ("api/slug.py", "x = 1\n")]);
    assert_eq!(project.shown("api/views/main.py"), ["api/slug.py:x"]);
}

#[test]
fn the_analysed_folder_may_be_a_package() {
    let package = ["__init__.py", "db/__init__.py", "db/models.py", "urls.py"];
    assert_source("main.py", "from shop.db.models import x", &package, "db/models.py:x");
    assert_source("main.py", "import shop.db\nx = shop.x", &package, "__init__.py:x");
    assert_source("main.py", "from big.shop.urls import x", &package, "urls.py:x");
    assert_source("main.py", "import web.http\nfrom web.urls import x", &package, "(outside web.urls).x");
    assert_source("main.py", "from db.models import x", &package, "db/models.py:x");
}

#[test]
fn a_stray_init_file_does_not_hide_the_root() {
    let files = ["__init__.py", "app/__init__.py", "settings.py"];
    assert_source("app/views.py", "import app\nfrom settings import x", &files, "settings.py:x");
    assert_source("app/views.py", "from . import a\nfrom settings import x", &files, "(outside settings).x");
}

#[test]
fn a_module_knows_its_name_and_file() {
    let project = link(&[("src/p/__init__.py", ""), ("src/p/m.py", "show(__name__, __file__)\n")]);
    assert_eq!(project.shown("src/p/m.py"), ["\"p.m\"", "\"src/p/m.py\""]);
}
