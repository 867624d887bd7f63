//! Rows as Soufflé reads and writes them.

use std::io::{self, Write};

use super::{Cell, Rows};

#[derive(Clone, Copy, Debug)]
pub struct Delimited<'text> {
    pub delimiter: &'text str,
    pub has_header: bool,
    /// Whether every text is quoted as in RFC 4180.
    pub is_quoted: bool,
}

impl Delimited<'_> {
    /// The layout of a `.facts` file: tabs, with quotes only if some text could not be read back without them.
    pub fn facts(rows: &Rows) -> Delimited<'static> {
        let is_awkward = |cell| matches!(cell, Cell::Text(text) if text.contains(['\t', '\n', '\r', '\u{feff}']));
        Delimited { delimiter: "\t", has_header: false, is_quoted: rows.iter().flatten().any(is_awkward) }
    }

    pub fn write(&self, rows: &Rows, out: &mut dyn Write) -> io::Result<()> {
        if self.has_header {
            let names: Vec<&str> = rows.columns().iter().map(|column| column.name.as_str()).collect();
            writeln!(out, "{}", names.join(self.delimiter))?;
        }
        let (mut line, mut digits) = (Vec::new(), itoa::Buffer::new());
        for row in rows.iter() {
            line.clear();
            for (index, cell) in row.enumerate() {
                line.extend_from_slice(if index == 0 { b"" } else { self.delimiter.as_bytes() });
                match cell {
                    Cell::Text(text) if self.is_quoted => write!(line, "\"{}\"", text.replace('"', "\"\""))?,
                    Cell::Text(text) => line.extend_from_slice(text.as_bytes()),
                    Cell::Number(number) => line.extend_from_slice(digits.format(number).as_bytes()),
                }
            }
            line.extend_from_slice(if rows.columns().is_empty() { b"()\n" } else { b"\n" });
            out.write_all(&line)?;
        }
        out.flush()
    }
}
