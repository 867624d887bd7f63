//! Runs a frontend so that its failure on one file costs only that file.

use std::fmt::Display;
use std::panic::{self, UnwindSafe};
use std::path::Path;
use std::thread;

use hornbeam_extractor::flow::CfgText;
use hornbeam_extractor::ir::{self, Language, Unit};

use crate::sources::Root;
use crate::{Error, SkipReason, scan};

/// One file in the intermediate representation, before linking. Its texts are for people and may change.
#[derive(Debug)]
pub struct LoweredFile(Unit);

impl LoweredFile {
    /// Lowers the file at `path`, without a database.
    pub fn read(path: &Path) -> Result<LoweredFile, Error> {
        let root = Root::of(path)?;
        let not_source = || Error::NotSourceFile { path: path.to_owned() };
        let name = root.only_file.as_deref().ok_or_else(not_source)?;
        let language = Language::of_path(name).ok_or_else(not_source)?;
        let unusable = |reason| Error::UnusableFile { path: path.to_owned(), reason };
        let text = scan::read(&root, name, language).map_err(unusable)?.text;
        let worker = thread::Builder::new().stack_size(hornbeam_extractor::STACK_BYTES);
        let worker = worker.spawn(move || lower(language, &text)).map_err(|error| Error::Threads(error.to_string()))?;
        worker.join().expect("panics are contained").map(LoweredFile).map_err(unusable)
    }

    /// The lines that did not parse.
    pub fn syntax_errors(&self) -> &[u32] {
        &self.0.syntax_errors
    }

    /// The declarations, and each function's instructions.
    pub fn instructions(&self) -> impl Display {
        &self.0
    }

    /// Each function's basic blocks and their edges.
    pub fn control_flow(&self) -> impl Display {
        CfgText(&self.0)
    }
}

/// Lowers and verifies one file. The thread needs a stack of [`hornbeam_extractor::STACK_BYTES`].
pub fn lower(language: Language, text: &str) -> Result<Unit, SkipReason> {
    contained(|| {
        let unit = hornbeam_extractor::extract(language, text).map_err(|error| error.to_string())?;
        ir::verify(&unit).map_err(|error| format!("a bug in Hornbeam: {error}"))?;
        Ok(unit)
    })
}

fn contained<T>(work: impl FnOnce() -> Result<T, String> + UnwindSafe) -> Result<T, SkipReason> {
    let outcome = panic::catch_unwind(work).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(format!("a bug in Hornbeam: {}", message.unwrap_or("the frontend panicked")))
    });
    outcome.map_err(SkipReason::Failed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_loss_that_gives_its_message() {
        let reason = contained::<()>(|| panic!("no label {}", std::hint::black_box(7))).unwrap_err();
        assert_eq!(reason.to_string(), "extraction failed: a bug in Hornbeam: no label 7");
        assert!(reason.is_loss());
    }
}
