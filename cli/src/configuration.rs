//! Finds the configuration of a command that reads source, and says what it hides.

use hornbeam_analysis::{Configuration, Revisions, Role};

use crate::arguments::Sources;
use crate::console::Console;
use crate::failure::Failure;

/// The file that `--config` names, or else the project's own, or else an empty configuration.
pub fn load(sources: &Sources, console: &Console) -> Result<Configuration, Failure> {
    if let Some(path) = &sources.config {
        return Ok(Configuration::load(path)?);
    }
    let found = if sources.no_config { None } else { Configuration::discover(&sources.path)? };
    if let Some(found) = &found {
        console.note(&announcement(found));
    }
    Ok(found.unwrap_or_default())
}

/// The same, as the base of `revisions` has it.
pub fn of_base(sources: &Sources, revisions: &Revisions, console: &Console) -> Result<Configuration, Failure> {
    let found = if sources.no_config { None } else { revisions.configuration(sources.config.as_deref())? };
    if let Some(found) = found.as_ref().filter(|_| sources.config.is_none()) {
        console.note(&announcement(found).replacen("using", "using the base's", 1));
    }
    Ok(found.unwrap_or_default())
}

/// Names in full every setting that can hide a finding, since the user may not know that the file is there.
fn announcement(found: &Configuration) -> String {
    fn paths<'a>(paths: impl IntoIterator<Item = &'a std::path::PathBuf>) -> Vec<String> {
        paths.into_iter().map(|path| path.display().to_string()).collect()
    }
    let hidden = found.selection.roles.iter().filter(|(role, _)| *role != Role::Main);
    let effects = [
        ("excludes", found.selection.exclude.clone(), ""),
        ("treats", hidden.map(|(role, glob)| format!("{glob} as {role}")).collect(), ""),
        ("selects only", found.checks.select.clone(), ""),
        ("ignores", found.checks.ignore.clone(), ""),
        ("fails only from severity", found.fail_on.iter().map(ToString::to_string).collect(), ""),
        ("accepts the findings in", paths(&found.baseline), ""),
        ("adds", paths(found.models.iter().chain(&found.rules)), ", which can switch findings off"),
    ];
    let effects = effects.iter().filter(|(_, items, _)| !items.is_empty());
    let effects: Vec<_> = effects.map(|(verb, items, rest)| format!("{verb} {}{rest}", items.join(", "))).collect();
    let effects = if effects.is_empty() { "hides nothing".to_owned() } else { effects.join("; ") };
    format!("using {} (--no-config skips it): it {effects}", found.path.display())
}
