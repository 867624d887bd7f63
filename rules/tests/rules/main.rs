//! Runs the rule files in `tests/programs`, compiled to ascent by the build script.

mod andersen;
mod back_ends;
mod language;
mod scheduler;

use std::sync::Arc;

use hornbeam_rules::{CompiledBackend, Primitive, Solver};
use hornbeam_runtime::{Interner, Value};

mod programs {
    include!(concat!(env!("OUT_DIR"), "/tests/catalogue.rs"));
}

fn solver() -> Solver {
    Solver::for_program(&programs::CATALOGUE, Box::new(CompiledBackend::new(programs::MODULES)), Arc::default())
}

fn show(interner: &Interner, primitive: Primitive, value: Value) -> String {
    match primitive {
        Primitive::Number => (value as i32).to_string(),
        Primitive::Symbol => interner.text(value).to_owned(),
        Primitive::Entity => match interner.child_parts(value) {
            Some((parent, label)) => format!("{}/{label}", show(interner, primitive, parent)),
            None => format!("#{value}"),
        },
        // The only record type in these programs is a list of numbers.
        Primitive::Record => match interner.unpack(value) {
            Some(fields) => format!("{}:{}", fields[0], show(interner, primitive, fields[1])),
            None => "nil".to_owned(),
        },
    }
}

/// Solves a relation and gives its rows sorted, with spaces between columns.
fn rows(solver: &mut Solver, name: &str) -> Vec<String> {
    solver.solve(&[name], |_| {}).unwrap();
    let columns = solver.catalogue().relation(name).unwrap().columns;
    let show_row = |row: &[Value]| {
        let values = columns.iter().zip(row).map(|(column, &value)| show(solver.interner(), column.primitive, value));
        values.collect::<Vec<_>>().join(" ")
    };
    let mut rows: Vec<String> = solver.table(name).unwrap().rows().map(show_row).collect();
    rows.sort();
    rows
}
