//! Compiles the fact schema and every rule file under `analyses` to Rust, and likewise the programs that tests run.
//! Also embeds the rule files and the library models.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};

use hornbeam_datalog::{Sources, ascent};

fn main() -> io::Result<ExitCode> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("cargo sets OUT_DIR"))?);
    let mut built_in = Sources::default();
    built_in.add("schema.dl", hornbeam_facts::SCHEMA);
    for (mut sources, folder, name) in
        [(built_in, "analyses", "built_in"), (Sources::default(), "tests/programs", "tests")]
    {
        for name in files_under(folder, ".dl")? {
            let text = fs::read_to_string(&name)?;
            sources.add(name, text);
        }
        if let Err(errors) = generate(&mut sources, &out.join(name))? {
            eprintln!("{errors}");
            return Ok(ExitCode::FAILURE);
        }
    }
    embed("analyses", ".dl", &out.join("analyses.rs"))?;
    embed("models", ".model", &out.join("models.rs"))?;
    Ok(ExitCode::SUCCESS)
}

/// Lists the name and text of every file under `folder`, as a Rust expression.
fn embed(folder: &str, ending: &str, list: &Path) -> io::Result<()> {
    let row = |name| format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {name:?}))),\n");
    let rows: String = files_under(folder, ending)?.iter().map(row).collect();
    fs::write(list, format!("&[\n{rows}]\n"))
}

fn files_under(folder: &str, ending: &str) -> io::Result<Vec<String>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut names = Vec::new();
    for entry in entries {
        let name = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            names.extend(files_under(&name, ending)?);
        } else if name.ends_with(ending) {
            names.push(name);
        }
    }
    Ok(names)
}

/// Writes the program's code to `folder`, or gives its errors.
fn generate(sources: &mut Sources, folder: &Path) -> io::Result<Result<(), String>> {
    let generated = hornbeam_datalog::compile(sources).and_then(|program| ascent::generate(&program, sources));
    let files = match generated {
        Ok(files) => files,
        Err(errors) => return Ok(Err(sources.render(&errors, false))),
    };
    fs::create_dir_all(folder)?;
    files.iter().try_for_each(|file| fs::write(folder.join(&file.name), &file.text)).map(Ok)
}
