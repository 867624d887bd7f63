//! Manifests and lock files, the models that ask for versions, and `--threat`.

use crate::sandbox::Sandbox;

const POM: &str = r#"<project xmlns="http://maven.apache.org/POM/4.0.0">
  <groupId>acme</groupId><artifactId>top</artifactId><properties><text.version>1.9</text.version></properties>
</project>"#;

const MODULE_POM: &str = r#"<project><parent><groupId>acme</groupId><artifactId>top</artifactId></parent>
  <artifactId>web</artifactId><packaging>war</packaging>
  <dependencies>
    <dependency><groupId>g</groupId><artifactId>text</artifactId><version>${text.version}</version></dependency>
    <dependency><groupId>g</groupId><artifactId>open</artifactId><version>[2.1,3)</version></dependency>
    <dependency><groupId>g</groupId><artifactId>lost</artifactId><version>${absent}</version></dependency>
  </dependencies>
</project>"#;

const CATALOG: &str = "[versions]\nshared = '4.2'\n[libraries]\na = 'g:a:1.0'\n\
    b = { module = 'g:b', version.ref = 'shared' }\nc = { group = 'g', name = 'c', version = '3' }\n";

fn rows(files: &[(&str, &str)], relation: &str) -> Vec<String> {
    let sandbox = Sandbox::new(&[files, &[("a.js", "f();")]].concat()).extracted();
    let run = sandbox.run(&["query", relation, "--format", "csv"]).exits(0).quietly();
    run.stdout.lines().skip(1).map(str::to_owned).collect()
}

#[test]
fn each_kind_of_file_gives_its_dependencies() {
    type Files<'a> = &'a [(&'a str, &'a str)];
    let cases: [(Files, &[&str]); 14] = [
        (
            &[("package.json", r#"{"dependencies": {"a": "^1.2.3", "b": "2.0.1", "c": "*"}}"#)],
            &["a,>=1.2.3", "b,2.0.1", "c,"],
        ),
        (
            &[(
                "package-lock.json",
                r#"{"packages": {"": {}, "node_modules/a/node_modules/b": {"version": "1.0.0"}}}"#,
            )],
            &["b,1.0.0"],
        ),
        (&[("package-lock.json", r#"{"dependencies": {"a": {"version": "1.0.0"}}}"#)], &["a,1.0.0"]),
        (
            &[("yarn.lock", "# v1\n\"a@^1\", a@^1.1:\n  version \"1.2.0\"\n\"b@npm:^2\":\n  version: 2.1.0\n")],
            &["a,1.2.0", "b,2.1.0"],
        ),
        (
            &[("pnpm-lock.yaml", "packages:\n\n  a@1.0.0(p@2.0.0):\n    x: y\n  /b/2.0.0:\nother:\n  c@1:\n")],
            &["a,1.0.0", "b,2.0.0"],
        ),
        (&[("pom.xml", POM), ("web/pom.xml", MODULE_POM)], &["acme:top,", "g:lost,", "g:open,>=2.1", "g:text,1.9"]),
        (
            &[
                ("gradle.properties", "bVersion = 2.5\n"),
                (
                    "app/build.gradle",
                    "api 'g:a:1.+'\napi(\"g:b:$bVersion\")\n// api 'g:c:1'\napi group: 'g', name: 'd', version: '4'\n",
                ),
            ],
            &["g:a,>=1", "g:b,2.5", "g:d,4"],
        ),
        (&[("gradle/libs.versions.toml", CATALOG)], &["g:a,1.0", "g:b,4.2", "g:c,3"]),
        (
            &[(
                "requirements-dev.txt",
                "-r base.txt\n# x==1\nPy_Thing[all]==6.0 \\\n  --hash=sha256:0\nb<3,>=2 ; os_name == 'nt'\nc\n",
            )],
            &["b,>=2", "c,", "py-thing,6.0"],
        ),
        (&[("pyproject.toml", "[project]\ndependencies = ['a~=1.4']\n")], &["a,>=1.4"]),
        (
            &[("pyproject.toml", "[tool.poetry.dependencies]\na = '^1.4'\nb = { version = '2.0' }\n")],
            &["a,>=1.4", "b,2.0"],
        ),
        (
            &[(
                "setup.py",
                "from setuptools import setup\nsetup(install_requires=[\n'a[x]>=1',  # it's old\n\"b\"])\n",
            )],
            &["a,>=1", "b,"],
        ),
        (&[("setup.cfg", "[options]\ninstall_requires =\n    a>=1\n    b==2\n")], &["a,>=1", "b,2"]),
        (&[("uv.lock", "[[package]]\nname = 'A'\nversion = '1.0'\n")], &["a,1.0"]),
    ];
    for (files, expected) in cases {
        assert_eq!(rows(files, "dependency(_, name, version)"), expected, "{files:?}");
    }
}

#[test]
fn a_manifest_names_its_package_and_says_whether_it_is_private() {
    let files = [
        ("pom.xml", POM),
        ("web/pom.xml", MODULE_POM),
        ("package.json", r#"{"name": "site", "private": true}"#),
        ("lint/pyproject.toml", "[tool.ruff]\nline-length = 100\n"),
        ("tool/pyproject.toml", "[project]\nname = 'tool'\nclassifiers = ['Private :: Do Not Upload']\n"),
        ("setup.py", "import setuptools\nsetuptools.setup(\n    author_name='x', name='kit')\n"),
    ];
    let expected = [
        "package.json,site,1",
        "pom.xml,acme:top,0",
        "setup.py,kit,0",
        "tool/pyproject.toml,tool,1",
        "web/pom.xml,acme:web,1",
    ];
    assert_eq!(rows(&files, "package_manifest"), expected);
    assert_eq!(rows(&files, "file_package"), ["a.js,package.json", "setup.py,setup.py"]);
}

#[test]
fn a_manifest_that_does_not_parse_is_named() {
    let files = [
        ("a.js", "f();"),
        ("pom.xml", "\n<?xml version='1.0'?><project/>"),
        ("package-lock.json", "{\n\"name\": \"a\",\n}"),
        ("uv.lock", "version = 1\n\n\n<<<<<<< HEAD\n"),
    ];
    let sandbox = Sandbox::new(&files);
    let run = sandbox.run(&["facts"]);
    let run = run.exits(0).says("pom.xml cannot be read or does not parse").says("unexpected XML declaration at 2:1");
    run.says("trailing comma at line 3").says("at line 4");
}

const MODEL: &str = "language javascript\nmodule acme\n  read: source remote Return\n  \
    run: sink code-injection Argument[0] unless version \"acme\" >= \"4.1\"\n";
const USE: &str = "const acme = require('acme');\nacme.run(acme.read());\n";

fn requiring(range: &str) -> String {
    format!(r#"{{"private": true, "dependencies": {{"acme": "{range}"}}}}"#)
}

#[test]
fn a_version_counts_only_if_the_project_is_sure_to_have_it() {
    let sandbox = Sandbox::new(&[("web/a.js", USE), ("acme.model", MODEL)]);
    let is_reported = |file: &str, text: &str| {
        sandbox.write(file, text);
        sandbox.run(&["check", "--models", "acme.model"]).code == Some(1)
    };
    assert!(is_reported("package.json", "{}"));
    assert!(!is_reported("package.json", &requiring("^4.10.0")));
    assert!(!is_reported("other/package.json", &requiring("3.0.0")));
    assert!(is_reported("web/package.json", &requiring("^4.0.0")));
    assert!(!is_reported("yarn.lock", "acme@^3:\n  version \"3.2.0\"\nacme@^4.0.0:\n  version \"4.2.0\"\n"));
    assert!(is_reported("web/package.json", &requiring("^3.0.0")));
    assert!(is_reported("web/package.json", &requiring("4.1.0-rc.1")));

    sandbox.write("acme.model", MODEL.replace(">=", "="));
    sandbox.run(&["check", "--models", "acme.model"]).exits(2).says("acme.model:4: expected `>=`");
}

#[test]
fn diff_and_query_see_a_changed_manifest() {
    let files = [("a.js", USE), ("acme.model", MODEL), ("package.json", &requiring("4.1.0"))];
    let sandbox = Sandbox::repository(&files).extracted();
    sandbox.write("package.json", requiring("4.0.0"));
    sandbox.run(&["query", "dependency"]).says("edited package.json");
    sandbox.run(&["diff", "HEAD", "--models", "acme.model"]).exits(1).prints("1 finding introduced");
}

#[test]
fn the_local_threat_distrusts_the_environment() {
    let sandbox = Sandbox::new(&[("a.js", "require('child_process').exec(process.env.TOOL);\n")]);
    sandbox.run(&["check"]).exits(0);
    sandbox.run(&["check", "--threat", "local"]).exits(1).prints("command-injection");
    sandbox.run(&["check", "--threat", "near"]).exits(2).says("library, local");
    sandbox.write("hornbeam.toml", "threat = ['local']\n");
    sandbox.run(&["check"]).exits(1);
    sandbox.run(&["query", "taint_flows"]).prints("command-injection").says("using hornbeam.toml");
    assert!(!sandbox.run(&["query", "taint_flows", "--no-config"]).quietly().stdout.contains("command-injection"));
    sandbox.write("hornbeam.toml", "threat = ['locale']\n");
    sandbox.run(&["check"]).exits(2).says("hornbeam.toml:1: `threat` cannot be `locale`");
}
