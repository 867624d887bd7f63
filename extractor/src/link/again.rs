//! Links one version of a project after another, and tells which files have come out differently.

use std::sync::Arc;

use hornbeam_facts::library::Library;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::ir::{Name, Unit};
use crate::kit::link::{Declarations, Linking, Program};
use crate::registry::families;
use crate::source_tree::SourceTree;

/// Every version has the same paths and the same library.
pub struct Relinker {
    unlinked: Vec<Unit>,
    is_edited: Vec<bool>,
    /// By family. Absent until they are needed, and again when one changes.
    declarations: FxHashMap<Name, Box<dyn Declarations>>,
    program: Program,
}

impl Relinker {
    /// `files` are sorted by path.
    pub fn new(files: Vec<(String, Unit)>) -> Relinker {
        let (paths, unlinked): (_, Vec<_>) = files.into_iter().unzip();
        let program = Program { paths, ..Program::default() };
        Relinker { is_edited: vec![true; unlinked.len()], unlinked, declarations: FxHashMap::default(), program }
    }

    pub fn edit(&mut self, file: usize, unit: Unit) {
        let old = &self.unlinked[file];
        for family in families().filter(|family| family.includes(old) || family.includes(&unit)) {
            if matches!(family.linking, Linking::ByFile { declare_alike, .. } if !declare_alike(old, &unit)) {
                self.declarations.remove(&family.name.into());
            }
        }
        (self.unlinked[file], self.is_edited[file]) = (unit, true);
    }

    /// The program, and whether each of its files differs from the last time.
    pub fn link(&mut self, tree: &Arc<dyn SourceTree>, library: &Library) -> (&Program, Vec<bool>) {
        let is_kept = |file: usize| {
            !self.is_edited[file] && self.declarations.contains_key(&self.unlinked[file].language.library)
        };
        let is_unlinked = Vec::from_iter((0..self.unlinked.len()).map(|file| !is_kept(file)));

        let mut old = Vec::from_iter(self.program.units.drain(..).map(Some));
        old.resize_with(self.unlinked.len(), || None);
        let units = old.par_iter_mut().zip(&self.unlinked).zip(&is_unlinked);
        let units = units.map(|((old, unlinked), is_new)| old.take_if(|_| !is_new).unwrap_or_else(|| unlinked.clone()));
        let program = &mut self.program;
        (program.units, program.method_orders) = (units.collect(), Vec::new());
        let mut changed = Vec::new();
        for family in families().filter(|family| self.unlinked.iter().any(|unit| family.includes(unit))) {
            match family.linking {
                Linking::Whole(link) => link(program, tree, library),
                Linking::ByFile { declare, .. } => {
                    let declarations = self.declarations.entry(family.name.into());
                    let declarations = declarations.or_insert_with(|| declare(&program.paths, &self.unlinked, library));
                    changed.extend(declarations.link(&mut program.units, &is_unlinked));
                }
            }
        }

        let versions = old.into_par_iter().zip(&program.units).zip(&mut self.is_edited);
        let differs = versions.map(|((old, new), edited)| std::mem::take(edited) || old.is_some_and(|old| old != *new));
        let mut differs: Vec<bool> = differs.collect();
        changed.into_iter().for_each(|unit| differs[unit.index()] = true);
        (program, differs)
    }
}
