//! Works out how a person or a spreadsheet has laid out a CSV file, from its first row.

use std::borrow::Cow;

use hornbeam_datalog::Relation;

use super::split::split_row;
use crate::rule_file::format::Format;

const DELIMITERS: [&str; 4] = [",", ";", "\t", "|"];

/// The delimiter by which the row that `text` starts with names all columns, or else has a field for each.
pub fn delimiter(
    text: &str,
    relation: &Relation,
    format: &Format,
    width: usize,
) -> Result<Option<&'static str>, String> {
    let those = |rows: usize, fits: &dyn Fn(&[Cow<str>]) -> bool| {
        Vec::from_iter(DELIMITERS.into_iter().filter(|delimiter| {
            let format = Format { delimiter: delimiter.to_string(), ..format.clone() };
            let (mut rest, mut fields) = (text, Vec::new());
            (0..rows)
                .map_while(|_| {
                    let row = Some(rest).filter(|rest| !rest.is_empty())?;
                    let after = split_row(row, &format, &[], &mut fields);
                    rest = after.unwrap_or_default();
                    Some(after.is_ok() && (filled(&fields) == 0 || fits(&fields)))
                })
                .all(|is_fit| is_fit)
        }))
    };
    let has_width = |fields: &[Cow<str>]| filled(fields) <= width && fields.len() >= width;
    if let [named, ..] = those(1, &|fields| named_positions(fields, relation).iter().all(Option::is_some))[..] {
        return Ok(Some(named));
    }
    match those(1, &has_width)[..] {
        [] => Ok(those(1, &|fields| fields.len() > 1).first().copied().filter(|_| width > 1)),
        [first, _, ..] if width > 1 => match those(usize::MAX, &has_width)[..] {
            [one, other, ..] => Err(format!(
                "both {one:?} and {other:?} could part the fields; write `.input {}(delimiter={other:?})` or the like",
                relation.name
            )),
            ref fitting => Ok(Some(fitting.first().copied().unwrap_or(first))),
        },
        [first, ..] => Ok(Some(first)),
    }
}

/// A column whose name stands in several of `fields`.
pub fn named_twice<'relation>(fields: &[Cow<str>], relation: &'relation Relation) -> Option<&'relation str> {
    let mut firsts = relation.columns.iter().zip(named_positions(fields, relation)).enumerate();
    let repeats = |index: usize, at: usize| named_positions(&fields[at + 1..], relation)[index].is_some();
    firsts.find(|&(index, (_, at))| at.is_some_and(|at| repeats(index, at))).map(|(_, (column, _))| &*column.name)
}

/// For each column, the field that has its name, whatever the letter case, spaces and underscores.
pub fn named_positions(fields: &[Cow<str>], relation: &Relation) -> Vec<Option<usize>> {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    let position = |name: &str| fields.iter().position(|field| letters(field).eq(letters(name)));
    relation.columns.iter().map(|column| position(&column.name)).collect()
}

/// The number of fields, without the empty ones at the end.
pub fn filled(fields: &[Cow<str>]) -> usize {
    fields.iter().rposition(|field| !field.trim().is_empty()).map_or(0, |last| last + 1)
}

/// A whole number without the zeros that a spreadsheet puts after its decimal mark. `12.000` may mean thousands.
pub fn without_decimals(field: &str) -> Result<&str, String> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit());
    let Some((whole, decimals)) = field.trim().split_once(['.', ',']) else { return Ok(field) };
    let digits = whole.trim_start_matches(['-', '+']);
    if !is_digits(digits) || decimals.is_empty() || decimals.bytes().any(|digit| digit != b'0') {
        return Ok(field);
    }
    if decimals.len() == 3 && digits.len() <= 3 && digits != "0" {
        return Err(format!("{field:?} may mean {whole} or {whole}000; write one of those"));
    }
    Ok(whole)
}
