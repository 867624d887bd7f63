//! What a rule file prints.

use std::io::{self, Write};
use std::path::Path;

use hornbeam_facts::export::Delimited;

use super::Output;
use crate::Rows;

/// The rows of one [`Output`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Answer {
    /// What was asked for.
    pub output: Output,
    /// All rows of its relation.
    pub rows: Rows,
}

impl Answer {
    /// The file that Soufflé would write, from its output folder, or nothing for standard output.
    pub fn file(&self) -> Option<&Path> {
        (!self.output.format.is_standard_output).then_some(&self.output.format.file)
    }

    /// Writes the rows as the options of the `.output` say.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let format = &self.output.format;
        let has_header = format.has_header == Some(true);
        Delimited { delimiter: &format.delimiter, has_header, is_quoted: format.is_quoted }.write(&self.rows, out)
    }
}
