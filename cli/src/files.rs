//! Results that go to files.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::console::BUFFER_BYTES;
use crate::failure::Failure;

/// Writes results to a file, creating its folder if need be.
pub fn write_file(path: &Path, render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, File::create(path)?);
        render(&mut out)?;
        out.flush()
    };
    write().map_err(|error| Failure::writing(path, &error))
}

/// The same for a file whose folder the user has named, but not the file itself.
pub fn write_in_folder(path: &Path, render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    if path.is_symlink() {
        let problem = format!("{} is a link, through which another file would be replaced", path.display());
        return Err(Failure::new(problem, "remove it, or name another folder"));
    }
    write_file(path, render)
}
