//! The two files that describe an export: `schema.dl` and `load.sql`.

use std::collections::BTreeSet;
use std::path::Path;

use super::guard::{GUARDED, NUMBER};
use super::{Cell, Column, Delimited, Rows};

/// How the scripts begin, by which a later export knows them.
pub const SCHEMA_OPENING: &str = "// The relations in this folder.";
pub const SQL_OPENING: &str = "-- Loads this export into DuckDB.";

/// DuckDB's default limit on the length of a row.
const DEFAULT_ROW_BYTES: usize = 2_000_000;

/// Words that Soufflé does not take as the name of a column.
const RESERVED: &str = "as autoinc band bnot bor brie bshl bshr bshru btree bxor cat contains count eqrel false inline \
    input land lnot lor lxor magic match max mean min nil ord output overridable printsize range strlen substr sum true";

/// What the scripts need to know about a relation that was written.
#[derive(Clone, Debug)]
pub struct Exported {
    name: String,
    documentation: String,
    columns: Vec<Column>,
    /// No row is longer than this, even if every character is a doubled quote.
    row_bytes: usize,
    /// Whether its `.facts` file has quotes.
    is_quoted: bool,
    /// The columns in which its CSV has guarded cells.
    guarded: Vec<String>,
}

impl Exported {
    pub fn new(name: &str, documentation: &str, rows: &Rows, is_guarded: bool) -> Exported {
        let cell_bytes = |cell| match cell {
            Cell::Text(text) => 2 * text.len() + "\"'\",".len(),
            Cell::Number(_) => "-2147483648,".len(),
        };
        Exported {
            name: name.to_owned(),
            documentation: documentation.to_owned(),
            columns: rows.columns().to_vec(),
            row_bytes: rows.iter().map(|row| row.map(cell_bytes).sum()).max().unwrap_or(0),
            is_quoted: Delimited::facts(rows).is_quoted,
            guarded: rows.guarded_columns().into_iter().filter(|_| is_guarded).map(str::to_owned).collect(),
        }
    }
}

fn listed(columns: &[Column], item: impl Fn(&Column) -> String) -> String {
    columns.iter().map(item).collect::<Vec<_>>().join(", ")
}

/// Declarations in the rule language, for CSV files.
pub fn schema_dl(relations: &[Exported]) -> String {
    format!("{SCHEMA_OPENING} Each is in NAME.csv, below a header row.\n\n{}", declarations(relations))
}

/// Declarations, and the directives that load `.facts` files.
pub fn souffle_dl(relations: &[Exported]) -> String {
    let mut relations = relations.to_vec();
    for column in relations.iter_mut().flat_map(|relation| &mut relation.columns) {
        if RESERVED.split(' ').any(|word| word == column.name) {
            column.name.push('_');
        }
    }
    let mut text = format!("{SCHEMA_OPENING} Each is in NAME.facts.\n\n{}\n", declarations(&relations));
    for Exported { name, is_quoted, .. } in &relations {
        text += &format!(".input {name}{}\n", if *is_quoted { r#"(rfc4180=true, delimiter="\t")"# } else { "" });
    }
    text
}

/// Entities are exported as their keys, so their types become symbols.
fn declarations(relations: &[Exported]) -> String {
    let mut text = String::new();
    let columns = relations.iter().flat_map(|relation| &relation.columns);
    let types: BTreeSet<_> = columns.map(|column| (column.type_name.as_str(), column.is_number)).collect();
    for (name, is_number) in types.into_iter().filter(|(name, _)| !["number", "symbol"].contains(name)) {
        text += &format!(".type {name} = {}\n", if is_number { "number" } else { "symbol" });
    }
    for Exported { name, documentation, columns, .. } in relations {
        text.push('\n');
        text.extend(documentation.lines().map(|line| format!("/// {line}\n")));
        let columns = listed(columns, |column| format!("{}: {}", column.name, column.type_name));
        text += &format!(".decl {name}({columns})\n");
    }
    text
}

/// A DuckDB script that loads each relation as a typed table, from the current folder or else from `folder`.
pub fn load_sql(relations: &[Exported], folder: &Path) -> String {
    let mut text = format!("{SQL_OPENING} If the folder has been moved, run it from within.\n");
    let folder = folder.to_string_lossy().replace('\'', "''");
    // The search path is split at every comma, but `~` is expanded after that.
    let settings: &[_] = match folder.contains(',') {
        true => &[("home_directory", &*folder), ("file_search_path", "~")],
        false => &[("file_search_path", &*folder)],
    };
    text.extend(settings.iter().map(|(name, value)| format!("SET {name} = '{value}';\n")));
    for Exported { name, columns, row_bytes, guarded, .. } in relations {
        let typed = listed(columns, |column| {
            format!("\"{}\" {} NOT NULL", column.name, if column.is_number { "INTEGER" } else { "VARCHAR" })
        });
        // An empty field is an empty string, which DuckDB would otherwise read as NULL.
        let every_column = listed(columns, |column| format!("\"{}\"", column.name));
        let mut options = format!("FORCE_NOT_NULL ({every_column})");
        if *row_bytes > DEFAULT_ROW_BYTES {
            options += &format!(", MAX_LINE_SIZE {row_bytes}");
        }
        text += &format!(
            "\nCREATE OR REPLACE TABLE \"{name}\" ({typed});\n\
             COPY \"{name}\" FROM '{name}.csv' (FORMAT csv, HEADER true, AUTO_DETECT false, PARALLEL false,\n    \
             DELIMITER ',', QUOTE '\"', ESCAPE '\"', NEW_LINE '\\n', {options});\n"
        );
        for column in guarded {
            let [is_guarded, is_number] =
                [GUARDED, NUMBER].map(|it| format!("regexp_matches(\"{column}\", '{}')", it.replace('\'', "''")));
            text += &format!(
                "UPDATE \"{name}\" SET \"{column}\" = substr(\"{column}\", 2)\n    WHERE {is_guarded} AND NOT {is_number};\n"
            );
        }
    }
    text.push('\n');
    text.extend(settings.iter().map(|(name, _)| format!("RESET {name};\n")));
    text
}
