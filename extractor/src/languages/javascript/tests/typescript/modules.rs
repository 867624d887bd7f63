//! Finds the files that specifiers mean in TypeScript projects.

use super::*;

/// Asserts what `specifier` means in `importer`, among `modules` and `settings`.
#[track_caller]
fn assert_finds(importer: &str, specifier: &str, modules: &[&str], settings: &[(&str, &str)], expected: &str) {
    let main = format!("import {{ f }} from '{specifier}'; f();");
    let modules = modules.iter().map(|&path| (path, "export function f() {}"));
    let files: Vec<_> = modules.chain(settings.iter().copied()).chain([(importer, main.as_str())]).collect();
    let body = last_body(&link(&files), importer);
    let outside = format!("%1 = load_field ::outside {specifier}.f; %2 = call %1()");
    assert_eq!(body, if expected.is_empty() { outside } else { format!("%1 = call ::{expected}:f()") }, "{specifier}");
}

#[test]
fn extensions_name_sources_in_either_language() {
    let modules = ["a.ts", "b.tsx", "c.mts", "d.cts", "e/index.ts", "f.js", "f.d.ts", "both.js", "both.ts", "g.d.ts"];
    for (specifier, expected) in [
        ("./a", "a.ts"),
        ("./a.js", "a.ts"),
        ("./a.ts", "a.ts"),
        ("./b.js", "b.tsx"),
        ("./b.jsx", "b.tsx"),
        ("./c.mjs", "c.mts"),
        ("./d.cjs", "d.cts"),
        ("./e", "e/index.ts"),
        ("./f", "f.js"),
        ("./g", ""),
    ] {
        assert_finds("main.ts", specifier, &modules, &[], expected);
        assert_finds("main.js", specifier, &modules, &[], expected);
    }
    assert_finds("main.ts", "./both.js", &modules, &[], "both.ts");
    assert_finds("main.js", "./both.js", &modules, &[], "both.js");
}

#[test]
fn the_nearest_configuration_maps_specifiers() {
    let modules = ["libs/a/index.ts", "libs/exact.ts", "app/src/b.ts", "web/src/b.js", "vite/src/b.ts", "own/src/b.ts"];
    let settings = [
        (
            "tsconfig.base.json",
            r#"{ // A "comment", with /* marks.
              "compilerOptions": { "paths": { "@x/*": ["none/*", "libs/*",], /* more */ "@x/is": ["libs/exact.ts"], }, }, }"#,
        ),
        ("tsconfig.json", r#"{ "extends": ["./tsconfig.json", "./tsconfig.base"] }"#),
        ("app/tsconfig.json", r#"{ "compilerOptions": { "baseUrl": "src" } }"#),
        ("web/jsconfig.json", r#"{ "compilerOptions": { "baseUrl": "src", "paths": { "~/*": ["./*"] } } }"#),
        ("vite/tsconfig.json", r#"{ "references": [{ "path": "./tsconfig.app.json" }] }"#),
        ("vite/tsconfig.app.json", r#"{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }"#),
        ("own/tsconfig.json", r#"{ "extends": "shared" }"#),
        (
            "node_modules/shared/tsconfig.json",
            r#"{ "compilerOptions": { "paths": { "@/*": ["${configDir}/src/*"] } } }"#,
        ),
    ];
    for (importer, specifier, expected) in [
        ("tools/main.ts", "@x/a", "libs/a/index.ts"),
        ("tools/main.ts", "@x/is", "libs/exact.ts"),
        ("app/src/main.ts", "b", "app/src/b.ts"),
        ("app/src/main.ts", "@x/a", ""),
        ("web/main.js", "~/b", "web/src/b.js"),
        ("vite/src/main.ts", "@/b", "vite/src/b.ts"),
        ("own/main.ts", "@/b", "own/src/b.ts"),
    ] {
        assert_finds(importer, specifier, &modules, &settings, expected);
    }
}

#[test]
fn unbuilt_targets_of_workspaces_mean_their_sources() {
    let modules = ["a/src/index.ts", "a/src/parts/p.tsx", "b/src/index.ts", "c/code/start.ts"];
    let settings = [
        (
            "a/package.json",
            r#"{ "name": "a", "exports": { ".": "./dist/esm/index.mjs", "./*": "./dist/parts/*.js" } }"#,
        ),
        ("b/package.json", r#"{ "name": "b", "main": "lib/index.js" }"#),
        ("c/package.json", r#"{ "name": "c", "main": "made/start.js" }"#),
        ("c/tsconfig.json", r#"{ "compilerOptions": { "outDir": "made", "rootDir": "code" } }"#),
    ];
    for (specifier, expected) in [
        ("a", "a/src/index.ts"),
        ("a/p", "a/src/parts/p.tsx"),
        ("a/none", ""),
        ("b", "b/src/index.ts"),
        ("c", "c/code/start.ts"),
    ] {
        assert_finds("main.ts", specifier, &modules, &settings, expected);
    }
}
