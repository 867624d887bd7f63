//! Runs a frontend so that its failure on one file costs only that file.

use std::panic::{self, UnwindSafe};

use hornbeam_extractor::ir::{Language, Unit};

use crate::SkipReason;

/// Lowers and verifies one file. The thread needs a stack of [`hornbeam_extractor::STACK_BYTES`].
pub fn lower(language: Language, text: &str) -> Result<Unit, SkipReason> {
    contained(|| {
        let unit = hornbeam_extractor::extract(language, text).map_err(|error| error.to_string())?;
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
