//! The web routes that code serves, which tell equal code in two handlers apart.

use std::collections::{BTreeMap, BTreeSet};

use hornbeam_extractor::ir::Span;
use hornbeam_runtime::Value;
use rustc_hash::FxHashMap;

use super::code::{holds, start};
use crate::Results;

pub const RELATIONS: [&str; 2] = ["route", "route_handler"];

/// The handlers of one file, each with its routes, such as `GET /orders`.
type Handlers = BTreeMap<Span, BTreeSet<String>>;

#[derive(Debug, Default)]
pub struct Routes(BTreeMap<String, Handlers>);

impl Routes {
    pub fn of(results: &Results) -> Routes {
        let mut by_call: FxHashMap<Value, Vec<String>> = FxHashMap::default();
        for row in results.table("route").rows() {
            by_call.entry(row[0]).or_default().push(format!("{} {}", results.text(row[1]), results.text(row[2])));
        }
        let mut by_handler: FxHashMap<Value, Vec<&String>> = FxHashMap::default();
        for row in results.table("route_handler").rows() {
            if let Some(routes) = by_call.get(&row[0]) {
                by_handler.entry(row[1]).or_default().extend(routes);
            }
        }
        let mut files: BTreeMap<String, Handlers> = BTreeMap::new();
        for row in results.rows_about("position", &by_handler) {
            let span = Span { line: row[2], column: row[3], end_line: row[4], end_column: row[5] };
            let routes = files.entry(results.text(row[1]).to_owned()).or_default().entry(span).or_default();
            routes.extend(by_handler[&row[0]].iter().copied().cloned());
        }
        Routes(files)
    }

    /// Those of the innermost handler that `extent` is written in.
    pub fn around(&self, file: &str, extent: Span) -> BTreeSet<String> {
        let around = self.0.get(file).into_iter().flatten().filter(|(span, _)| holds(**span, extent));
        around.max_by_key(|(span, _)| start(**span)).map(|(_, routes)| routes.clone()).unwrap_or_default()
    }

    pub fn agree_on(&self, other: &Routes, file: &str) -> bool {
        self.0.get(file) == other.0.get(file)
    }
}
