//! Results that go to files.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::console::BUFFER_BYTES;
use crate::failure::Failure;

const PARTIAL_PREFIX: &str = ".hornbeam-partial-";

/// Writes results to a file, creating its folder if need be. A file that is there stays until the new one is whole.
pub fn write_file(path: &Path, render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, file);
        render(&mut out)?;
        out.flush()
    };
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        match file_behind(path)? {
            Some(file) => replace(&file, fill),
            None => fill(&File::create(path)?),
        }
    };
    write().map_err(|error| Failure::writing(path, &error))
}

/// The file that `path` leads to, which need not exist. A pipe, a device or an open descriptor gives nothing.
fn file_behind(path: &Path) -> io::Result<Option<PathBuf>> {
    // A loop of links fails here.
    if path.try_exists()? && !path.is_file() {
        return Ok(None);
    }
    let mut path = std::path::absolute(path)?;
    loop {
        let folder = path.parent().unwrap_or(&path).canonicalize()?;
        if folder.starts_with("/proc") || folder.starts_with("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Some(path)),
        }
    }
}

fn replace(path: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    // Created as any other file is, since the default would be readable by its owner alone.
    let mut builder = tempfile::Builder::new();
    let partial = builder.prefix(PARTIAL_PREFIX).make_in(path.parent().unwrap_or(path), |it| File::create_new(it))?;
    if path.exists() {
        // Renaming would get past a file that may not be written.
        let old = File::options().write(true).open(path)?;
        partial.as_file().set_permissions(old.metadata()?.permissions())?;
    }
    fill(partial.as_file())?;
    partial.as_file().sync_all()?;
    partial.persist(path)?;
    Ok(())
}

/// The same for a file whose folder the user has named, but not the file itself.
pub fn write_in_folder(path: &Path, render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    if path.is_symlink() {
        let problem = format!("{} is a link, through which another file would be replaced", path.display());
        return Err(Failure::new(problem, "remove it, or name another folder"));
    }
    write_file(path, render)
}
