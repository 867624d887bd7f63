//! Emits the facts of one version of a program after another, for just the files whose rows may have changed.

use hornbeam_facts::library::Library;
use hornbeam_facts::{Facts, NamedTables};
use hornbeam_runtime::Interner;
use rayon::prelude::*;

use super::entities::Outline;
use super::names::Names;
use super::{Analysed, Entities, Extras, Numbering, ReachedGlobals, emit_shared, global_uses, reached_globals};
use crate::ir::VariableId;
use crate::kit::link::Program;

/// Every version has the same paths, and wants the same relations.
#[derive(Default)]
pub struct Reemitter {
    reached: Vec<ReachedGlobals>,
    global_uses: Vec<Vec<(VariableId, bool)>>,
    outlines: Vec<Outline>,
    names: Names,
    entities: Entities,
}

impl Reemitter {
    /// The rows of some files, by their index, and of the program as a whole, under the next index. The first time,
    /// each file `differs`.
    pub fn emit(
        &mut self,
        (program, mut differs): (&Program, Vec<bool>),
        library: &Library,
        interner: &Interner,
        wanted: &dyn Fn(&str) -> bool,
        numbering: &mut Numbering,
    ) -> (Vec<(usize, NamedTables)>, Entities) {
        let (files, extras) = (0..differs.len(), Extras::for_relations(wanted));
        self.reached.resize_with(files.end, Vec::new);
        let changed = self.reached.par_iter_mut().zip(&program.units).zip(&differs).filter(|(_, differs)| **differs);
        changed.for_each(|((reached, unit), _)| *reached = reached_globals(unit));
        let old_uses = std::mem::replace(&mut self.global_uses, global_uses(&self.reached));
        old_uses.iter().enumerate().for_each(|(file, old)| differs[file] |= *old != self.global_uses[file]);
        let analyse = |file: usize| Analysed::new(program, file, &self.global_uses[file], extras);
        let renewed: Vec<_> = files.clone().into_par_iter().filter(|&file| differs[file]).map(analyse).collect();
        let mut analysed = Vec::from_iter(files.clone().map(|_| None));
        for (file, outline) in renewed {
            let index = file.id.index();
            analysed[index] = Some(file);
            match self.outlines.get_mut(index) {
                Some(old) => *old = outline,
                None => self.outlines.push(outline),
            }
        }

        let names_are_alike = self.names.renew(program, &differs);
        let (names, entities) = (&self.names, Entities::new(program, &self.outlines, numbering));
        let all_declare_alike =
            names_are_alike && files.clone().all(|file| entities.declares_alike(&self.entities, file));
        let is_stale =
            |file| !all_declare_alike || differs[file] || !entities.numbers_nodes_alike(&self.entities, file);

        let mut facts = Facts::new(interner, wanted);
        let emit_file = |facts: &mut Facts, (file, analysed): (usize, Option<Analysed>)| {
            analysed.unwrap_or_else(|| analyse(file).0).emit(program, names, &entities, facts);
            (file, facts.take_rows())
        };
        let stale = analysed.into_par_iter().enumerate().filter(|&(file, _)| is_stale(file));
        let mut parts: Vec<_> = stale.map_init(|| facts.fork(), emit_file).collect();
        emit_shared(program, library, names, &entities, &mut facts);
        parts.push((files.end, facts.take_rows()));
        self.entities = entities.clone();
        (parts, entities)
    }
}
