//! Finds the built-in rules and models, for this crate's build script and for that of the compiled rules.

use std::path::{Path, PathBuf};
use std::{fs, io};

use hornbeam_datalog::{Program, Sources};

/// The name by which a file is shown, and its path.
pub type File = (String, PathBuf);

/// A path from the top of the workspace, and the name by which it is shown.
pub type Folder = (String, String);

const LANGUAGES: &str = "extractor/src/languages";

/// The folder called `part` of each language that has one, shown below `shown`.
pub fn language_folders(workspace: &Path, part: &str, shown: &str) -> io::Result<Vec<Folder>> {
    let mut folders = Vec::new();
    for entry in fs::read_dir(workspace.join(LANGUAGES))? {
        let name = entry?.file_name();
        folders.push((format!("{LANGUAGES}/{}/{part}", name.display()), format!("{shown}/{}", name.display())));
    }
    folders.retain(|(folder, _)| workspace.join(folder).is_dir());
    folders.sort();
    Ok(folders)
}

/// Every folder of built-in rules.
pub fn rule_folders(workspace: &Path) -> io::Result<Vec<Folder>> {
    let core = ("rules/analyses".to_owned(), "analyses".to_owned());
    Ok([vec![core], language_folders(workspace, "rules", "languages")?].concat())
}

/// The files in and below `folders` whose names have this `ending`, sorted.
pub fn files_under(workspace: &Path, folders: &[Folder], ending: &str) -> io::Result<Vec<File>> {
    let mut files = Vec::new();
    for (folder, shown) in folders {
        let mut entries = fs::read_dir(workspace.join(folder))?.collect::<io::Result<Vec<_>>>()?;
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let [path, name] = [folder, shown].map(|above| format!("{above}/{}", entry.file_name().display()));
            if entry.path().is_dir() {
                files.extend(files_under(workspace, &[(path, name)], ending)?);
            } else if name.ends_with(ending) {
                files.push((name, entry.path()));
            }
        }
    }
    Ok(files)
}

/// Has the build script run again when anything in `folders` changes, or a language is added.
pub fn watch(workspace: &Path, folders: &[Folder]) {
    println!("cargo::rerun-if-changed={}", workspace.join(LANGUAGES).join("mod.rs").display());
    folders.iter().for_each(|(folder, _)| println!("cargo::rerun-if-changed={}", workspace.join(folder).display()));
}

/// Compiles `files` together with `sources`, or else ends the build with their errors.
pub fn compile(sources: &mut Sources, files: &[File]) -> io::Result<Program> {
    for (name, path) in files {
        sources.add(name, fs::read_to_string(path)?);
    }
    Ok(hornbeam_datalog::compile(sources).unwrap_or_else(|errors| fail(sources, &errors)))
}

pub fn fail(sources: &Sources, errors: &[hornbeam_datalog::Diagnostic]) -> ! {
    eprintln!("{}", sources.render(errors, false));
    std::process::exit(1)
}
