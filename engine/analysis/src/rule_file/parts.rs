//! What `why` needs to know of a rule file, to solve and explain any of its relations.

use std::sync::Arc;

use hornbeam_datalog::{Program, RelationId, Sources};

use super::{RuleFile, prelude};
use crate::Relation;

impl RuleFile {
    pub(crate) fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub(crate) fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The relation of this name, if the file declares it.
    pub(crate) fn own_relation(&self, name: &str) -> Option<RelationId> {
        self.program.find_relation(name).filter(|&id| self.as_built_in(id).is_none())
    }

    pub(crate) fn as_built_in(&self, id: RelationId) -> Option<&'static Relation> {
        let declared = self.program.relation(id);
        (self.sources.name(declared.span.file) == prelude::NAME).then(|| Relation::named(&declared.name).ok())?
    }

    /// The built-in relations among `relation` and what it depends on.
    pub(crate) fn built_in_behind(&self, relation: RelationId) -> Vec<&'static Relation> {
        let needed = self.program.dependencies(&[relation]);
        (0..needed.len()).filter(|&id| needed[id]).filter_map(|id| self.as_built_in(RelationId(id))).collect()
    }

    /// The built-in relations that it adds to.
    pub(crate) fn extension_points(&self) -> impl Iterator<Item = RelationId> {
        self.feeds.iter().map(|feed| feed.id)
    }
}
