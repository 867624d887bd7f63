//! Warns of strings in rules that can match nothing, since an empty answer reads as "all is well".

use hornbeam_datalog::plan::{self, Access, Constant, Operand, Step, Test};
use hornbeam_datalog::{Diagnostic, RelationId, Span};
use hornbeam_runtime::{Interner, Table};
use regex::Regex;
use rustc_hash::FxHashSet;

use super::RuleFile;
use crate::suggest::near_names;

impl RuleFile {
    /// Warns of each string in an atom over a built-in relation that no row has in that column.
    pub(super) fn unmatched_constants(&self, tables: &[Table], interner: &Interner) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for (rule, step) in self.steps() {
            for (id, column, text) in string_keys(step) {
                let Some((_, relation)) = self.built_in.iter().find(|(built_in, _)| *built_in == id) else { continue };
                let values = tables[id.0].rows().map(|row| row[column]);
                if interner.find_symbol(text).is_some_and(|symbol| values.clone().any(|value| value == symbol)) {
                    continue;
                }
                let message =
                    format!("no row of `{}` has {text:?} as its {}", relation.name, relation.columns[column].name);
                let warning = Diagnostic::warning(self.place_of(text, rule), message);
                let known = FxHashSet::from_iter(values).into_iter().map(|symbol| interner.text(symbol));
                warnings.push(match near_names(text, known).first() {
                    Some(near) => warning.with_help(format!("did you mean {near:?}?")),
                    None => warning,
                });
            }
        }
        warnings
    }

    /// Warns of each string that is given to `match` and is not a regular expression.
    pub(super) fn invalid_patterns(&self) -> Vec<Diagnostic> {
        let warnings = self.steps().into_iter().filter_map(|(rule, step)| {
            let Step::Test { test: Test::Matches, operands: [pattern, _], .. } = step else { return None };
            let pattern = string(pattern)?;
            let problem = Regex::new(pattern).err()?.to_string();
            // The lines before the last repeat the pattern.
            let cause = problem.lines().last()?.trim_start_matches("error: ");
            let warning = Diagnostic::warning(self.place_of(pattern, rule), format!("invalid pattern: {cause}"));
            Some(warning.with_help("neither this `match` nor its negation ever holds"))
        });
        warnings.collect()
    }

    /// Every step, within aggregates too, and the place of its rule.
    fn steps(&self) -> Vec<(Span, &Step)> {
        let rules = self.program.strata.iter().flat_map(|stratum| &stratum.rules);
        let mut pending: Vec<_> = rules.map(|rule| (rule.span, &rule.steps)).collect();
        let mut found = Vec::new();
        while let Some((rule, steps)) = pending.pop() {
            for step in steps {
                found.push((rule, step));
                if let Step::Aggregate { steps, .. } = step {
                    pending.push((rule, steps));
                }
            }
        }
        found
    }

    /// Where `rule` spells the string `text`, or else the whole rule.
    fn place_of(&self, text: &str, rule: Span) -> Span {
        let quoted = format!("\"{text}\"");
        match self.sources.text(rule.file)[rule.start..rule.end].rfind(&quoted) {
            Some(offset) => Span { start: rule.start + offset, end: rule.start + offset + quoted.len(), ..rule },
            None => rule,
        }
    }
}

fn string(operand: &Operand) -> Option<&str> {
    if let Operand::Constant(Constant::Symbol(text)) = operand { Some(text) } else { None }
}

/// The relation, column and text of each string that `step` looks up.
fn string_keys(step: &Step) -> Vec<(RelationId, usize, &str)> {
    let (relation, key): (_, Vec<_>) = match step {
        Step::Join { table: plan::Table::Declared(relation), columns } => {
            let key = columns.iter().map(|access| if let Access::Key(key) = access { string(key) } else { None });
            (*relation, key.collect())
        }
        Step::Exists { relation, key, .. } => (*relation, key.iter().map(|key| string(key.as_ref()?)).collect()),
        _ => return Vec::new(),
    };
    key.into_iter().enumerate().filter_map(|(column, text)| Some((relation, column, text?))).collect()
}
