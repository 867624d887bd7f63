//! What users expect of any command: help, completions and colour.

use crate::sandbox::{Run, Sandbox};

pub fn commands() -> Vec<String> {
    let help = Sandbox::new(&[]).run(&["--help"]).exits(0).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    listed.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help").map(String::from).collect()
}

#[test]
fn the_help_of_each_command_has_examples() {
    let sandbox = Sandbox::new(&[]);
    assert!(commands().len() > 10);
    for command in commands() {
        sandbox.run(&[&command, "--help"]).exits(0).prints(&format!("Examples:\n  hornbeam {command}"));
    }
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Sandbox::new(&[]).run(&["completions", shell]).exits(0).prints("slice").prints("write-baseline");
    }
}

#[test]
fn no_color_wins_over_forced_colour() {
    let sandbox = Sandbox::sample();
    let is_coloured = |variables: &[&str]| {
        let mut command = sandbox.command(&["schema", "calls"]);
        command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1")));
        Run::from(command.output().unwrap()).exits(0).stdout.contains('\u{1B}')
    };
    assert_eq!([&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(is_coloured), [false, true, false]);
}
