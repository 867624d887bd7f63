//! Runs the rule files in `tests/programs`, compiled to ascent by the build script.

mod andersen;
mod back_ends;
mod language;
mod merging;
mod scheduler;

use std::sync::{Arc, LazyLock};

use hornbeam_datalog::{Primitive, Program, Relation};
use hornbeam_eval::{Backend, Compiled, Request, SolveError, Solver};
use hornbeam_runtime::{Evaluation, Interner, Value};

mod programs {
    include!(concat!(env!("OUT_DIR"), "/tests/modules.rs"));
}

static PROGRAM: LazyLock<Arc<Program>> =
    LazyLock::new(|| Program::decode(include_bytes!(concat!(env!("OUT_DIR"), "/tests/program"))).unwrap().into());

/// Stands behind the compiled code, which must have every stratum.
struct NoInterpreter;

impl Backend for NoInterpreter {
    fn evaluate(&mut self, request: Request) -> Result<Evaluation, SolveError> {
        Err(SolveError::Failed(format!("stratum {} has no code", request.stratum)))
    }
}

fn solver() -> Solver {
    let backend = Compiled::new(&PROGRAM, programs::MODULES, Box::new(NoInterpreter));
    Solver::new(PROGRAM.clone(), Box::new(backend), Arc::default())
}

fn relation(name: &str) -> &'static Relation {
    PROGRAM.relation(PROGRAM.find_relation(name).unwrap())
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
    let columns = &relation(name).columns;
    let show_row = |row: &[Value]| {
        let values = columns.iter().zip(row).map(|(column, &value)| show(solver.interner(), column.primitive, value));
        values.collect::<Vec<_>>().join(" ")
    };
    let mut rows: Vec<String> = solver.table(name).unwrap().rows().map(show_row).collect();
    rows.sort();
    rows
}
