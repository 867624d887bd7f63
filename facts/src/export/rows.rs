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
        let mut writer = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(out);
        let mut write_all = || {
            writer.write_record(self.columns.iter().map(|column| &column.name))?;
            let (mut record, mut digits) = (csv::ByteRecord::new(), itoa::Buffer::new());
            self.iter().try_for_each(|row| {
                record.clear();
                row.for_each(|cell| match cell {
                    Cell::Text(text) if guards && needs_guard(text) => record.push_field(format!("'{text}").as_bytes()),
                    Cell::Text(text) => record.push_field(text.as_bytes()),
                    Cell::Number(number) => record.push_field(digits.format(number).as_bytes()),
                });
                writer.write_byte_record(&record)
            })
        };
        // The crate's own conversion hides the kind of error, by which callers recognise a closed pipe.
        write_all().map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })?;
        writer.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_sort_by_text_and_signed_number_and_repeat_nothing() {
        let column = |name: &str, is_number| Column { name: name.to_owned(), type_name: String::new(), is_number };
        let texts = ["b", "say \"é\",\nplease", "", "b"];
        let table = Table::from_rows(2, [[0, 10], [1, 0], [0, 9], [0, -1i32 as Value], [2, 1], [3, 9]]);
        let rows =
            Rows::new(vec![column("text", false), column("number", true)], &table, |_, at| texts[at as usize].into());
        let mut csv = Vec::new();
        rows.write_csv(&mut csv).unwrap();
        assert_eq!(str::from_utf8(&csv).unwrap(), "text,number\n,1\nb,-1\nb,9\nb,10\n\"say \"\"é\"\",\nplease\",0\n");
    }
}
