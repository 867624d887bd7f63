//! Checks how a rule file adds to the built-in relations, which only the extension points allow.

use std::path::Path;

use hornbeam_datalog::{Diagnostic, DirectiveKind, FileId, Program, RelationId, plan};

use super::RuleFile;
use crate::{Error, Listener, Relation};

/// The names of the extension points, as a list in words.
fn extension_points() -> String {
    let points = Relation::all().iter().filter(|relation| relation.is_extension_point());
    Vec::from_iter(points.map(|point| format!("`{}`", point.name))).join(", ")
}

fn is_extension_point(name: &str) -> bool {
    Relation::find(name).is_some_and(Relation::is_extension_point)
}

/// The built-in relations that a program gives a rule, a fact or an input file.
pub fn written(program: &Program, interface: FileId) -> Vec<RelationId> {
    let ids = (0..program.relations.len()).map(RelationId);
    let is_read_from_file =
        |id| program.directives.iter().any(|it| it.kind == DirectiveKind::Input && it.relation == id);
    let is_written = |&id: &RelationId| {
        let relation = program.relation(id);
        relation.span.file == interface && (relation.derived || relation.stratum.is_some() || is_read_from_file(id))
    };
    ids.filter(is_written).collect()
}

/// Refuses rows for other built-in relations than the extension points, and the removal of any row.
pub fn redefinitions(program: &Program, written: &[RelationId]) -> Vec<Diagnostic> {
    let errors = written.iter().filter_map(|&id| {
        let relation = program.relation(id);
        let stratum = relation.stratum.map(|stratum| &program.strata[stratum]);
        if let Some(plan::Merge::Subsumption { tests, .. }) = stratum.and_then(|stratum| stratum.merge(id)) {
            let message = format!("`{}` is built in, so a rule file cannot remove its rows", relation.name);
            return Some(Diagnostic::error(tests[0].plan.rules[0].span, message));
        }
        let mut rules = stratum.into_iter().flat_map(|stratum| &stratum.rules);
        let rule = rules.find(|rule| rule.head == plan::Table::Declared(id)).map(|rule| rule.span);
        let input = program.directives.iter().find(|input| input.kind == DirectiveKind::Input && input.relation == id);
        let span = rule.or(input.map(|input| input.span)).or(relation.fact_spans.first().copied())?;
        let error =
            Diagnostic::error(span, format!("`{}` is built in, so a rule file cannot add to it", relation.name));
        let help = || format!("declare a relation of your own with `.decl`, or add to {}", extension_points());
        (!is_extension_point(&relation.name)).then(|| error.with_help(help()))
    });
    errors.collect()
}

impl RuleFile {
    /// Points out a file that is meant to add to the checks and does not, since its silence would read as a pass.
    pub(super) fn check_extension(&self, path: &Path, listener: &dyn Listener) -> Result<(), Error> {
        self.warn(self.hidden_points(), listener);
        if self.points.is_empty() {
            return Err(Error::NoExtension { path: path.to_owned(), points: extension_points() });
        }
        Ok(())
    }

    /// Warns of each relation that the file declares under the name of an extension point.
    pub(super) fn hidden_points(&self) -> Vec<Diagnostic> {
        let own = self.program.relations.iter().filter(|own| Some(own.span.file) != self.interface);
        let warnings = own.filter(|own| is_extension_point(&own.name)).map(|own| {
            Diagnostic::warning(own.span, format!("this hides the built-in `{}`, so no check sees its rows", own.name))
                .with_help("remove the `.decl` to add to the built-in relation")
        });
        warnings.collect()
    }
}
