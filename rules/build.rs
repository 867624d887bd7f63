//! Embeds the rule files, their plan and the library models.

mod files;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use hornbeam_datalog::Sources;

use files::{File, files_under, language_folders, rule_folders};

fn main() -> io::Result<()> {
    let folder = |name| env::var_os(name).map(PathBuf::from).ok_or_else(|| io::Error::other("cargo sets its folders"));
    let (out, workspace) = (folder("OUT_DIR")?, folder("CARGO_MANIFEST_DIR")?.join(".."));
    let (rules, models) = (rule_folders(&workspace)?, language_folders(&workspace, "models", "models")?);
    files::watch(&workspace, &[&rules[..], &models].concat());
    let (rules, mut sources) = (files_under(&workspace, &rules, ".dl")?, Sources::default());
    sources.add(hornbeam_schema::NAME, hornbeam_schema::TEXT);
    fs::write(out.join("program"), files::compile(&mut sources, &rules)?.encode())?;
    embed(&rules, &out.join("analyses.rs"))?;
    embed(&files_under(&workspace, &models, ".model")?, &out.join("models.rs"))
}

/// Lists the name and text of each file, as a Rust expression.
fn embed(files: &[File], list: &Path) -> io::Result<()> {
    let rows: String = files.iter().map(|(name, path)| format!("({name:?}, include_str!({path:?})),\n")).collect();
    fs::write(list, format!("&[\n{rows}]\n"))
}
