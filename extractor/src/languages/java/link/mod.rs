//! Links Java without a classpath: names, static types, overloads and dispatch.
//!
//! All declarations go into a [`Table`]. Each file's bodies are then attributed and rewritten on their own, and last
//! each class gets the dispatch entries that those bodies ask for. Static types filter points-to sets, so a type that
//! absent code leaves in doubt is left unknown.

mod apis;
mod body;
mod declarations;
mod declare;
mod dispatch;
mod hierarchy;
mod inference;
mod members;
mod overloads;
mod platform;
mod scope;
mod subtyping;
mod table;
mod types;

use super::FAMILY;
use crate::ir::{ClassId, Unit, UnitId};
use crate::kit::link::Declarations;
use apis::Apis;
pub use declare::declare_alike;
use dispatch::Selectors;
use hornbeam_facts::library::Library;
use rayon::prelude::*;
use table::Table;

pub fn declare(paths: &[String], unlinked: &[Unit], library: &Library) -> Box<dyn Declarations> {
    let selectors = unlinked.iter().map(|_| Selectors::default()).collect();
    Box::new(Linker { table: Table::new(paths, unlinked, library), selectors, used: Selectors::default() })
}

/// A file's bodies are linked from that file and the table alone, so they stay right as long as the table does.
struct Linker {
    table: Table,
    /// Those that each file uses, and all of them.
    selectors: Vec<Selectors>,
    used: Selectors,
}

impl Declarations for Linker {
    /// Other files change only in their dispatch entries.
    fn link(&mut self, units: &mut [Unit], is_unlinked: &[bool]) -> Vec<UnitId> {
        let table = &self.table;
        let link_unit = |apis: &mut Apis, (id, unit): (UnitId, &mut Unit)| {
            let mut selectors = Selectors::default();
            body::link_bodies(table, id, unit, apis, &mut selectors);
            declarations::link_declarations(table, id, unit);
            (id, selectors)
        };
        let unlinked = java_units(units).filter(|(id, _)| is_unlinked[id.index()]);
        let mut is_other = false;
        for (id, selectors) in unlinked.map_init(Apis::default, link_unit).collect::<Vec<_>>() {
            is_other |= selectors != self.selectors[id.index()];
            self.selectors[id.index()] = selectors;
        }
        if is_other {
            let used = Selectors::union(self.selectors.iter());
            is_other = used != self.used;
            self.used = used;
        }
        let dispatch = |(id, unit): (UnitId, &mut Unit)| {
            let mut has_changed = false;
            for (class, index) in unit.classes.iter_mut().zip(0..) {
                let entries = table.dispatch(&table[table.type_of(id, ClassId(index))], &self.used);
                has_changed |= entries != class.dispatch;
                class.dispatch = entries;
            }
            has_changed.then_some(id)
        };
        java_units(units).filter(|(id, _)| is_other || is_unlinked[id.index()]).filter_map(dispatch).collect()
    }
}

fn java_units(units: &mut [Unit]) -> impl ParallelIterator<Item = (UnitId, &mut Unit)> {
    let numbered = units.par_iter_mut().enumerate().map(|(index, unit)| (UnitId(index as u32), unit));
    numbered.filter(|(_, unit)| FAMILY.includes(unit))
}
