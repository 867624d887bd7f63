//! Explains a row: the rule that gives it, the rows that the rule used, and so on down to facts.

mod goal;
mod names;
mod tree;

use std::path::PathBuf;

use hornbeam_dataflow::Prover;
use hornbeam_datalog::RelationId;
use hornbeam_runtime::Budget;

use crate::rule_file::{Combined, Demand, Values};
use crate::{Database, Error, Limits, Options, Place, Project, Relation, RuleFile, Silent};
use goal::Question;
use names::Names;
use tree::Explainer;

/// How much of a derivation is worked out.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Extent {
    /// How many of the rows that match the goal are explained.
    pub rows: usize,
    /// How many rules deep each is followed.
    pub depth: usize,
}

impl Extent {
    /// So many `rows`, each followed to this `depth`.
    pub fn new(rows: usize, depth: usize) -> Extent {
        Extent { rows, depth }
    }
}

/// Why the rows that match a goal hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Derivation {
    /// How many rows match, explained or not.
    pub matches: usize,
    /// A tree for each explained row. A claim is followed by its premises, which are one level deeper.
    pub claims: Vec<Claim>,
}

/// One line of a [`Derivation`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Claim {
    /// 0 for a row that matches the goal.
    pub depth: usize,
    /// A row, a negation, a comparison or an aggregate, with its values.
    pub text: String,
    /// Why it holds.
    pub basis: Basis,
}

/// Why a [`Claim`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The rule at this place gives it from the premises that follow.
    Rule(Place),
    /// A rule file states it at this place.
    Stated(Place),
    /// It comes from the analysed code at this place. The line's text is there unless the file has changed.
    Code(Place, Option<String>),
    /// It comes from a model, a flag, an input file or the code as a whole.
    Given,
    /// It is a negation, a comparison or an aggregate.
    Checked,
    /// It is derived at this earlier position among the claims.
    Repeated(usize),
    /// It is derived by rules, beyond [`Extent::depth`].
    TooDeep,
}

impl Project {
    /// Explains rows of a built-in relation, or of one that a file of [`Options::rules`] declares.
    pub fn why(&self, goal: &str, extent: Extent, options: &Options) -> Result<Derivation, Error> {
        let files = compile(&options.rules, &self.database)?;
        let (files, question) = (Vec::from_iter(&files), Question::parse(goal)?);
        let rules = Combined::with_built_in(&files, Demand::Ignored)?;
        let relation = match find_own(&files, &rules, &question) {
            Some(own) => own,
            None => Relation::named(&question.relation).map_err(|error| suggest_own(error, &files))?.id(),
        };
        question.check(rules.program.relation(relation))?;
        let shown = names::RELATIONS.into_iter().map(Relation::named).collect::<Result<Vec<_>, _>>()?;

        // Every relation on the way is needed, and the database keeps only some.
        let database = Database { solves_afresh: true, ..self.database.clone() };
        let project = Project::new(database, self.manifest.clone());
        let results = project.solve_with(rules, &files, &shown, &[relation], options)?;
        let prover = Prover::new(&results.solver, Budget::default(), self.database.threads.current_num_threads());
        let (names, values) = (Some(Names::new(self, &results)), results.values());
        let explainer = Explainer { sources: &results.rules.sources, prover, values, names, limits: options.limits };
        self.database.phase("explain", None, || explainer.explain(relation, &question, extent))
    }
}

impl RuleFile {
    /// Explains rows of a program that stands alone.
    pub fn why(&self, goal: &str, extent: Extent, database: &Database, limits: Limits) -> Result<Derivation, Error> {
        let (question, rules) = (Question::parse(goal)?, Combined::alone(self, Demand::Ignored));
        let relation = find_own(&[self], &rules, &question).ok_or_else(|| {
            suggest_own(Error::UnknownRelation { name: question.relation.clone(), near: Vec::new() }, &[self])
        })?;
        question.check(rules.program.relation(relation))?;
        let solver = self.solve_alone(&rules, &[relation], database, limits)?;
        let prover = Prover::new(&solver, limits.allowance().start(), database.threads.current_num_threads());
        let values = Values { program: &rules.program, interner: solver.interner(), entities: None };
        let explainer = Explainer { sources: &rules.sources, prover, values, names: None, limits };
        database.phase("explain", None, || explainer.explain(relation, &question, extent))
    }
}

/// Each file once. Unlike for a check, it need not add to an extension point.
fn compile(paths: &[PathBuf], database: &Database) -> Result<Vec<RuleFile>, Error> {
    let extends =
        |path: &PathBuf| RuleFile::beside_inputs(path, &Silent).is_ok_and(|it| !it.extension_points().is_empty());
    let (extensions, others): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(extends);
    let others = others.iter().map(|path| RuleFile::beside_inputs(path, &*database.listener));
    RuleFile::extensions(&extensions, None, &*database.listener)?.into_iter().map(Ok).chain(others).collect()
}

/// The relation that `question` is about, if one of `files` declares it.
fn find_own(files: &[&RuleFile], rules: &Combined, question: &Question) -> Option<RelationId> {
    files.iter().enumerate().find_map(|(number, file)| {
        file.own_relations().find(|(name, _)| *name == question.relation).map(|(_, id)| rules.id(number, id))
    })
}

/// Adds the near names among the relations of `files` to an error about an unknown one.
fn suggest_own(error: Error, files: &[&RuleFile]) -> Error {
    let Error::UnknownRelation { name, near } = error else { return error };
    let own = crate::suggest::near_names(&name, files.iter().flat_map(|file| file.own_relations()).map(|it| it.0));
    Error::UnknownRelation { name, near: if own.is_empty() { near } else { own } }
}

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::sync::Arc;

    use hornbeam_dataflow::Reason;

    use super::*;
    use crate::{Selection, TaintQuestion};

    #[test]
    fn the_rows_of_every_built_in_relation_have_reasons() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::new(folder.path(), None, Arc::new(Silent)).unwrap();
        let database = Database { solves_afresh: true, ..database };
        let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases");
        let project = database.extract(&cases, &Selection::default()).unwrap().project;
        let taint = TaintQuestion { sources: vec!["source".into()], sinks: vec!["sink".into()], ..Default::default() };
        let (rules, options) =
            (Combined::with_built_in(&[], Demand::Ignored).unwrap(), Options { taint, ..Options::default() });
        let results = project.solve_with(rules, &[], &Vec::from_iter(Relation::all()), &[], &options).unwrap();

        let (program, (tables, _)) = (&results.rules.program, results.solver.tables_and_first_rows());
        let mut prover = Prover::new(&results.solver, Budget::default(), 2);
        for (index, (relation, table)) in program.relations.iter().zip(&tables).enumerate() {
            for row in table.rows().step_by(table.len() / 50 + 1) {
                let reason = prover.reason(RelationId(index), row).unwrap();
                assert!(relation.input || reason != Reason::Supplied, "{}", relation.name);
            }
        }
    }
}
