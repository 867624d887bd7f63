//! The model language, from text to the library and to facts.

mod built_in;
mod errors;
mod flows;
mod marks;
mod types;

use hornbeam_facts::Facts;
use hornbeam_runtime::Interner;
use hornbeam_schema::TEXT as SCHEMA;

use super::Models;

fn models(text: &str) -> Models {
    let mut models = Models::default();
    models.add(&[("test.model", text)]).unwrap_or_else(|error| panic!("{error}"));
    models
}

/// Each emitted row, as its relation followed by its columns.
fn rows(models: &Models) -> Vec<Vec<String>> {
    let interner = Interner::new();
    let mut facts = Facts::new(&interner, &|_| true);
    models.emit(&mut facts);
    let mut rows = Vec::new();
    for (relation, table) in facts.into_tables() {
        let start = format!(".decl {relation}(");
        let columns = SCHEMA.lines().find_map(|line| line.strip_prefix(&start)).expect("a declared relation");
        for row in table.rows() {
            let cells = row.iter().zip(columns.split(',')).map(|(&value, column)| match value.cast_signed() {
                _ if !column.contains(": number") => interner.text(value).to_owned(),
                i32::MAX => "any".to_owned(),
                number => number.to_string(),
            });
            rows.push([relation.to_owned()].into_iter().chain(cells).collect());
        }
    }
    rows
}
