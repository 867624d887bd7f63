//! Links one version of a project after another, and tells which files have come out differently.

use std::sync::Arc;

use hornbeam_facts::library::Library;
use rayon::prelude::*;

use super::{Program, java, javascript, python};
use crate::ir::{Language, Unit};
use crate::source_tree::SourceTree;

/// Every version has the same paths and the same library.
pub struct Relinker {
    unlinked: Vec<Unit>,
    is_edited: Vec<bool>,
    /// Absent until it is needed, and again when a declaration changes.
    java: Option<java::Linker>,
    program: Program,
}

impl Relinker {
    /// `files` are sorted by path.
    pub fn new(files: Vec<(String, Unit)>) -> Relinker {
        let (paths, unlinked): (_, Vec<_>) = files.into_iter().unzip();
        let program = Program { paths, ..Program::default() };
        Relinker { is_edited: vec![true; unlinked.len()], unlinked, java: None, program }
    }

    pub fn edit(&mut self, file: usize, unit: Unit) {
        let old = &self.unlinked[file];
        if [old, &unit].iter().any(|unit| unit.language == Language::Java) && !java::declare_alike(old, &unit) {
            self.java = None;
        }
        (self.unlinked[file], self.is_edited[file]) = (unit, true);
    }

    /// The program, and whether each of its files differs from the last time.
    ///
    /// JavaScript and Python are linked whole, since there a body can add to what other files see.
    pub fn link(&mut self, tree: &Arc<dyn SourceTree>, library: &Library) -> (&Program, Vec<bool>) {
        let is_java = |file: usize| self.unlinked[file].language == Language::Java;
        let keeps_java = self.java.is_some();
        if !keeps_java && (0..self.unlinked.len()).any(is_java) {
            self.java = Some(java::Linker::new(&self.program.paths, &self.unlinked, library));
        }
        let is_kept = |file| keeps_java && is_java(file) && !self.is_edited[file];
        let is_unlinked = Vec::from_iter((0..self.unlinked.len()).map(|file| !is_kept(file)));

        let mut old = Vec::from_iter(self.program.units.drain(..).map(Some));
        old.resize_with(self.unlinked.len(), || None);
        let units = old.par_iter_mut().zip(&self.unlinked).zip(&is_unlinked);
        let units = units.map(|((old, unlinked), is_new)| old.take_if(|_| !is_new).unwrap_or_else(|| unlinked.clone()));
        let program = &mut self.program;
        (program.units, program.method_orders) = (units.collect(), Vec::new());
        let redispatched = self.java.as_mut().map(|java| java.link(&mut program.units, &is_unlinked));
        javascript::link(program, tree, library);
        python::link(program, &**tree, library);

        let versions = old.into_par_iter().zip(&program.units).zip(&mut self.is_edited);
        let differs = versions.map(|((old, new), edited)| std::mem::take(edited) || old.is_some_and(|old| old != *new));
        let mut differs: Vec<bool> = differs.collect();
        redispatched.into_iter().flatten().for_each(|unit| differs[unit.index()] = true);
        (program, differs)
    }
}
