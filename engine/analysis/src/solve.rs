//! Takes a project from cached IR to solved relations: load, link, emit the facts that are needed, run the rules.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use hornbeam_extractor::emit::{Entities, emit};
use hornbeam_extractor::ir::{Language, Unit};
use hornbeam_extractor::link::link;
use hornbeam_rules::Solver;
use hornbeam_rules::models::Models;
use hornbeam_runtime::{Interner, Table};
use rayon::prelude::*;

use crate::manifest::FileRecord;
use crate::sources::{decode, unreadable_path};
use crate::suggest::near_names;
use crate::{Error, Project, Relation, Results, SkipReason, Warning, frontend, scan};

/// What an analysis is told besides the code.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Files of library models, added to the built-in ones.
    pub models: Vec<PathBuf>,
    /// Rule files that add checks, sources, sinks or sanitisers to the built-in ones.
    pub rules: Vec<PathBuf>,
    /// The sources and sinks of the rule `custom-taint`.
    pub taint: TaintQuestion,
    /// The checks to run.
    pub checks: crate::RuleSelection,
}

/// Sources, sinks and sanitisers by name. They hold whether or not the function has a body.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TaintQuestion {
    /// Functions and methods whose result is tainted.
    pub sources: Vec<String>,
    /// Parameters that are tainted.
    pub source_parameters: Vec<String>,
    /// Functions and methods whose arguments must not be tainted.
    pub sinks: Vec<String>,
    /// Functions and methods whose result is never tainted.
    pub sanitizers: Vec<String>,
}

impl TaintQuestion {
    /// Whether it names a source and a sink. Otherwise it can have no answer.
    pub fn is_complete(&self) -> bool {
        self.sources.len() + self.source_parameters.len() > 0 && !self.sinks.is_empty()
    }

    fn inputs(&self) -> [(&'static str, &[String]); 4] {
        [
            ("custom_source", &self.sources),
            ("custom_source_parameter", &self.source_parameters),
            ("custom_sink", &self.sinks),
            ("custom_sanitizer", &self.sanitizers),
        ]
    }
}

impl Project {
    /// Computes `relations`, and only what they depend on.
    pub fn solve(&self, relations: &[&'static Relation], options: &Options) -> Result<Results, Error> {
        self.solve_with(Arc::new(Interner::new()), relations, options)
    }

    pub(crate) fn solve_with(
        &self,
        interner: Arc<Interner>,
        relations: &[&'static Relation],
        options: &Options,
    ) -> Result<Results, Error> {
        let database = &self.database;
        let models = database.phase("models", None, || read_models(&options.models))?;
        let mut solver = Solver::new(interner);
        let mut names: Vec<&str> = relations.iter().map(|relation| relation.name.as_str()).collect();
        let is_asked = self.ask(&options.taint, &names, &mut solver)?;
        names.extend(is_asked.then_some("unmatched_name"));
        for (name, table) in self.inputs(options, &solver.inputs_needed(&names)?, solver.interner()) {
            solver.supply(name, table)?;
        }
        let entities = self.supply_facts(&models, &names, &mut solver)?;
        database.phase("solve", None, || {
            crate::fallback::solve_stages(&mut solver, &names, self.statistics().lines, database)?;
            solver.solve(&names, |next| database.listener.working_on(next.relation))
        })?;
        database.listener.profiled(solver.timings());
        let results = Results { database: database.clone(), relations: relations.to_vec(), solver, entities };
        if is_asked {
            unmatched_names(&results).into_iter().for_each(|warning| database.listener.warned(warning));
        }
        Ok(results)
    }

    /// Supplies the question, if there is one and the relations in `names` depend on it.
    fn ask(&self, question: &TaintQuestion, names: &[&str], solver: &mut Solver) -> Result<bool, Error> {
        if *question == TaintQuestion::default() {
            return Ok(false);
        }
        let needed = solver.inputs_needed(names)?;
        if !question.inputs().iter().any(|(input, _)| needed.contains(input)) {
            self.database.listener.warned(Warning::UnusedQuestion);
            return Ok(false);
        }
        for (input, given) in question.inputs() {
            let rows = Table::from_rows(1, given.iter().map(|name| [solver.interner().symbol(name)]));
            solver.supply(input, rows)?;
        }
        Ok(true)
    }

    fn supply_facts(&self, models: &Models, names: &[&str], solver: &mut Solver) -> Result<Entities, Error> {
        let database = &self.database;
        let (needed, library) = (solver.inputs_needed(names)?, models.library());
        let files = self.load()?;
        let program = database.phase("link", None, || link(files, &self.manifest.root, &library));
        let (tables, entities) = database.phase("emit", None, || {
            let (mut facts, entities) = emit(&program, &library, solver.interner(), &|name| needed.contains(&name));
            models.emit(&mut facts);
            // Freed before the rules need the memory, and on all threads.
            program.units.into_par_iter().for_each(drop);
            (facts.into_tables(), entities)
        });
        tables.into_iter().try_for_each(|(name, table)| solver.supply(name, table))?;
        Ok(entities)
    }

    fn load(&self) -> Result<Vec<(String, Unit)>, Error> {
        let (database, files) = (&self.database, &self.manifest.files);
        let mut rebuilt = 0;
        let units = database.phase("load", Some(files.len()), || {
            let entries = files.par_iter().map(|file| database.store.entry::<Unit>(file.key));
            let entries: Vec<_> = entries.inspect(|_| database.listener.stepped()).collect();
            rebuilt = entries.iter().filter(|entry| entry.is_none()).count();
            entries
                .into_par_iter()
                .zip(files)
                .map(|(entry, file)| entry.or_else(|| self.rebuild(file)))
                .collect::<Vec<_>>()
        });
        let lost = |path| database.unusable(format!("has lost the facts of {path}, which has changed since"));
        let units =
            files.iter().zip(units).map(|(file, unit)| Ok((file.path.clone(), unit.ok_or_else(|| lost(&file.path))?)));
        let units = units.collect::<Result<_, Error>>()?;
        if rebuilt > 0 {
            database.listener.warned(Warning::EntriesRebuilt { files: rebuilt });
        }
        Ok(units)
    }

    /// Extracts a file again, if it is as it was.
    fn rebuild(&self, file: &FileRecord) -> Option<Unit> {
        let language = Language::of_path(&file.path)?;
        let source =
            scan::read(&self.manifest.root, &file.path, language).ok().filter(|source| source.key == file.key)?;
        let unit = frontend::lower(language, &source.text).ok()?;
        // A database that cannot be written still gives the right answer, and the warning returns each time.
        self.database.store.put(file.key, &unit).ok();
        Some(unit)
    }
}

fn read_models(paths: &[PathBuf]) -> Result<Models, Error> {
    let mut models = Models::built_in();
    for path in paths {
        let bytes = fs::read(path).map_err(|error| unreadable_path(path, error))?;
        let text =
            decode(&bytes).ok_or_else(|| Error::UnusableFile { path: path.clone(), reason: SkipReason::Binary })?;
        models.add_file(&path.to_string_lossy(), &text).map_err(|error| Error::Model(error.to_string()))?;
    }
    Ok(models)
}

fn unmatched_names(results: &Results) -> Vec<Warning> {
    let rows = results.table("unmatched_name").rows();
    let mut unmatched: Vec<(&str, &str)> = rows.map(|row| (results.text(row[0]), results.text(row[1]))).collect();
    unmatched.sort_unstable();
    let warning = |(flag, name): (&str, &str)| {
        // Both relations have the name in their third column.
        let written = results.solver.table(if flag == "--source-param" { "variable" } else { "call" });
        let mut names: Vec<_> = written.into_iter().flat_map(Table::rows).map(|row| row[2]).collect();
        names.sort_unstable();
        names.dedup();
        let others = names.into_iter().map(|symbol| results.text(symbol)).filter(|&other| other != name);
        Warning::UnmatchedName { flag: flag.to_owned(), name: name.to_owned(), near: near_names(name, others) }
    };
    unmatched.into_iter().map(warning).collect()
}
