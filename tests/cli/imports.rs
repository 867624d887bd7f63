//! Imports mean what they would when the program runs. Each project says what it expects in comments.

use crate::sandbox::Sandbox;

const RUNS: &str = "\
import { exec } from 'node:child_process';
export function run(command) {
  exec(command); // expect: command-injection
}
";
const NEVER_RUNS: &str = "\
import { exec } from 'node:child_process';
export function run(command) {
  exec(command); // expect: clean
}
";
const PYTHON_RUNS: &str = "import os\ndef run(command):\n    os.system(command)  # expect: command-injection\n";
const PYTHON_NEVER_RUNS: &str = "import os\ndef run(command):\n    os.system(command)  # expect: clean\n";

#[track_caller]
fn holds(files: &[(&str, &str)]) {
    let run = Sandbox::new(files).run(&["test", "."]);
    assert_eq!(run.code, Some(0), "{files:#?}\n{}{}", run.stdout, run.stderr);
}

/// A route that imports `clause` and runs `statement` on the untrusted `x`.
fn route(clause: &str, statement: &str) -> String {
    format!(
        "import express from 'express';\n{clause};\nexpress().get('/', (req, res) => {{\n  const x = req.query.x;\n  {statement}\n}});\n"
    )
}

fn calls(specifier: &str) -> String {
    route(&format!("import {{ run }} from '{specifier}'"), "run(x);")
}

fn fetches(specifier: &str) -> String {
    route(&format!("import axios from '{specifier}'"), "axios.get(x); // expect: request-forgery")
}

fn view(clause: &str, statement: &str) -> String {
    let start = "from flask import Flask, request\napp = Flask(__name__)\n@app.route('/')";
    format!("{clause}\n{start}\ndef view():\n    x = request.args['x']\n    {statement}\n")
}

#[test]
fn a_package_named_like_a_library_does_not_hide_it() {
    for root in [
        "{}",
        r#"{ "dependencies": { "axios": "^1" } }"#,
        r#"{ "dependencies": { "axios": "^1.6.0" }, "workspaces": ["examples/*"] }"#,
        r#"{ "workspaces": ["examples/*", "!examples/axios"] }"#,
        r#"{ "name": "axios", "main": "examples/axios/index.js" }"#,
    ] {
        holds(&[
            ("app.js", &fetches("axios")),
            ("package.json", root),
            ("examples/axios/package.json", r#"{ "name": "axios", "version": "1.0.0" }"#),
            ("examples/axios/index.js", "console.log('a demonstration');\n"),
        ]);
    }
}

#[test]
fn the_projects_own_packages_are_linked_as_they_would_be_installed() {
    for (root, specifier) in [
        (r#"{ "workspaces": ["packages/*"] }"#, "axios"),
        (r#"{ "workspaces": { "packages": ["packages/**"] }, "dependencies": { "axios": "^2.1" } }"#, "axios"),
        (r#"{ "dependencies": { "axios": "workspace:*" } }"#, "axios"),
        (r#"{ "dependencies": { "tools": "workspace:axios@*" } }"#, "tools"),
        (r#"{ "dependencies": { "tools": "file:packages/own" } }"#, "tools"),
        (r#"{ "dependencies": { "@x/tools": "link:./packages/own" } }"#, "@x/tools/run"),
        (r##"{ "dependencies": { "tools": "file:packages/own" }, "imports": { "#run": "tools/run" } }"##, "#run"),
    ] {
        let exports = r#"{ ".": "./dist/run.js", "./*": "./dist/*.js" }"#;
        let own = format!(r#"{{ "name": "axios", "version": "2.3.0", "exports": {exports} }}"#);
        let package = [("packages/own/package.json", own.as_str()), ("packages/own/src/run.ts", RUNS)];
        holds(&[&[("app.js", calls(specifier).as_str()), ("package.json", root)], &package[..]].concat());
    }
}

#[test]
fn a_library_keeps_its_models_under_another_name() {
    for (root, specifier) in [
        (r#"{ "dependencies": { "client": "npm:axios@^1" } }"#, "client"),
        (r#"{ "dependencies": { "@x/client": "npm:axios" } }"#, "@x/client"),
        (r#"{ "dependencies": { "axios": "file:vendor/axios.tgz" } }"#, "axios"),
        (r##"{ "imports": { "#client": "axios" } }"##, "#client"),
        ("{}", "axios/index.js"),
    ] {
        holds(&[("app.js", &fetches(specifier)), ("package.json", root)]);
    }
    let redirects = "NextResponse.redirect(x); // expect: open-redirect";
    holds(&[("app.js", &route("import { NextResponse } from 'next/server.js'", redirects))]);
}

#[test]
fn each_referenced_configuration_governs_its_own_files() {
    let maps = |from, to| {
        format!(r#"{{ "include": ["{from}"], "compilerOptions": {{ "paths": {{ "@/*": ["./{to}/*"] }} }} }}"#)
    };
    holds(&[
        (
            "tsconfig.json",
            r#"{ "files": [], "references": [{ "path": "./tsconfig.node.json" }, { "path": "./settings/../tsconfig.app.json" }] }"#,
        ),
        ("tsconfig.node.json", &maps("tools", "tools")),
        ("tsconfig.app.json", &maps("src", "src")),
        ("src/app.ts", &calls("@/shell")),
        ("src/shell.ts", RUNS),
        ("tools/shell.ts", NEVER_RUNS),
    ]);
}

#[test]
fn a_configuration_extends_a_package_of_the_project_and_outlives_a_missing_or_broken_one() {
    let paths = r#""compilerOptions": { "paths": { "@/*": ["${configDir}/src/*"] } }"#;
    let sources = [("web/src/app.ts", &*calls("@/shell")), ("web/src/shell.ts", RUNS), ("base/index.js", "")];
    let (shared, own) = (format!("{{ {paths} }}"), format!(r#"{{ "extends": "@absent/base", {paths} }}"#));
    for settings in [
        &[
            ("web/tsconfig.json", r#"{ "extends": "@x/base/web.json" }"#),
            ("base/package.json", r#"{ "name": "@x/base" }"#),
            ("base/web.json", &shared),
        ][..],
        &[("web/tsconfig.json", &own)],
        &[("web/tsconfig.json", &shared), ("web/src/tsconfig.json", "{ broken"), ("web/package.json", "{ broken")],
    ] {
        holds(&[&sources, settings].concat());
    }
}

#[test]
fn a_base_url_hides_neither_node_nor_a_dependency() {
    holds(&[
        ("tsconfig.json", r#"{ "compilerOptions": { "baseUrl": "src" } }"#),
        ("package.json", r#"{ "dependencies": { "axios": "^1" } }"#),
        ("src/files.ts", &route("import fs from 'fs'", "fs.readFileSync(x); // expect: path-traversal")),
        ("src/fetches.ts", &fetches("axios")),
        ("src/calls.ts", &calls("fs/shell")),
        ("src/fs/index.ts", "export const own = 1;\n"),
        ("src/fs/shell.ts", RUNS),
        ("src/axios.ts", "export const own = 1;\n"),
    ]);
}

#[test]
fn bundlers_and_frameworks_give_aliases() {
    let vite = |alias: &str| {
        format!(
            "const here = path.dirname(fileURLToPath(import.meta.url));\nexport default defineConfig(() => ({{ resolve: {{ alias: {alias} }} }}));\n"
        )
    };
    for (file, text, specifier) in [
        ("svelte.config.js", "export default {};", "$lib/shell"),
        ("package.json", r#"{ "devDependencies": { "@sveltejs/kit": "^2" } }"#, "$lib/shell.js"),
        ("svelte.config.js", "export default { kit: { files: { lib: 'src' } } };", "$lib/lib/shell"),
        ("svelte.config.js", "export default { kit: { alias: { '$own/*': 'src/lib/*' } } };", "$own/shell"),
        ("vite.config.ts", &vite("{ '@': fileURLToPath(new URL('./src', import.meta.url)) }"), "@/lib/shell"),
        ("vite.config.js", &vite("{ '@shell': path.resolve(__dirname, 'src/lib/shell.ts') }"), "@shell"),
        ("vite.config.mjs", &vite("{ '~': '/src/lib' }"), "~/shell"),
        ("vite.config.js", &vite("[{ find: '@', replacement: `${here}/src` }]"), "@/lib/shell"),
        ("vite.config.js", &vite(r"[{ find: /^@\//, replacement: here + '/src/' }]"), "@/lib/shell"),
        ("config/vite.config.js", &vite("{ '@': path.join(here, '..', 'src') }"), "@/lib/shell"),
        ("webpack.config.js", "config.resolve.alias['@'] = path.resolve('src');", "@/lib/shell"),
        ("nuxt.config.ts", "export default defineNuxtConfig({ srcDir: 'src' });", "~/lib/shell"),
    ] {
        holds(&[
            ("web/package.json", "{}"),
            (&format!("web/{file}"), text),
            ("web/src/app.ts", &calls(specifier)),
            ("web/src/lib/shell.ts", RUNS),
            ("other/src/app.ts", &calls(specifier)),
            ("other/src/lib/shell.ts", NEVER_RUNS),
        ]);
    }
}

#[test]
fn an_alias_to_a_mock_does_not_hide_a_library() {
    holds(&[
        ("vitest.config.js", "export default { test: { alias: { axios: './mock.js' } } };"),
        ("mock.js", "export default { get() {} };\n"),
        ("app.js", &fetches("axios")),
    ]);
}

#[test]
fn create_require_makes_a_require() {
    let import = "import module, { createRequire, createRequire as make } from 'node:module'";
    for (made, used) in [
        ("const require = createRequire(import.meta.url)", "require"),
        ("const load = module.createRequire(__filename)", "load"),
        ("var load = make(import.meta.url)", "load"),
        ("", "createRequire(import.meta.url)"),
    ] {
        let hoisted = format!("function go(x) {{\n  {used}('child_process').exec(x); // expect: command-injection\n}}");
        let app = route(&format!("{import};\n{hoisted}\n{made}"), &format!("go(x); {used}('./shell.js').run(x);"));
        holds(&[("app.mjs", &app), ("shell.js", RUNS)]);
    }
    for made in ["createRequire('/elsewhere/')", "lookUp(import.meta.url)"] {
        let app = route(&format!("{import};\nconst load = {made}"), "load('./shell.js').run(x);");
        holds(&[("app.mjs", &app), ("shell.js", NEVER_RUNS)]);
    }
}

#[test]
fn a_stray_python_module_does_not_hide_a_library() {
    let app = view("import os", "os.system(x)  # expect: command-injection");
    for stray in ["examples/flask.py", "examples/flask/__init__.py", "shop/flask.py", "tests/stubs/flask.py"] {
        holds(&[
            ("shop/__init__.py", ""),
            ("shop/views.py", &app),
            ("tests/conftest.py", "import sys\nsys.path.insert(0, 'stubs')\n"),
            (stray, "class Flask: pass\nrequest = None\n"),
        ]);
    }
}

#[test]
fn a_python_module_on_the_search_path_does_hide_a_library() {
    let app = view("import requests", "requests.run(x)");
    for (importer, own) in
        [("tools/app.py", "tools/requests.py"), ("shop/app.py", "requests.py"), ("app.py", "src/requests/__init__.py")]
    {
        holds(&[(importer, &app), (own, PYTHON_RUNS)]);
    }
    holds(&[("api/main.py", "import routes.app\n"), ("api/routes/app.py", &app), ("api/requests.py", PYTHON_RUNS)]);
}

#[test]
fn packaging_says_where_python_packages_are() {
    for (file, text, package) in [
        ("pyproject.toml", "[tool.setuptools]\npackage-dir = { shop = 'lib/core' }", "shop"),
        ("pyproject.toml", "[tool.setuptools.package-dir]\n'big.shop' = 'lib/core'", "big.shop"),
        ("pyproject.toml", "[tool.setuptools]\npackage-dir = { '' = 'lib' }", "core"),
        ("pyproject.toml", "[tool.setuptools.packages.find]\nwhere = ['lib']", "core"),
        ("pyproject.toml", "[tool.poetry]\npackages = [{ include = 'core', from = 'lib' }]", "core"),
        ("setup.cfg", "[options]\npackage_dir =\n    = lib\npackages = find:\n", "core"),
        ("setup.cfg", "[options]\npackage_dir =\n    other = none\n    shop = lib/core\n", "shop"),
        ("setup.py", "setup(package_dir={'shop': 'lib/core'})", "shop"),
        ("setup.py", "FOLDERS = {'': 'lib'}\nsetuptools.setup(package_dir=FOLDERS)", "core"),
    ] {
        holds(&[
            (file, text),
            ("app.py", &view(&format!("from {package}.shell import run"), "run(x)")),
            ("lib/__init__.py", ""),
            ("lib/core/__init__.py", ""),
            ("lib/core/shell.py", PYTHON_RUNS),
            ("examples/core/shell.py", PYTHON_NEVER_RUNS),
        ]);
    }
}

#[test]
fn additions_to_the_search_path_are_followed() {
    for (folder, addition) in [
        ("apps", ""),
        (
            "parts",
            "BASE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))\nsys.path.insert(0, os.path.join(BASE, 'parts'))",
        ),
        ("parts", "BASE = Path(__file__).resolve().parent.parent\nsys.path.append(str(BASE / 'parts'))"),
        ("parts", "sys.path[:0] = [f'{Path(__file__).parents[1]}/parts']"),
        ("parts", "sys.path += ['parts']"),
    ] {
        holds(&[
            ("site_settings/settings.py", &format!("import os, sys\nfrom pathlib import Path\n{addition}\n")),
            (&format!("{folder}/__init__.py"), ""),
            (&format!("{folder}/shop/__init__.py"), ""),
            (&format!("{folder}/shop/views.py"), &view("from . import models\nfrom tools.shell import run", "run(x)")),
            (&format!("{folder}/tools/__init__.py"), ""),
            (&format!("{folder}/tools/shell.py"), PYTHON_RUNS),
        ]);
    }
}

#[test]
fn settings_that_do_not_parse_are_named() {
    let files =
        [("a.ts", "import 'b';\n"), ("a.py", "import b\n"), ("tsconfig.json", "{ ["), ("pyproject.toml", "[tool")];
    let run = Sandbox::new(&files).run(&["check"]).exits(0);
    run.says("tsconfig.json is not valid JSON").says("pyproject.toml does not parse");
}

#[test]
fn each_commit_resolves_by_its_own_settings() {
    let paths = |folder: &str| format!(r#"{{ "compilerOptions": {{ "paths": {{ "@/*": ["./{folder}/*"] }} }} }}"#);
    let packaged = |folder: &str| format!("[tool.setuptools]\npackage-dir = {{ shop = '{folder}' }}\n");
    let sandbox = Sandbox::repository(&[
        ("app.ts", &calls("@/shell")),
        ("app.py", &view("from shop.shell import run", "run(x)")),
        ("open/shell.ts", RUNS),
        ("open/shell.py", PYTHON_RUNS),
        ("tsconfig.json", r#"{ "extends": "./settings/base" }"#),
        ("settings/base.json", &paths("../safe")),
        ("pyproject.toml", &packaged("safe")),
    ]);
    sandbox.commit("Open", &[("settings/base.json", &paths("../open")), ("pyproject.toml", &packaged("open"))]);
    sandbox.git(&["checkout", "--detach", "HEAD~1"]);
    let report = sandbox.run(&["diff", "HEAD", "main", "--format", "json"]).exits(1).json();
    let files = Vec::from_iter(report["introduced"].as_array().unwrap().iter().map(|finding| &finding["file"]));
    assert_eq!(files, ["open/shell.py", "open/shell.ts"]);
}
