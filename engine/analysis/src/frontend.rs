//! Runs a frontend so that its failure on one file costs only that file.

use std::fmt::Display;
use std::panic::{self, UnwindSafe};
use std::path::{Path, PathBuf};
use std::thread;

use hornbeam_extractor::Language;
use hornbeam_extractor::flow::Cfg;
use hornbeam_extractor::ir::{self, FunctionHeader, FunctionId, InstructionText, Unit};
use hornbeam_extractor::memory::OutOfMemory;

use crate::sources::Root;
use crate::suggest::near_names;
use crate::{Error, SkipReason, scan};

/// One file in the intermediate representation, before linking. Its texts are for people and may change.
#[derive(Debug)]
pub struct LoweredFile {
    path: PathBuf,
    unit: Unit,
}

impl LoweredFile {
    /// Lowers the file at `path`, without a database.
    pub fn read(path: &Path) -> Result<LoweredFile, Error> {
        let root = Root::of(path)?;
        let not_source = || Error::NotSourceFile { path: path.to_owned() };
        let name = root.only_file.as_deref().ok_or_else(not_source)?;
        let language = root.language(name).ok_or_else(not_source)?;
        let unusable = |reason| Error::UnusableFile { path: path.to_owned(), reason };
        let text = scan::read(&root, name, language).map_err(unusable)?.text;
        let worker = thread::Builder::new().stack_size(hornbeam_extractor::STACK_BYTES);
        let worker = worker.spawn(move || lower(language, &text)).map_err(|error| Error::Threads(error.to_string()))?;
        let unit = worker.join().expect("panics are contained").map_err(unusable)?;
        Ok(LoweredFile { path: path.to_owned(), unit })
    }

    /// The lines that did not parse.
    pub fn syntax_errors(&self) -> &[u32] {
        &self.unit.syntax_errors
    }

    /// The declarations, and each function's instructions.
    pub fn instructions(&self) -> impl Display {
        &self.unit
    }

    /// The basic blocks of each function, or of those called `only`.
    pub fn blocks(&self, only: Option<&str>) -> Result<Vec<Block>, Error> {
        let unit = &self.unit;
        let names = || unit.functions.iter().filter_map(|function| Some(function.name?.as_str()));
        if let Some(name) = only.filter(|only| names().all(|name| name != *only)) {
            let (path, near) = (self.path.clone(), near_names(name, names()));
            return Err(Error::UnknownFunction { path, name: name.to_owned(), near });
        }
        let mut blocks = Vec::new();
        for (id, function) in (0..).map(FunctionId).zip(&unit.functions) {
            if only.is_some() && function.name.map(|name| name.as_str()) != only {
                continue;
            }
            let cfg = Cfg::new(function);
            blocks.extend((0..cfg.block_count() as u32).map(|number| {
                let text = |index: u32| InstructionText(unit, &function.body[index as usize]).to_string();
                Block {
                    function: (number == 0).then(|| FunctionHeader(unit, id).to_string()),
                    number,
                    instructions: cfg.instructions(number).map(text).collect(),
                    successors: cfg.successors(number).to_vec(),
                }
            }));
        }
        Ok(blocks)
    }
}

/// A basic block, as text for people.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Block {
    /// The heading of its function, if it is the first block of that.
    pub function: Option<String>,
    /// Counted from 0 in each function.
    pub number: u32,
    /// Its instructions, in order.
    pub instructions: Vec<String>,
    /// The numbers of the blocks that may run next.
    pub successors: Vec<u32>,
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
        if panic.is::<OutOfMemory>() {
            panic::resume_unwind(panic);
        }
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
