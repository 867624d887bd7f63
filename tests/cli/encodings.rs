//! Files as people save them give the results of the clean file.

use serde_json::{Value, json};

use crate::sandbox::{MAIN_JS, Sandbox};

const SOURCES: [(&str, &str); 4] = [
    ("Café.java", "//\nclass Café {\n\tvoid f() {\n\t\tString né = input();\n\t\tlog(\"é\"); run(né);\n\t}\n}\n"),
    ("my app/é.js", "//\nfunction f() {\n\tconst né = input();\n\tlog('é'); run(né);\n}\n"),
    ("my app/ü.ts", "//\nfunction f(): void {\n\tconst né: string = input();\n\tlog<'é'>('é'); run(né);\n}\n"),
    ("日本 語/a.py", "#\ndef f():\n\tné = input()\n\tlog('é'); run(né)\n"),
];

fn saved_forms(text: &str) -> [Vec<u8>; 8] {
    let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    [
        windows.clone().into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        wide(&windows, u16::to_le_bytes),
        wide(&windows, u16::to_be_bytes),
        wide(text, u16::to_le_bytes),
        text.chars().map(|letter| letter as u8).collect(),
        format!("{text}\n\n").into(),
    ]
}

fn findings(sandbox: &Sandbox) -> Value {
    let run = sandbox.run(&["check", "--source", "input", "--sink", "run", "--strict", "--format", "json"]);
    run.exits(1).quietly().json()["findings"].take()
}

#[test]
fn findings_keep_their_lines_columns_and_fingerprints() {
    let sandbox = Sandbox::new(&SOURCES);
    ["Empty.java", "empty.js", "empty.ts", "empty.py"].iter().for_each(|name| sandbox.write(name, ""));
    let expected = findings(&sandbox);
    let places = expected.as_array().unwrap().iter().map(|it| json!([it["file"], it["line"], it["column"]]));
    assert_eq!(
        Value::from_iter(places),
        json!([["Café.java", 5, 13], ["my app/é.js", 4, 12], ["my app/ü.ts", 4, 17], ["日本 語/a.py", 4, 12]])
    );
    for form in 0..saved_forms("").len() {
        SOURCES.iter().for_each(|(name, text)| sandbox.write(name, &saved_forms(text)[form]));
        assert_eq!(findings(&sandbox), expected, "form {form}");
    }
    for (name, text) in SOURCES {
        sandbox.write(name, format!("#!/usr/bin/env run\n{}", text.split_once('\n').unwrap().1));
    }
    assert_eq!(findings(&sandbox), expected);
}

#[test]
fn encodings_and_line_endings_give_the_same_ir() {
    let source = MAIN_JS.replace("hello", "café");
    let sandbox = Sandbox::new(&[("a.js", &source)]);
    let expected = sandbox.run(&["ir", "a.js"]).exits(0).prints("café").stdout;
    let variants: [Vec<u8>; 4] = [
        format!("\u{FEFF}{}", source.replace('\n', "\r\n")).into(),
        source.replace('\n', "\r").into(),
        format!("\u{FEFF}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        source.chars().map(|letter| letter as u8).collect(),
    ];
    for bytes in variants {
        sandbox.write("a.js", bytes);
        assert_eq!(sandbox.run(&["ir", "a.js"]).exits(0).quietly().stdout, expected);
    }
}

#[test]
fn a_coding_line_decides_how_python_is_read() {
    let sandbox = Sandbox::new(&[]);
    // In Shift JIS, the second byte of this character is a backslash.
    sandbox.write("a.py", b"#!/usr/bin/python\n# -*- coding: shift_jis -*-\nshow('\x95\x5c')\n");
    sandbox.write("b.py", b"# coding=cp1251\nshow('\xe4\xe0')\n");
    sandbox.run(&["ir", "a.py"]).exits(0).quietly().prints("表");
    sandbox.run(&["ir", "b.py"]).exits(0).quietly().prints("да");
    sandbox.write("c.py", "# coding: utf-7\n# +AAo-run(input())\n");
    sandbox.run(&["facts"]).exits(3).says("skipped c.py").says("`utf-7`");
}

#[test]
fn rule_files_models_and_settings_are_read_however_they_are_saved() {
    let files = [
        ("mine.dl", "// é\nfinding(\"mine\", call, \"é\") :-\n\tcall(call, _, \"log\", _).\n"),
        ("mine.model", "language javascript\n\nmodule \"acmé\"\n\tread: source remote Return\n"),
        ("hornbeam.toml", "# é\nrules = [\"mine.dl\"]\nmodels = [\"mine.model\"]\n"),
    ];
    let sandbox = Sandbox::new(&files);
    sandbox.write("a.js", "log();\neval(require('acmé').read());\n");
    let check = || sandbox.run(&["check"]).exits(1).prints("2 findings").stdout;
    let expected = check();
    for form in 0..saved_forms("").len() {
        files.iter().for_each(|(name, text)| sandbox.write(name, &saved_forms(text)[form]));
        assert_eq!(check(), expected, "form {form}");
    }
    sandbox.write("MINE.DL", ".decl one(n: number)\n.output one\none(1).\n");
    sandbox.run(&["query", "MINE.DL", "--format", "csv"]).exits(0).prints("n\n1\n");
}

#[test]
fn a_package_file_that_does_not_parse_is_named() {
    let sandbox = Sandbox::new(&[("a.js", "require('./lib').f();\n"), ("lib/real.js", "exports.f = () => 1;\n")]);
    let calls = || sandbox.run(&["query", "call_graph"]).exits(0);
    sandbox.write("lib/package.json", &saved_forms("{\n\"main\": \"real.js\"\n}\n")[3]);
    sandbox.facts(&[]);
    calls().quietly().prints("lib/real.js");
    sandbox.write("lib/package.json", "{\"main\": ");
    calls().says("lib/package.json is not valid JSON");
}
