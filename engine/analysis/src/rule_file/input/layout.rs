//! Works out how a person or a spreadsheet has laid out a CSV file, from its first row.

use std::borrow::Cow;

use hornbeam_datalog::Relation;

use super::split::split_row;
use crate::rule_file::format::Format;

const DELIMITERS: [&str; 4] = [",", ";", "\t", "|"];

/// The first delimiter by which the row that `text` starts with names all columns, or else has a field for each.
pub fn delimiter(text: &str, relation: &Relation, format: &Format, width: usize) -> Option<&'static str> {
    let first_row = |delimiter: &str| {
        let mut fields = Vec::new();
        split_row(text, &Format { delimiter: delimiter.to_owned(), ..format.clone() }, &[], &mut fields).ok()?;
        Some(fields)
    };
    let find = |fits: &dyn Fn(&[Cow<str>]) -> bool| {
        DELIMITERS.into_iter().find(|delimiter| first_row(delimiter).is_some_and(|fields| fits(&fields)))
    };
    find(&|fields| named_positions(fields, relation).iter().all(Option::is_some))
        .or_else(|| find(&|fields| filled(fields).max(width) == width && fields.len() >= width))
        .or_else(|| find(&|fields| fields.len() > 1).filter(|_| width > 1))
}

/// For each column, the field that has its name, whatever the letter case, spaces and underscores.
pub fn named_positions(fields: &[Cow<str>], relation: &Relation) -> Vec<Option<usize>> {
    let letters = |name: &str| String::from_iter(name.to_lowercase().chars().filter(|it| it.is_alphanumeric()));
    let position = |name: &str| fields.iter().position(|field| letters(field) == letters(name));
    relation.columns.iter().map(|column| position(&column.name)).collect()
}

/// The number of fields, without the empty ones at the end.
pub fn filled(fields: &[Cow<str>]) -> usize {
    fields.iter().rposition(|field| !field.trim().is_empty()).map_or(0, |last| last + 1)
}

/// Whether the row is written like `a, b`, so that the spaces are no part of its fields.
pub fn is_padded(fields: &[Cow<str>]) -> bool {
    fields.len() > 1 && fields[1..].iter().all(|field| field.starts_with(' '))
}
