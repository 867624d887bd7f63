//! `hornbeam.toml`.

use crate::sandbox::{Run, Sandbox};

fn project(configuration: &str) -> Sandbox {
    let flow = "run(input());\n";
    Sandbox::new(&[("app/a.js", flow), ("app/old/b.js", flow), ("app/hornbeam.toml", configuration)])
}

fn check(sandbox: &Sandbox, flags: &[&str]) -> Run {
    sandbox.run(&[&["check", "app", "--source", "input", "--sink", "run"], flags].concat())
}

#[test]
fn a_configuration_that_is_found_is_announced_with_what_it_hides() {
    let sandbox = project("\u{FEFF}exclude = ['old/']\r\nfail-on = 'critical'\r\nignore = 'correctness'\r\n");
    let announcement = "using app/hornbeam.toml (--no-config skips it): \
                        it excludes old/; ignores correctness; fails only from severity critical\n";
    check(&sandbox, &[]).exits(0).says(announcement).prints("1 finding in 1 file.");
    sandbox.run(&["facts", "app"]).exits(0).says(announcement).prints("1 file,");
    check(&sandbox, &["--no-config"]).exits(1).quietly().prints("2 findings");
    assert!(!check(&sandbox, &["--config", "app/hornbeam.toml"]).exits(0).stderr.contains("using"));
}

#[test]
fn flags_win_over_the_configuration() {
    let sandbox = project("fail-on = 'critical'\nignore = ['custom-taint']\n");
    check(&sandbox, &["--fail-on", "low"]).exits(0).prints("No findings");
    check(&sandbox, &["--fail-on", "low", "--select", "custom-taint"]).exits(1);
}

#[test]
fn paths_start_at_the_configuration_and_only_a_flag_writes_a_baseline() {
    let sandbox = project("models = ['ci/acme.model']\nbaseline = 'ci/base.json'\n");
    sandbox.write("app/ci/acme.model", "language javascript\nmodule \"acme\"\n  pick: Argument[0] -> Return\n");
    sandbox.write("app/c.js", "run(require('acme').pick('safe', input()));\n");
    check(&sandbox, &[]).exits(2).says("app/hornbeam.toml:2: app/ci/base.json does not exist");
    check(&sandbox, &["--write-baseline", "app/ci/base.json"]).exits(0).says("accepted 2 findings");
    check(&sandbox, &[]).exits(0).says("accepts the findings in app/ci/base.json; adds app/ci/acme.model");
}

#[test]
fn a_fault_is_named_with_its_line() {
    let faults = [
        ("excludes = ['a']", "unknown key `excludes`", "did you mean `exclude`"),
        ("[check]\nselect = ['all']", "unknown key `check`", "no table"),
        ("output = 'report.txt'", "unknown key `output`", "the keys are"),
        ("fail-on = 'hihg'", "`fail-on` cannot be `hihg`", "did you mean `high`?"),
        ("fail-on = ['high']", "`fail-on` must be one string", ""),
        ("exclude = [1]", "`exclude` must be a list of strings", ""),
        ("exclude = ['a[']", "`a[` is not a valid glob", ""),
        ("ignore = ['custom-tain']", "there is no rule or group called", "did you mean `custom-taint`?"),
        ("select = []", "`select` is empty", ""),
        ("select = all", "this is not valid TOML", ""),
        ("models = ['none.model']", "app/none.model does not exist", ""),
    ];
    for (text, problem, help) in faults {
        let run = check(&project(&format!("# settings\n\n{text}\n")), &[]);
        run.exits(2).says(&format!("error: app/hornbeam.toml:3: {problem}")).says(help);
    }
}

#[test]
fn a_configuration_that_is_found_stays_inside_the_project() {
    let sandbox = project("");
    sandbox.write("outside.model", "language javascript\n");
    let absolute = sandbox.path("outside.model").display().to_string();
    let mut paths = vec!["../outside.model", "../missing.model", &absolute];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&absolute, sandbox.path("app/link.model")).unwrap();
        paths.push("link.model");
    }
    for path in paths {
        for key in ["baseline", "rules", "models"] {
            sandbox.write("app/hornbeam.toml", format!("{key} = '{path}'\n"));
            check(&sandbox, &[]).exits(2).says("hornbeam.toml:1: ").says("is not a file inside the project");
        }
    }
    check(&sandbox, &["--config", "app/hornbeam.toml"]).exits(1);
}

#[test]
fn its_rule_files_read_nothing_outside_the_project_either() {
    let sandbox = project("rules = ['ci/mine.dl']\n");
    let rule = "finding(\"banned\", call, name) :- banned(name), call(call, _, name, _).\n";
    for folder in ["", "app/"] {
        sandbox.write(&format!("{folder}banned.csv"), "run\n");
        sandbox.write(&format!("{folder}banned.dl"), ".decl banned(name: symbol)\nbanned(\"run\").\n");
    }
    for reads in [".include \"UP/banned.dl\"", ".decl banned(name: symbol)\n.input banned(filename=\"UP/banned.csv\")"]
    {
        sandbox.write("app/ci/mine.dl", format!("{}\n{rule}", reads.replace("UP", "..")));
        sandbox.run(&["check", "app"]).exits(1).prints("a.js:1: medium banned: run");
        sandbox.write("app/ci/mine.dl", format!("{}\n{rule}", reads.replace("UP", "../..")));
        sandbox
            .run(&["check", "app"])
            .exits(2)
            .says("hornbeam.toml:1: app/ci/mine.dl reads ")
            .says("not a file inside");
        sandbox.run(&["check", "app", "--config", "app/hornbeam.toml"]).exits(1);
    }
}
