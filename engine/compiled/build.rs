//! Generates the Rust of the built-in strata that are not linear, and likewise that of the programs that the tests run.
//!
//! While `HORNBEAM_COMPILED` is `keep`, an edit to a rule generates nothing. While it is `none`, there is no code for
//! the built-in rules at all. Either way the results are the same, since a stratum without code is interpreted.

#[path = "../../rules/files.rs"]
mod files;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use hornbeam_datalog::plan::Stratum;
use hornbeam_datalog::{Sources, ascent};

use files::{File, files_under, rule_folders};

fn main() -> io::Result<()> {
    let folder = |name| env::var_os(name).map(PathBuf::from).ok_or_else(|| io::Error::other("cargo sets its folders"));
    let (out, workspace) = (folder("OUT_DIR")?, folder("CARGO_MANIFEST_DIR")?.join("../.."));
    println!("cargo::rerun-if-env-changed=HORNBEAM_COMPILED");
    let rules = rule_folders(&workspace)?;
    let tests = [("engine/compiled/tests/programs".to_owned(), "tests/programs".to_owned())];
    let (compiled, watched) = match env::var("HORNBEAM_COMPILED").unwrap_or_default().as_str() {
        "" => (&rules[..], &rules[..]),
        "keep" => (&rules[..], &[][..]),
        "none" => (&[][..], &[][..]),
        other => return Err(io::Error::other(format!("HORNBEAM_COMPILED must be `keep` or `none`, not `{other}`"))),
    };
    files::watch(&workspace, &[watched, &tests].concat());
    let mut schema = Sources::default();
    schema.add(hornbeam_schema::NAME, hornbeam_schema::TEXT);
    // The others are most of the text, and the interpreter runs them about as fast.
    generate(schema, &files_under(&workspace, compiled, ".dl")?, &out.join("built_in"), |it| !it.is_linear())?;
    generate(Sources::default(), &files_under(&workspace, &tests, ".dl")?, &out.join("tests"), |_| true)
}

fn generate(mut sources: Sources, rules: &[File], folder: &Path, chosen: fn(&Stratum) -> bool) -> io::Result<()> {
    let program = files::compile(&mut sources, rules)?;
    let generated = ascent::generate(&program, chosen).unwrap_or_else(|errors| files::fail(&sources, &errors));
    fs::create_dir_all(folder)?;
    fs::write(folder.join("program"), program.encode())?;
    generated.iter().try_for_each(|file| fs::write(folder.join(&file.name), &file.text))
}
