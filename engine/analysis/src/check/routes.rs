//! The web routes that code serves, which tell equal code in two handlers apart.

use std::collections::{BTreeMap, BTreeSet};

use hornbeam_extractor::ir::Span;
use hornbeam_runtime::Value;
use rustc_hash::FxHashMap;

use crate::Results;
use crate::code::{holds, start};

pub const RELATIONS: [&str; 3] = ["route", "route_handler", "calls"];

/// By file, some of its functions, each with routes such as `GET /orders`.
type Functions = BTreeMap<String, BTreeMap<Span, BTreeSet<String>>>;

#[derive(Debug, Default)]
pub struct Routes {
    handlers: Functions,
    /// What the handlers call themselves. Further down, the call graph would let most routes reach most code.
    helpers: Functions,
}

impl Routes {
    pub fn of(results: &Results) -> Routes {
        let rows = results.table("route").rows();
        let names =
            Vec::from_iter(rows.map(|row| (row[0], format!("{} {}", results.text(row[1]), results.text(row[2])))));
        let mut registrations = Served::default();
        names.iter().for_each(|(at, name)| _ = registrations.entry(*at).or_default().insert(name));
        let handlers = passed_on(&registrations, results.table("route_handler").rows().map(|row| (row[0], row[1])));
        if handlers.is_empty() {
            return Routes::default();
        }
        let calls = passed_on(&handlers, results.table("call").rows().map(|row| (row[1], row[0])));
        let targets = results.rows_about("calls", &calls).into_iter().filter(|row| results.text(row[2]) != "name");
        let helpers = passed_on(&calls, targets.map(|row| (row[0], row[1])));
        Routes { handlers: placed(results, &handlers), helpers: placed(results, &helpers) }
    }

    /// Those of the innermost handler that `extent` is written in.
    pub fn around(&self, file: &str, extent: Span) -> BTreeSet<String> {
        innermost(&self.handlers, file, &[extent])
    }

    /// Those whose handlers call a function that holds both `ends` of a flow.
    pub fn calling(&self, file: &str, ends: [Span; 2]) -> BTreeSet<String> {
        innermost(&self.helpers, file, &ends)
    }

    pub fn agree_on(&self, other: &Routes, file: &str) -> bool {
        self.handlers.get(file) == other.handlers.get(file) && self.helpers.get(file) == other.helpers.get(file)
    }
}

/// The routes of some entities.
type Served<'a> = FxHashMap<Value, BTreeSet<&'a String>>;

fn passed_on<'a>(served: &Served<'a>, edges: impl Iterator<Item = (Value, Value)>) -> Served<'a> {
    let mut next = Served::default();
    for (routes, to) in edges.filter_map(|(from, to)| Some((served.get(&from)?, to))) {
        next.entry(to).or_default().extend(routes);
    }
    next
}

fn placed(results: &Results, served: &Served) -> Functions {
    let mut files = Functions::new();
    for row in results.rows_about("position", served) {
        let span = Span { line: row[2], column: row[3], end_line: row[4], end_column: row[5] };
        let routes = files.entry(results.text(row[1]).to_owned()).or_default().entry(span).or_default();
        routes.extend(served[&row[0]].iter().copied().cloned());
    }
    files
}

fn innermost(functions: &Functions, file: &str, extents: &[Span]) -> BTreeSet<String> {
    let around = functions.get(file).into_iter().flatten();
    let around = around.filter(|(span, _)| extents.iter().all(|&extent| holds(**span, extent)));
    around.max_by_key(|(span, _)| start(**span)).map(|(_, routes)| routes.clone()).unwrap_or_default()
}
