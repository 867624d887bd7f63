//! Rows as an aligned table or as JSON, written one at a time.

use std::borrow::Cow;
use std::io::{self, Write};

use hornbeam_analysis::{Cell, Rows};
use unicode_width::UnicodeWidthStr;

use crate::wording::{for_log, printable};

/// A longer cell is printed whole, but pushes only its own row out of line.
const WIDEST_COLUMN: usize = 80;
const GAP: usize = 2;
const SPACES: [u8; WIDEST_COLUMN + GAP] = [b' '; WIDEST_COLUMN + GAP];

fn shown(cell: Cell<'_>) -> Cow<'_, str> {
    match cell {
        Cell::Text(text) => printable(text),
        Cell::Number(number) => number.to_string().into(),
    }
}

fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

pub fn table(rows: &Rows, out: &mut dyn Write) -> io::Result<()> {
    let mut widths: Vec<usize> = rows.columns().iter().map(|column| width(&column.name).min(WIDEST_COLUMN)).collect();
    for row in rows.iter() {
        for (widest, cell) in widths.iter_mut().zip(row) {
            *widest = width(&shown(cell)).clamp(*widest, WIDEST_COLUMN);
        }
    }
    let mut line = Vec::new();
    let mut write_row = |cells: &mut dyn Iterator<Item = Cow<str>>| {
        line.clear();
        for ((text, column), widest) in cells.zip(rows.columns()).zip(&widths) {
            let padding = widest.saturating_sub(width(&text));
            let before = if column.is_number { padding } else { 0 };
            line.extend_from_slice(&SPACES[..before]);
            line.extend_from_slice(text.as_bytes());
            line.extend_from_slice(&SPACES[..padding - before + GAP]);
        }
        line.truncate(line.trim_ascii_end().len());
        line.push(b'\n');
        out.write_all(for_log(&String::from_utf8_lossy(&line)).as_bytes())
    };
    write_row(&mut rows.columns().iter().map(|column| column.name.as_str().into()))?;
    write_row(&mut widths.iter().map(|&widest| "-".repeat(widest).into()))?;
    rows.iter().try_for_each(|row| write_row(&mut row.map(shown)))
}

/// An array with one object for each row, each on a line of its own.
pub fn json(rows: &Rows, out: &mut dyn Write) -> io::Result<()> {
    let keys: Vec<String> =
        rows.columns().iter().map(|column| format!("{}: ", serde_json::json!(column.name))).collect();
    out.write_all(b"[")?;
    let mut line = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        line.clear();
        line.extend_from_slice(if number == 0 { b"\n  {" } else { b",\n  {" });
        for (index, (key, cell)) in keys.iter().zip(row).enumerate() {
            line.extend_from_slice(if index == 0 { b"" } else { b", " });
            line.extend_from_slice(key.as_bytes());
            match cell {
                Cell::Text(text) => serde_json::to_writer(&mut line, text)?,
                Cell::Number(number) => serde_json::to_writer(&mut line, &number)?,
            }
        }
        line.push(b'}');
        out.write_all(&line)?;
    }
    out.write_all(if rows.is_empty() { b"]\n" } else { b"\n]\n" })
}
