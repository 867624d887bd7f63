//! Cuts text into rows and fields.
//!
//! The `csv` crate does not fit: a delimiter may be several characters, may stand inside a record, and an empty line
//! is a row.

use std::borrow::Cow;

use crate::rule_file::format::{Convention, Format};

/// Puts the first row of `text` in `fields`, and returns the other rows. The fields at `records` have brackets.
pub fn split_row<'text>(
    mut text: &'text str,
    format: &Format,
    records: &[usize],
    fields: &mut Vec<Cow<'text, str>>,
) -> Result<&'text str, &'static str> {
    fields.clear();
    loop {
        let start = after_padding(text, format);
        if let Some(inside) = start.strip_prefix('"').filter(|_| format.is_quoted) {
            let mut end = 0;
            loop {
                end += inside[end..].find('"').ok_or("a quotation mark is never closed")?;
                if !inside[end + 1..].starts_with('"') {
                    break;
                }
                end += 2;
            }
            fields.push(inside[..end].replace("\"\"", "\"").into());
            text = after_padding(&inside[end + 1..], format);
        } else {
            let (is_record, mut depth) = (records.contains(&fields.len()), 0);
            let first = format.delimiter.bytes().next();
            let end = text.bytes().enumerate().find(|&(at, byte)| {
                depth += i32::from(is_record && byte == b'[') - i32::from(is_record && byte == b']');
                matches!(byte, b'\r' | b'\n') && line_end(&text[at..], format).is_some()
                    || Some(byte) == first && depth <= 0 && text[at..].starts_with(&format.delimiter)
            });
            let (field, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
            fields.push(if format.is_exact { field } else { field.trim() }.into());
            text = rest;
        }
        if let Some(rest) = line_end(text, format) {
            return Ok(rest);
        }
        text = text.strip_prefix(&format.delimiter).ok_or("text follows a closing quotation mark")?;
    }
}

/// `text` without the space that a person has put beside a quotation mark.
fn after_padding<'text>(text: &'text str, format: &Format) -> &'text str {
    let is_padding = |it: char| it.is_whitespace() && !matches!(it, '\r' | '\n') && !format.delimiter.starts_with(it);
    if format.convention == Convention::Query { text.trim_start_matches(is_padding) } else { text }
}

/// What follows the end of a line, if `text` starts with one.
fn line_end<'text>(text: &'text str, format: &Format) -> Option<&'text str> {
    let rest = text.strip_prefix('\r').unwrap_or(text);
    let is_lone_return = rest.len() < text.len() && format.convention == Convention::Query;
    rest.strip_prefix('\n').or((rest.is_empty() || is_lone_return).then_some(rest))
}
