//! Reads the file of an `.input` relation: strictly for a program that stands alone, and as people save it for a query.

mod layout;
mod split;

use std::borrow::Cow;
use std::path::Path;

use hornbeam_datalog::{Column, Primitive, Relation};
use hornbeam_facts::export::unguarded;
use hornbeam_runtime::Table;

use super::format::{Convention, Format};
use super::values::Values;
use crate::sources::characters;
use crate::{Error, Listener, Warning};
use split::split_row;

pub fn read(
    path: &Path,
    relation: &Relation,
    format: &Format,
    values: &Values,
    listener: &dyn Listener,
) -> Result<Table, Error> {
    let bytes = std::fs::read(path).map_err(|source| Error::Io { action: "read", path: path.to_owned(), source })?;
    let is_query = format.convention == Convention::Query;
    let is_decoded = is_query || matches!(bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    let mut text = if is_decoded { Cow::Owned(characters(&bytes)) } else { String::from_utf8_lossy(&bytes) };
    // To Soufflé a carriage return is text, but not where nothing else ends a line.
    if !is_query && !text.contains('\n') {
        text = text.replace('\r', "\n").into();
    }
    let fault = |offset: usize, problem: String| {
        let before = text[..offset].replace("\r\n", "\n");
        let line = before.matches(|letter| letter == '\n' || is_query && letter == '\r').count() + 1;
        Error::InputRow { path: path.to_owned(), line, problem }
    };
    if !is_decoded && let Err(error) = str::from_utf8(&bytes) {
        return Err(fault(error.valid_up_to(), "the text is not UTF-8".into()));
    }

    let mut reader = Reader::new(relation, format.clone());
    let mut rest = text.trim_start_matches('\u{feff}');
    if is_query {
        rest = reader.find_delimiter(rest.trim_end_matches('\u{1A}')).map_err(|problem| fault(0, problem))?;
    }
    let (mut table, mut fields, mut row) = (Table::new(relation.columns.len()), Vec::new(), Vec::new());
    let (mut is_first, mut has_warned) = (true, false);
    while !rest.is_empty() {
        let (start, offset) = (rest, rest.as_ptr().addr() - text.as_ptr().addr());
        rest =
            split_row(rest, &reader.format, &reader.records(), &mut fields).map_err(|it| fault(offset, it.into()))?;
        // To Soufflé an empty line is the empty symbol.
        let is_blank = match is_query {
            true => layout::filled(&fields) == 0 && !start.starts_with('"'),
            false => reader.width > 1 && (start.starts_with('\n') || start.starts_with("\r\n")),
        };
        if is_blank || std::mem::take(&mut is_first) && reader.takes_header(&fields).map_err(|it| fault(offset, it))? {
            continue;
        }
        reader.refuse_late_header(&fields).map_err(|problem| fault(offset, problem))?;
        let found = if is_query { layout::filled(&fields) } else { fields.len() };
        let has_surplus = found > reader.width && reader.width > 0 && format.fields.is_none();
        if fields.len() < reader.width || has_surplus {
            let (name, width, delimiter) = (&relation.name, reader.width, &reader.format.delimiter);
            let problem =
                format!("`{name}` needs {width} field(s) parted by {delimiter:?}, but the row has {}", fields.len());
            if is_query || !has_surplus {
                return Err(fault(offset, problem));
            }
            if !std::mem::replace(&mut has_warned, true) {
                listener.warned(Warning::SurplusFields { problem: fault(offset, problem).to_string() });
            }
        }
        row.clear();
        for (column, &at) in relation.columns.iter().zip(&reader.positions) {
            let value = reader.content(column, &fields[at]).and_then(|content| values.parse(column, content));
            row.push(value.map_err(|problem| fault(offset, problem))?);
        }
        table.push(&row);
    }
    Ok(table)
}

struct Reader<'run> {
    relation: &'run Relation,
    format: Format,
    /// For each column, the field that holds it.
    positions: Vec<usize>,
    /// How many fields a row has.
    width: usize,
}

impl Reader<'_> {
    fn new(relation: &Relation, format: Format) -> Reader<'_> {
        let positions = format.fields.clone().unwrap_or_else(|| (0..relation.columns.len()).collect());
        let width = positions.iter().max().map_or(0, |last| last + 1);
        Reader { relation, format, positions, width }
    }

    /// The fields that hold records.
    fn records(&self) -> Vec<usize> {
        let placed = self.relation.columns.iter().zip(&self.positions);
        placed.filter(|(column, _)| column.primitive == Primitive::Record).map(|(_, &at)| at).collect()
    }

    /// Gives `text` without a spreadsheet's line that names the delimiter.
    fn find_delimiter<'text>(&mut self, text: &'text str) -> Result<&'text str, String> {
        let (line, rest) = text.split_once(['\r', '\n']).unwrap_or((text, ""));
        if let Some(named) = line.strip_prefix("sep=").filter(|named| named.len() == 1) {
            self.format.delimiter = named.to_owned();
            return Ok(rest);
        }
        let is_filler = |letter: char| letter.is_whitespace() || ",;|".contains(letter);
        let start = text.find(|letter| !is_filler(letter)).unwrap_or(0);
        let first_row = &text[text[..start].rfind(['\r', '\n']).map_or(0, |end| end + 1)..];
        if self.format.guesses_delimiter
            && let Some(found) = layout::delimiter(first_row, self.relation, &self.format, self.width)?
        {
            self.format.delimiter = found.to_owned();
        }
        Ok(text)
    }

    /// Whether the first row is a header. If it names the columns, it also says where each is.
    fn takes_header(&mut self, fields: &[Cow<str>]) -> Result<bool, String> {
        if self.format.convention == Convention::Souffle {
            return Ok(self.format.has_header == Some(true));
        }
        let named = layout::named_positions(fields, self.relation);
        let is_placed = self.format.fields.is_some();
        match (self.format.has_header, named.iter().copied().collect::<Option<Vec<_>>>()) {
            (Some(false), _) => Ok(false),
            (_, Some(positions)) if !positions.is_empty() => {
                if let Some(name) = layout::named_twice(fields, self.relation).filter(|_| !is_placed) {
                    return Err(format!("the header has `{name}` twice"));
                }
                if !is_placed {
                    self.width = layout::filled(fields);
                    self.positions = positions;
                }
                Ok(true)
            }
            (Some(true), _) => match (0..named.len()).find(|&column| named[column].is_some_and(|at| at != column)) {
                Some(moved) if !is_placed => Err(format!(
                    "the header has `{}` in another place than the declaration; give it the names of all columns, \
                     or place them with `columns=`",
                    self.relation.columns[moved].name
                )),
                _ => Ok(true),
            },
            (None, _) => match self.relation.columns.iter().zip(&named).find(|(_, at)| at.is_none()) {
                Some((missing, _)) if named.iter().any(Option::is_some) => Err(format!(
                    "this looks like a header, but has no column `{}`; if it is one, write `.input {1}(headers=true)`, \
                     and otherwise `.input {1}(headers=false)`",
                    missing.name, self.relation.name
                )),
                _ => Ok(false),
            },
        }
    }

    /// A title above the header, or two joined files, would otherwise pass for data.
    fn refuse_late_header(&self, fields: &[Cow<str>]) -> Result<(), String> {
        let is_header = || layout::named_positions(fields, self.relation).iter().all(Option::is_some);
        if self.format.has_header.is_none() && self.relation.columns.len() > 1 && is_header() {
            return Err(format!(
                "this looks like a header, but is not the first row; if it is data, write `.input {}(headers=…)` to \
                 say whether the first row is one",
                self.relation.name
            ));
        }
        Ok(())
    }

    fn content<'field>(&self, column: &Column, field: &'field str) -> Result<&'field str, String> {
        let field = if self.format.is_exact { field } else { unguarded(field) };
        let is_typed_number = column.primitive == Primitive::Number && self.format.convention == Convention::Query;
        if is_typed_number { layout::without_decimals(field) } else { Ok(field) }
    }
}
