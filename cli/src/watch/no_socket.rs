//! Where there are no Unix sockets, every command does its own work.

use std::io;
use std::path::{Path, PathBuf};

use crate::Status;
use crate::console::Transcript;

pub struct Request {
    pub folder: PathBuf,
    pub arguments: Vec<String>,
}

impl Request {
    pub fn answer(self, _transcript: Transcript, _status: Status) {}
}

pub fn ask(_database: &Path) -> Option<(Transcript, Status)> {
    None
}

pub fn listen(_database: &Path, _pass_on: impl Fn(Request) + Send + 'static) -> io::Result<PathBuf> {
    Err(io::ErrorKind::Unsupported.into())
}
