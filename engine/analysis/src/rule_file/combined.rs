//! The one program that a request runs: the built-in rules with the user's, or a file that stands alone.

use std::borrow::Cow;
use std::sync::Arc;

use hornbeam_datalog::{Linked, Part, Program, RelationId, Sources};
use hornbeam_rules::RuleSet;

use super::RuleFile;
use crate::{Error, Relation};

pub struct Combined {
    /// The built-in relations have the same numbers in every one.
    pub program: Arc<Program>,
    pub sources: Cow<'static, Sources>,
    /// For each file, what each of its relations has become.
    ids: Vec<Vec<RelationId>>,
    /// For each relation, whether a file declares it or gives it a rule.
    is_added: Vec<bool>,
}

/// Whether a file's `magic-transform` is followed, which leaves only its outputs and extension points whole.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    Followed,
    Ignored,
}

impl Combined {
    /// It cannot be explained, since its rules are there only as planned.
    pub fn built_in() -> Combined {
        let RuleSet { program, sources, .. } = RuleSet::built_in();
        Combined { program: program.clone(), sources: Cow::Borrowed(sources), ids: Vec::new(), is_added: Vec::new() }
    }

    pub fn with_built_in(files: &[&RuleFile], demand: Demand) -> Result<Combined, Error> {
        let programs = Vec::from_iter(files.iter().map(|file| file.planned(demand)));
        let mut sources = Vec::from_iter(files.iter().map(|file| file.sources.clone()));
        let parts = files.iter().zip(&programs).zip(&mut sources).map(|((file, program), sources)| {
            // A file that stands alone has an empty interface.
            let interface = file.interface.unwrap_or_else(|| sources.add("", ""));
            Part { program, sources, interface }
        });
        let linked = RuleSet::built_in().link(&Vec::from_iter(parts)).map_err(|report| Error::RuleFile { report })?;
        let Linked { program, sources, ids, is_added } = linked;
        Ok(Combined { program: Arc::new(program), sources: Cow::Owned(sources), ids, is_added })
    }

    pub fn alone(file: &RuleFile, demand: Demand) -> Combined {
        let program = file.planned(demand);
        let count = program.relations.len();
        let (ids, is_added) = (vec![(0..count).map(RelationId).collect()], vec![true; count]);
        Combined { program, sources: Cow::Owned(file.sources.clone()), ids, is_added }
    }

    pub fn has_files(&self) -> bool {
        !self.ids.is_empty()
    }

    /// What a relation of the file at this position has become.
    pub fn id(&self, file: usize, own: RelationId) -> RelationId {
        self.ids[file][own.0]
    }

    pub fn is_added(&self, id: RelationId) -> bool {
        self.is_added.get(id.0).is_some_and(|&is_added| is_added)
    }

    /// The built-in relations that must be complete before the files' own rules can derive `wanted` from them.
    pub fn built_in_behind(&self, wanted: &[RelationId]) -> Vec<&'static Relation> {
        let (mut pending, mut seen, mut found) =
            (wanted.to_vec(), vec![false; self.program.relations.len()], Vec::new());
        while let Some(id) = pending.pop() {
            match Relation::all().get(id.0) {
                _ if std::mem::replace(&mut seen[id.0], true) => {}
                Some(built_in) => found.push(built_in),
                None => pending
                    .extend(self.program.relation(id).stratum.iter().flat_map(|&it| self.program.strata[it].uses())),
            }
        }
        found
    }
}

impl RuleFile {
    fn planned(&self, demand: Demand) -> Arc<Program> {
        let wanted = Vec::from_iter(self.outputs.iter().map(|output| output.relation).chain(self.points.clone()));
        let rewritten = (demand == Demand::Followed).then(|| self.program.on_demand(&wanted)).flatten();
        rewritten.map_or_else(|| self.program.clone(), Arc::new)
    }
}
