//! Bounds the recursion of a frontend, so that no file overflows its stack.

use super::MAX_DEPTH;
use crate::kit::ExtractError;

#[derive(Default)]
pub struct Depth {
    levels: usize,
    exceeded_at: Option<u32>,
}

impl Depth {
    /// Goes one level down into code on `line`, unless the file has turned out to be too deep.
    pub fn enter(&mut self, line: u32) -> Option<()> {
        if self.levels >= MAX_DEPTH || self.exceeded_at.is_some() {
            self.exceeded_at.get_or_insert(line);
            return None;
        }
        self.levels += 1;
        Some(())
    }

    pub fn leave(&mut self) {
        self.levels -= 1;
    }

    pub fn verdict(&self) -> Result<(), ExtractError> {
        self.exceeded_at.map_or(Ok(()), |line| Err(ExtractError::TooDeep { line, limit: MAX_DEPTH }))
    }
}
