//! The rows that a change adds to a relation and removes from it.

use hornbeam_runtime::{Table, Value};

use super::pairs::Leftovers;
use super::{Comparison, Edits};
use crate::{Cell, Column, Error, Project, Rows};

/// How one relation differs. Rows that have only moved are in neither list.
#[derive(Debug)]
#[non_exhaustive]
pub struct RowChanges {
    /// The relation's name.
    pub name: String,
    /// As they are in the head.
    pub added: Rows,
    /// As they were in the base.
    pub removed: Rows,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Text(String),
    Number(i32),
}

impl Comparison {
    /// Compares the named rows that `ask` gives for each side, which must be the same relations in the same order.
    pub fn rows(&self, ask: impl Fn(&Project) -> Result<Vec<(String, Rows)>, Error>) -> Result<Vec<RowChanges>, Error> {
        let (before, after) = (ask(&self.base)?, ask(&self.head)?);
        self.require_blobs()?;
        self.tidy();
        Ok(before.iter().zip(after).map(|((_, old), (name, new))| changes(name, old, &new, &self.edits)).collect())
    }
}

fn is_position(column: &Column, word: &str) -> bool {
    column.is_number && column.name.rsplit('_').next() == Some(word)
}

/// The column with the file that the line in `line` belongs to: `sink_file` for `sink_line`, or else `file`.
fn file_of(line: &Column, columns: &[Column]) -> Option<usize> {
    let named = |name: &str| columns.iter().position(|column| column.name == name);
    named(&line.name.replace("line", "file")).or_else(|| named("file"))
}

/// Anonymous functions are numbered in order, so a new one renames those after it.
fn without_ordinals(name: &str) -> String {
    let mut parts = name.split("<lambda");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |all, part| all + "<lambda" + part.find('>').map_or(part, |end| &part[end..]))
}

fn changes(name: String, old: &Rows, new: &Rows, edits: &Edits) -> RowChanges {
    let columns = new.columns();
    let files = Vec::from_iter(columns.iter().map(|it| file_of(it, columns).filter(|_| is_position(it, "line"))));
    let is_place = Vec::from_iter(columns.iter().map(|it| is_position(it, "line") || is_position(it, "column")));
    // Lines are kept only in the first `exact` columns that have one.
    let key = |row: &Vec<Cell>, is_old: bool, mut exact: usize| {
        let part = |(index, cell): (usize, &Cell)| match (*cell, files[index].map(|file| row[file])) {
            (Cell::Text(text), _) => {
                Some(Part::Text(without_ordinals(if is_old { edits.new_path(text) } else { text })))
            }
            (Cell::Number(line @ 1..), Some(Cell::Text(file))) if exact > 0 => {
                exact -= 1;
                Some(Part::Number(if is_old { edits.new_line(file, line as u32)? as i32 } else { line }))
            }
            (Cell::Number(number), _) => Some(Part::Number(if is_place[index] { 0 } else { number })),
        };
        row.iter().enumerate().map(part).collect::<Option<Vec<Part>>>()
    };
    let [old, new] = [old, new].map(|rows| Vec::from_iter(rows.iter().map(Vec::from_iter)));
    let mut left = Leftovers { old, new };
    for exact in [usize::MAX, 1, 0] {
        left.cancel(|row| key(row, true, exact), |row| key(row, false, exact).unwrap_or_default());
    }
    RowChanges { name, added: rows_of(columns, &left.new), removed: rows_of(columns, &left.old) }
}

fn rows_of(columns: &[Column], rows: &[Vec<Cell>]) -> Rows {
    let cells = rows.concat();
    let values = cells.iter().enumerate().map(|(index, cell)| match cell {
        Cell::Text(_) => index as Value,
        Cell::Number(number) => *number as Value,
    });
    let table = Table::from_values(columns.len(), rows.len(), values.collect());
    Rows::new(columns.to_vec(), &table, |_, index| cells[index as usize].to_string())
}
