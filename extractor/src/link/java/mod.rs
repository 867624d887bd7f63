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
#[cfg(test)]
mod tests;
mod types;

use super::Program;
use crate::ir::{ClassId, Language, Unit, UnitId};
use apis::Apis;
use dispatch::Selectors;
use hornbeam_facts::library::Library;
use rayon::prelude::*;
use table::Table;

pub fn link(program: &mut Program, library: &Library) {
    if !program.units.iter().any(|unit| unit.language == Language::Java) {
        return;
    }
    let table = Table::new(&program.paths, &program.units, library);
    let link_unit = |(mut apis, mut selectors): (Apis, Selectors), (id, unit): (UnitId, &mut Unit)| {
        body::link_bodies(&table, id, unit, &mut apis, &mut selectors);
        declarations::link_declarations(&table, id, unit);
        (apis, selectors)
    };
    let selectors = java_units(&mut program.units)
        .fold(Default::default, link_unit)
        .map(|(_, selectors)| selectors)
        .reduce(Selectors::default, Selectors::union);
    java_units(&mut program.units).for_each(|(id, unit)| {
        for (index, class) in unit.classes.iter_mut().enumerate() {
            class.dispatch = table.dispatch(&table[table.type_of(id, ClassId(index as u32))], &selectors);
        }
    });
}

fn java_units(units: &mut [Unit]) -> impl ParallelIterator<Item = (UnitId, &mut Unit)> {
    let numbered = units.par_iter_mut().enumerate().map(|(index, unit)| (UnitId(index as u32), unit));
    numbered.filter(|(_, unit)| unit.language == Language::Java)
}
