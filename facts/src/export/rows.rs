//! Rows in the order of their texts and numbers, which unlike the order of interning is the same in every run.

use std::fmt;
use std::io::{self, Write};

use hornbeam_runtime::{Table, Value};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::guard::needs_guard;

/// Flipping it makes signed numbers sort as unsigned ones do.
const SIGN: Value = 1 << 31;

/// A column of a relation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// Its name, which heads it in CSV.
    pub name: String,
    /// Its type in the rule language.
    pub type_name: String,
    /// Whether it holds numbers. Otherwise it holds text, or the stable keys of entities.
    pub is_number: bool,
}

/// One column of one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell<'rows> {
    /// A symbol, or an entity's stable key.
    Text(&'rows str),
    /// A number.
    Number(i32),
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cell::Text(text) => text.fmt(out),
            Cell::Number(number) => number.fmt(out),
        }
    }
}

/// Distinct rows, sorted column by column: numbers by value, and texts by code point.
#[derive(Clone, Debug)]
pub struct Rows {
    columns: Vec<Column>,
    /// For each column of text, its distinct texts in order.
    texts: Vec<Vec<Box<str>>>,
    /// Indices into `texts`, or numbers with their sign flipped.
    ranks: Table,
}

impl Rows {
    /// Sorts `table`. `spell` gives the text of a value in a column, and is asked once for each distinct one.
    #[doc(hidden)]
    pub fn new(columns: Vec<Column>, table: &Table, spell: impl Fn(usize, Value) -> String + Sync) -> Rows {
        let arity = columns.len();
        let mut values = table.values().to_vec();
        let mut texts = vec![Vec::new(); arity];
        for (index, column) in columns.iter().enumerate() {
            if column.is_number {
                values.par_chunks_mut(arity).for_each(|row| row[index] ^= SIGN);
                continue;
            }
            let mut distinct: Vec<Value> = table.rows().map(|row| row[index]).collect();
            distinct.par_sort_unstable();
            distinct.dedup();
            let mut spelled: Vec<(Box<str>, Value)> =
                distinct.into_par_iter().map(|value| (spell(index, value).into(), value)).collect();
            spelled.par_sort_unstable();
            let mut ranks = FxHashMap::with_capacity_and_hasher(spelled.len(), Default::default());
            for (text, value) in spelled {
                if texts[index].last() != Some(&text) {
                    texts[index].push(text);
                }
                ranks.insert(value, texts[index].len() as Value - 1);
            }
            values.par_chunks_mut(arity).for_each(|row| row[index] = ranks[&row[index]]);
        }
        let mut ranks = Table::from_values(arity, table.len(), values);
        ranks.dedup();
        Rows { columns, texts, ranks }
    }

    /// The columns, in the order of each row's cells.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.ranks.len()
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.ranks.is_empty()
    }

    /// Each row's cells.
    pub fn iter(&self) -> impl Iterator<Item = impl Iterator<Item = Cell<'_>>> {
        self.ranks.rows().map(|row| row.iter().enumerate().map(|(column, &rank)| self.cell(column, rank)))
    }

    fn cell(&self, column: usize, rank: Value) -> Cell<'_> {
        if self.columns[column].is_number {
            Cell::Number((rank ^ SIGN) as i32)
        } else {
            Cell::Text(&self.texts[column][rank as usize])
        }
    }

    /// Writes RFC 4180 CSV in UTF-8, with a header and with `\n` after each row.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_cells(false, out)
    }

    /// The same, with `'` before each text that a spreadsheet would run as a formula.
    pub fn write_guarded_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_cells(true, out)
    }

    /// The names of the columns in which [`Rows::write_guarded_csv`] changes some text.
    pub fn guarded_columns(&self) -> Vec<&str> {
        let columns = self.columns.iter().zip(&self.texts);
        columns.filter(|(_, texts)| texts.iter().any(|it| needs_guard(it))).map(|(it, _)| it.name.as_str()).collect()
    }

    fn write_cells(&self, guards: bool, out: &mut dyn Write) -> io::Result<()> {
        let mut rows = self.iter().zip(self.iter().map(|mut row| row.any(is_padded)));
        let (mut record, mut digits) =
            (csv::ByteRecord::from_iter(self.columns.iter().map(|it| &it.name)), itoa::Buffer::new());
        // A reader may drop the space around a cell without quotes, and the crate has one style for each writer.
        let mut write_run = |quotes_all: bool, record: &mut csv::ByteRecord| {
            let style = if quotes_all { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
            let mut writer =
                csv::WriterBuilder::new().quote_style(style).buffer_capacity(1 << 16).from_writer(&mut *out);
            loop {
                writer.write_byte_record(record)?;
                let Some((row, is_padded)) = rows.next() else { return Ok(writer.flush().map(|()| None)?) };
                record.clear();
                row.for_each(|cell| match cell {
                    Cell::Text(text) if guards && needs_guard(text) => record.push_field(format!("'{text}").as_bytes()),
                    Cell::Text(text) => record.push_field(text.as_bytes()),
                    Cell::Number(number) => record.push_field(digits.format(number).as_bytes()),
                });
                if is_padded != quotes_all {
                    return Ok(writer.flush().map(|()| Some(is_padded))?);
                }
            }
        };
        let mut next = Some(false);
        while let Some(quotes_all) = next {
            // The crate's own conversion hides the kind of error, by which callers recognise a closed pipe.
            next = write_run(quotes_all, &mut record).map_err(|error: csv::Error| match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            })?;
        }
        Ok(())
    }
}

fn is_padded(cell: Cell) -> bool {
    matches!(cell, Cell::Text(text) if text.trim().len() < text.len())
}
