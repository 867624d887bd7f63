//! Finds the extension points that a rule file adds to, and the built-in relations that it reads to do so.

use std::path::Path;

use hornbeam_datalog::plan::{self, Step};
use hornbeam_datalog::{Diagnostic, DirectiveKind, FileId, Program, RelationId, Span};
use rustc_hash::FxHashSet;

use super::{RuleFile, prelude};
use crate::{Error, Listener, Relation};

/// The rules and facts that one file has for one extension point.
pub struct Feed {
    pub id: RelationId,
    pub point: &'static Relation,
    pub reads: Vec<Read>,
}

/// A use of a built-in relation, directly or through the file's own relations.
pub struct Read {
    pub id: RelationId,
    pub relation: &'static Relation,
    /// Whether no negation or aggregate is on the way, so that more rows here can only give more rows there.
    pub is_monotone: bool,
    pub rule: Span,
}

impl Feed {
    pub fn all(program: &Program, prelude: FileId) -> Vec<Feed> {
        let built_in = |id: RelationId| {
            let declared = Some(program.relation(id)).filter(|declared| declared.span.file == prelude)?;
            Relation::named(&declared.name).ok()
        };
        let is_read_from_file =
            |id| program.directives.iter().any(|input| input.kind == DirectiveKind::Input && input.relation == id);
        let ids = (0..program.relations.len()).map(RelationId);
        let written = ids.filter(|&id| program.relation(id).derived || is_read_from_file(id));
        written.filter_map(|id| Some(Feed { id, point: built_in(id)?, reads: reads(program, id, &built_in) })).collect()
    }
}

fn reads(
    program: &Program,
    start: RelationId,
    built_in: &dyn Fn(RelationId) -> Option<&'static Relation>,
) -> Vec<Read> {
    let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![(start, true)]);
    while let Some((head, is_monotone)) = pending.pop() {
        let strata = program.strata.iter().filter(|stratum| stratum.relations.contains(&head));
        for rule in strata.flat_map(|stratum| &stratum.rules) {
            for (id, is_monotone) in uses(&rule.steps, is_monotone).into_iter().filter(|&used| seen.insert(used)) {
                found.extend(built_in(id).map(|relation| Read { id, relation, is_monotone, rule: rule.span }));
                pending.push((id, is_monotone));
            }
        }
    }
    found
}

/// The relations that `steps` use, and whether each use is monotone.
fn uses(steps: &[Step], is_monotone: bool) -> Vec<(RelationId, bool)> {
    let of_step = |step: &Step| match step {
        Step::Join { table: plan::Table::Declared(relation), .. } => vec![(*relation, is_monotone)],
        Step::Exists { relation, negated, .. } => vec![(*relation, is_monotone && !negated)],
        Step::Aggregate { steps, .. } => uses(steps, false),
        _ => Vec::new(),
    };
    steps.iter().flat_map(of_step).collect()
}

impl RuleFile {
    /// Points out a file that is meant to add to the checks and does not, since its silence would read as a pass.
    pub(super) fn check_extension(&self, path: &Path, listener: &dyn Listener) -> Result<(), Error> {
        self.warn(self.hidden_points(), listener);
        if self.feeds.is_empty() {
            return Err(Error::NoExtension { path: path.to_owned(), points: prelude::extension_points() });
        }
        Ok(())
    }

    /// Warns of each relation that the file declares under the name of an extension point.
    pub(super) fn hidden_points(&self) -> Vec<Diagnostic> {
        let own = self.program.relations.iter().filter(|own| self.sources.name(own.span.file) != prelude::NAME);
        let hiding = own.filter(|own| Relation::named(&own.name).is_ok_and(Relation::is_extension_point));
        let warnings = hiding.map(|own| {
            Diagnostic::warning(own.span, format!("this hides the built-in `{}`, so no check sees its rows", own.name))
                .with_help("remove the `.decl` to add to the built-in relation")
        });
        warnings.collect()
    }
}
