//! Ends `watch` at once on Ctrl-C, even in the middle of an update.
//!
//! That is safe because the database only ever changes by the renaming of whole files.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{fs, io, process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::Status;

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Removes the socket when it is dropped, or when a signal ends the process.
pub struct Ending {
    pub socket: Arc<OnceLock<PathBuf>>,
}

impl Ending {
    pub fn new() -> io::Result<Ending> {
        let (is_signalled, socket) = (Arc::new(AtomicBool::new(false)), Arc::new(OnceLock::new()));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, is_signalled.clone())?;
        }
        let ending = Ending { socket: socket.clone() };
        thread::spawn(move || {
            while !is_signalled.load(Relaxed) {
                thread::sleep(BETWEEN_LOOKS);
            }
            drop(ending);
            process::exit(Status::Done as i32);
        });
        Ok(Ending { socket })
    }
}

impl Drop for Ending {
    fn drop(&mut self) {
        self.socket.get().and_then(|socket| fs::remove_file(socket).ok());
    }
}
