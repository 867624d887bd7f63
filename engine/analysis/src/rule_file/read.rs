//! Reads the file of an `.input` relation.
//!
//! The `csv` crate does not fit: a delimiter may be several characters, may stand inside a record, and an empty line
//! is a row.

use std::borrow::Cow;
use std::path::Path;

use hornbeam_datalog::{Primitive, Relation};
use hornbeam_runtime::Table;

use super::format::{Convention, Format};
use super::values::Values;
use crate::{Error, Listener, Warning};

pub fn read(
    path: &Path,
    relation: &Relation,
    format: &Format,
    values: &Values,
    listener: &dyn Listener,
) -> Result<Table, Error> {
    let bytes = std::fs::read(path).map_err(|source| Error::Io { action: "read", path: path.to_owned(), source })?;
    let fault = |offset: usize, problem: String| {
        let line = bytes[..offset].iter().filter(|&&byte| byte == b'\n').count() + 1;
        Error::InputRow { path: path.to_owned(), line, problem }
    };
    let text = str::from_utf8(&bytes).map_err(|error| fault(error.valid_up_to(), "the text is not UTF-8".into()))?;
    let (columns, is_query) = (&relation.columns, format.convention == Convention::Query);
    let positions = format.fields.clone().unwrap_or_else(|| (0..columns.len()).collect());
    let width = positions.iter().max().map_or(0, |last| last + 1);
    let placed = || columns.iter().zip(positions.iter().copied());
    let records: Vec<usize> =
        placed().filter(|(column, _)| column.primitive == Primitive::Record).map(|(_, at)| at).collect();

    let mut table = Table::from_values(columns.len(), 0, Vec::new());
    let (mut rest, mut fields, mut row) = (text.trim_start_matches('\u{feff}'), Vec::new(), Vec::new());
    let (mut is_first, mut has_warned) = (true, false);
    while !rest.is_empty() {
        let (offset, is_blank) = (text.len() - rest.len(), rest.starts_with('\n') || rest.starts_with("\r\n"));
        rest = split_row(rest, format, &records, &mut fields).map_err(|problem| fault(offset, problem.into()))?;
        // To Soufflé an empty line is the empty symbol.
        if is_blank && (is_query || width > 1) {
            continue;
        }
        let spells_names = || {
            placed()
                .all(|(column, at)| fields.get(at).is_some_and(|field| field.trim().eq_ignore_ascii_case(&column.name)))
        };
        if std::mem::take(&mut is_first) && format.has_header.unwrap_or_else(spells_names) {
            continue;
        }
        let has_surplus = fields.len() > width && width > 0 && format.fields.is_none();
        let mismatch = || {
            let (name, found, delimiter) = (&relation.name, fields.len(), &format.delimiter);
            fault(offset, format!("`{name}` needs {width} field(s) parted by {delimiter:?}, but the row has {found}"))
        };
        if fields.len() < width || (has_surplus && is_query) {
            return Err(mismatch());
        }
        if has_surplus && !std::mem::replace(&mut has_warned, true) {
            listener.warned(Warning::SurplusFields { problem: mismatch().to_string() });
        }
        row.clear();
        for (column, at) in placed() {
            row.push(values.parse(column, &fields[at]).map_err(|problem| fault(offset, problem))?);
        }
        table.push(&row);
    }
    Ok(table)
}

/// Puts the first row of `text` in `fields`, and returns the other rows. The fields at `records` have brackets.
fn split_row<'text>(
    mut text: &'text str,
    format: &Format,
    records: &[usize],
    fields: &mut Vec<Cow<'text, str>>,
) -> Result<&'text str, &'static str> {
    fields.clear();
    loop {
        if let Some(inside) = text.strip_prefix('"').filter(|_| format.is_quoted) {
            let mut end = 0;
            loop {
                end += inside[end..].find('"').ok_or("a quotation mark is never closed")?;
                if !inside[end + 1..].starts_with('"') {
                    break;
                }
                end += 2;
            }
            fields.push(inside[..end].replace("\"\"", "\"").into());
            text = &inside[end + 1..];
        } else {
            let (is_record, mut depth) = (records.contains(&fields.len()), 0);
            let first = format.delimiter.bytes().next();
            let end = text.bytes().enumerate().find(|&(at, byte)| {
                depth += i32::from(is_record && byte == b'[') - i32::from(is_record && byte == b']');
                matches!(byte, b'\r' | b'\n') && line_end(&text[at..]).is_some()
                    || Some(byte) == first && depth <= 0 && text[at..].starts_with(&format.delimiter)
            });
            let (field, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
            fields.push(field.into());
            text = rest;
        }
        if let Some(rest) = line_end(text) {
            return Ok(rest);
        }
        text = text.strip_prefix(&format.delimiter).ok_or("text follows a closing quotation mark")?;
    }
}

/// What follows the end of a line, if `text` starts with one.
fn line_end(text: &str) -> Option<&str> {
    let text = text.strip_prefix('\r').unwrap_or(text);
    text.strip_prefix('\n').or(text.is_empty().then_some(text))
}
