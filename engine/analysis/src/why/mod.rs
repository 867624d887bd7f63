//! Explains a row: the rule that gives it, the rows that the rule used, and so on down to facts.

mod goal;
mod names;
mod tree;

use std::path::PathBuf;
use std::sync::Arc;

use hornbeam_dataflow::Prover;
use hornbeam_datalog::{Program, RelationId, Sources};
use hornbeam_rules::RuleSet;
use hornbeam_runtime::{Budget, Interner};

use crate::{Database, Error, Limits, Options, Place, Project, Relation, Results, RuleFile, Silent};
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

/// A solved program, whose rows may be premises of another.
struct Layer<'a> {
    sources: &'a Sources,
    program: &'a Program,
    prover: Prover<'a>,
    /// For each relation, the built-in one that it only reads.
    reads: Vec<Option<RelationId>>,
    /// The extension point whose added rows it explains, as a built-in relation and as its own.
    feeds: Option<(RelationId, RelationId)>,
}

impl Project {
    /// Explains rows of a built-in relation, or of one that a file of [`Options::rules`] declares.
    pub fn why(&self, goal: &str, extent: Extent, options: &Options) -> Result<Derivation, Error> {
        let (files, extensions) = compile(&options.rules, &self.database)?;
        let (sources, program) = (&RuleSet::built_in().sources, RuleSet::built_in().as_written());
        let question = Question::parse(goal)?;
        let owner = files.iter().find_map(|file| Some((file, file.own_relation(&question.relation)?)));
        let (relation, mut needed) = match owner {
            Some((file, relation)) => (relation, file.built_in_behind(relation)),
            None => {
                let built_in = Relation::named(&question.relation).map_err(|error| suggest_own(error, &files))?;
                (built_in.id(), vec![built_in])
            }
        };
        question.check(owner.map_or(program, |(file, _)| &**file.program()).relation(relation))?;
        needed.extend(names::RELATIONS.iter().map(|name| Relation::named(name).expect("the schema declares it")));

        // Every relation on the way is needed, and the database keeps only some.
        let database = Database { solves_afresh: true, ..self.database.clone() };
        let project = Project::new(database, self.manifest.clone());
        let results = project.solve(&needed, &Options { rules: extensions, ..options.clone() })?;
        let (database, interner, limits) = (&project.database, results.solver.interner(), options.limits);

        let prover = Prover::new(program, &results.solver, Budget::default(), database.threads.current_num_threads());
        let mut layers =
            vec![Layer { sources, program, prover, reads: vec![None; program.relations.len()], feeds: None }];
        for file in &files {
            for point in file.extension_points() {
                let is_solved = |relation: &&Relation| results.solver.table(&relation.name).is_some();
                if file.built_in_behind(point).iter().all(is_solved) {
                    layers.push(Layer::solve(file, point, Some(&results), database, interner, limits)?);
                }
            }
        }
        let start = if owner.is_some() { layers.len() } else { 0 };
        if let Some((file, _)) = owner {
            layers.push(Layer::solve(file, relation, Some(&results), database, interner, limits)?);
        }
        let explainer = Explainer { layers, interner, names: Some(Names::new(self, &results)), limits };
        database.phase("explain", None, || explainer.explain(start, relation, &question, extent))
    }
}

impl RuleFile {
    /// Explains rows of a program that stands alone.
    pub fn why(&self, goal: &str, extent: Extent, database: &Database, limits: Limits) -> Result<Derivation, Error> {
        let (question, interner) = (Question::parse(goal)?, &Arc::new(Interner::new()));
        let relation = self.own_relation(&question.relation).ok_or_else(|| {
            let unknown = Error::UnknownRelation { name: question.relation.clone(), near: Vec::new() };
            suggest_own(unknown, std::slice::from_ref(self))
        })?;
        question.check(self.program().relation(relation))?;
        let layers = vec![Layer::solve(self, relation, None, database, interner, limits)?];
        let explainer = Explainer { layers, interner, names: None, limits };
        database.phase("explain", None, || explainer.explain(0, relation, &question, extent))
    }
}

impl<'a> Layer<'a> {
    /// Solves `wanted` in `file`. An extension point gets only the rows that the file gives it.
    fn solve(
        file: &'a RuleFile,
        wanted: RelationId,
        results: Option<&Results>,
        database: &Database,
        interner: &Arc<Interner>,
        limits: Limits,
    ) -> Result<Layer<'a>, Error> {
        let (program, needed) = (file.program(), file.program().dependencies(&[wanted]));
        let mut tables = file.read_inputs_of(&needed, database, interner)?;
        let mut reads = vec![None; tables.len()];
        for id in (0..tables.len()).map(RelationId).filter(|&id| needed[id.0] && id != wanted) {
            if let Some((relation, results)) = file.as_built_in(id).zip(results) {
                tables[id.0] = results.table(&relation.name).clone();
                reads[id.0] = Some(relation.id());
            }
        }
        let solver = file.solve(program.clone(), tables, &[wanted], database, interner, limits)?;
        let prover = Prover::new(program, &solver, limits.budget(), database.threads.current_num_threads());
        let feeds = file.as_built_in(wanted).map(|point| (point.id(), wanted));
        Ok(Layer { sources: file.sources(), program, prover, reads, feeds })
    }
}

/// The files, and the paths of those that add to the built-in rules. Solving warns of those, so this does not.
fn compile(paths: &[PathBuf], database: &Database) -> Result<(Vec<RuleFile>, Vec<PathBuf>), Error> {
    let (mut files, mut extensions) = (Vec::new(), Vec::new());
    for path in paths {
        let file = RuleFile::beside_inputs(path, &Silent)?;
        let extends = file.extension_points().next().is_some();
        extensions.extend(extends.then(|| path.clone()));
        files.push(if extends { file } else { RuleFile::beside_inputs(path, &*database.listener)? });
    }
    Ok((files, extensions))
}

/// Adds the near names among the relations of `files` to an error about an unknown one.
fn suggest_own(error: Error, files: &[RuleFile]) -> Error {
    let Error::UnknownRelation { name, near } = error else { return error };
    let declared = files.iter().flat_map(|file| file.program().relations.iter().map(|relation| &relation.name));
    let own = crate::suggest::near_names(&name, declared);
    Error::UnknownRelation { name, near: if own.is_empty() { near } else { own } }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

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
        let results =
            project.solve(&Vec::from_iter(Relation::all()), &Options { taint, ..Options::default() }).unwrap();

        let (program, (tables, _)) = (RuleSet::built_in().as_written(), results.solver.tables_and_first_rows());
        let mut prover = Prover::new(program, &results.solver, Limits::default().budget(), 2);
        for (index, (relation, table)) in program.relations.iter().zip(&tables).enumerate() {
            for row in table.rows().step_by(table.len() / 50 + 1) {
                let reason = prover.reason(RelationId(index), row).unwrap();
                assert!(relation.input || reason != Reason::Supplied, "{}", relation.name);
            }
        }
    }
}
