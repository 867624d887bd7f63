//! Builds generated code with cargo, and keeps the executable in the user's cache folder under a hash of its source.
//!
//! Code that is being analysed is not trusted, and cargo and rustup run what their configuration files name. So cargo
//! starts in the root of the file system, where they find no project's files.

use std::env;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use hornbeam_runtime::source;
use xxhash_rust::xxh3::xxh3_128;

use crate::{Database, Error};

/// Every program is this one package, so that the dependencies are built once and nothing piles up beside them.
const MANIFEST: &str = r#"[package]
name = "hornbeam-compiled-rules"
edition = "2024"

[dependencies]
ascent = { version = "=0.8.1", default-features = false }
hornbeam-runtime = { path = "runtime" }

[profile.release]
opt-level = 1

[profile.release.package.hornbeam-runtime]
opt-level = 3
codegen-units = 1

[workspace]
"#;

/// cargo rebuilds when this variable changes, which does not rest on the precision of a file's time.
const STAMP: &str = "HORNBEAM_PROGRAM";

/// The executable whose `main.rs` is `main`.
pub fn find_or_build(main: &str, database: &Database) -> Result<PathBuf, Error> {
    let runtime = source::FILES.iter().map(|(name, text)| (format!("runtime/src/{name}"), *text));
    let manifests = [("Cargo.toml".to_owned(), MANIFEST), ("runtime/Cargo.toml".to_owned(), source::MANIFEST)];
    let mut files = Vec::from_iter(runtime.chain(manifests));
    let version = hash(&format!("{} {} {files:?}", env::consts::OS, env::consts::ARCH));
    let (folder, name) = (cache_folder(database)?.join(format!("compiled-{}", &version[..16])), hash(main));
    let executable = folder.join("programs").join(format!("{name}{}", env::consts::EXE_SUFFIX));
    if executable.is_file() {
        return Ok(executable);
    }

    let cargo = find_cargo().ok_or(Error::NoCargo)?;
    let main = format!("const _: &str = env!({STAMP:?});\n\n{main}");
    files.push(("src/main.rs".to_owned(), &main));
    let unwritable = |source| Error::Io { action: "write in", path: folder.clone(), source };
    database.phase("compile", None, || {
        let _lock = lock(&folder).map_err(unwritable)?;
        if !executable.is_file() {
            files.iter().try_for_each(|(name, text)| update(&folder.join(name), text)).map_err(unwritable)?;
            let (built, partial) = (build(&cargo, &folder, &name)?, folder.join("programs/partial"));
            fs::copy(built, &partial).and_then(|_| fs::rename(&partial, &executable)).map_err(unwritable)?;
        }
        Ok(executable)
    })
}

fn hash(text: &str) -> String {
    format!("{:032x}", xxh3_128(text.as_bytes()))
}

fn cache_folder(database: &Database) -> Result<PathBuf, Error> {
    let absolute = |variable| env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let usual = || match env::consts::OS {
        "windows" => absolute("LOCALAPPDATA"),
        "macos" => Some(absolute("HOME")?.join("Library/Caches")),
        _ => Some(absolute("HOME")?.join(".cache")),
    };
    let folder = absolute("XDG_CACHE_HOME").or_else(usual).map(|caches| caches.join("hornbeam"));
    let folder = folder.ok_or_else(|| Error::CacheFolder("there is no cache folder for compiled rules".to_owned()))?;
    // The project could hold an executable of its own there, under the name that is looked for.
    let existing = folder.ancestors().find_map(|ancestor| ancestor.canonicalize().ok());
    let root = database.extracted_root().and_then(|root| root.canonicalize().ok());
    if existing.zip(root).is_some_and(|(existing, root)| existing.starts_with(root)) {
        return Err(Error::CacheFolder(format!("the cache folder {} is inside the analysed tree", folder.display())));
    }
    Ok(folder)
}

/// A relative entry of `PATH` is passed over, since it leads into the current folder.
fn find_cargo() -> Option<PathBuf> {
    let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH")?).filter(|folder| folder.is_absolute()));
    folders.iter().map(|folder| folder.join(format!("cargo{}", env::consts::EXE_SUFFIX))).find(|path| path.is_file())
}

fn lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder.join("programs"))?;
    let file = File::create(folder.join("lock"))?;
    file.lock().map(|()| file)
}

/// Leaves a file alone if it has this text, since cargo would build it again.
fn update(path: &Path, text: &str) -> io::Result<()> {
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, text)
}

/// Returns where cargo has put the executable.
fn build(cargo: &Path, folder: &Path, stamp: &str) -> Result<PathBuf, Error> {
    let attempt = |flags: &[&str]| {
        let mut command = Command::new(cargo);
        command.args(["build", "--release", "--quiet", "--message-format=json-render-diagnostics"]).args(flags);
        command.arg("--manifest-path").arg(folder.join("Cargo.toml")).arg("--target-dir").arg(folder.join("target"));
        command.current_dir(folder.ancestors().last().unwrap_or(folder)).env(STAMP, stamp).stdin(Stdio::null());
        command.output().map_err(|source| Error::Io { action: "run", path: cargo.to_owned(), source })
    };
    // The network is used only if the crates have never been downloaded.
    let mut output = attempt(&["--offline"])?;
    if !output.status.success() {
        output = attempt(&[])?;
    }
    let messages = output.stdout.split(|&byte| byte == b'\n');
    let mut messages = messages.filter_map(|line| serde_json::from_slice::<serde_json::Value>(line).ok());
    let built = messages.find_map(|message| message["executable"].as_str().map(PathBuf::from));
    let report = || Error::Build { report: String::from_utf8_lossy(&output.stderr).trim_end().to_owned() };
    built.filter(|_| output.status.success()).ok_or_else(report)
}
