//! Warns of strings in rules that can match nothing, since an empty answer reads as "all is well".

use hornbeam_datalog::plan::{self, Access, Constant, Operand, Step, Test};
use hornbeam_datalog::{Diagnostic, RelationId, Span};
use hornbeam_runtime::{Interner, Table};
use regex::Regex;
use rustc_hash::FxHashSet;

use super::RuleFile;
use crate::suggest::near_names;
use crate::{Listener, Relation};

impl RuleFile {
    /// Warns of each string in an atom over a built-in relation that no row has in that column, as far as `table` has
    /// their rows.
    pub(crate) fn warn_of_unmatched<'rows>(
        &self,
        table: impl Fn(&Relation) -> Option<&'rows Table>,
        interner: &Interner,
        listener: &dyn Listener,
    ) {
        self.warn(self.unmatched_in(&|id| table(self.as_built_in(id)?), interner), listener);
    }

    fn unmatched_in<'rows>(
        &self,
        table: &dyn Fn(RelationId) -> Option<&'rows Table>,
        interner: &Interner,
    ) -> Vec<Diagnostic> {
        let (mut warnings, own_names) = (Vec::new(), self.own_names());
        for (rule, step, later) in self.steps() {
            for (id, column, text) in string_keys(step, later) {
                let relation = self.program.relation(id);
                // That the file's own kind of taint reaches no sink is an answer, and no sign of a misspelling.
                let is_own = own_names.contains(text) && matches!(&*relation.columns[column].name, "kind" | "rule");
                let Some(table) = table(id).filter(|_| !is_own) else { continue };
                let values = table.rows().map(|row| row[column]);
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

    /// The rules and kinds of taint that it spells out in rows of extension points.
    fn own_names(&self) -> FxHashSet<&str> {
        let mut names = FxHashSet::default();
        let is_named = |id: &&RelationId| matches!(&*self.program.relation(**id).columns[0].name, "kind" | "rule");
        for &point in self.points.iter().filter(is_named) {
            let rules = self.program.strata.iter().flat_map(|stratum| &stratum.rules);
            let heads = rules.filter(|rule| rule.head == plan::Table::Declared(point));
            names.extend(heads.filter_map(|rule| string(&rule.row[0])));
            for fact in &self.program.relation(point).facts {
                names.extend(if let Constant::Symbol(name) = &fact[0] { Some(name.as_str()) } else { None });
            }
        }
        names
    }

    /// Warns of each string that is given to `match` and is not a regular expression.
    pub(super) fn invalid_patterns(&self) -> Vec<Diagnostic> {
        let warnings = self.steps().into_iter().filter_map(|(rule, step, _)| {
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

    /// Every step, within aggregates too, with the place of its rule and the steps that follow it.
    fn steps(&self) -> Vec<(Span, &Step, &[Step])> {
        let rules = self.program.strata.iter().flat_map(|stratum| &stratum.rules);
        let mut pending: Vec<_> = rules.map(|rule| (rule.span, &rule.steps)).collect();
        let mut found = Vec::new();
        while let Some((rule, steps)) = pending.pop() {
            for (index, step) in steps.iter().enumerate() {
                found.push((rule, step, &steps[index + 1..]));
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

/// The relation, column and text of each string that `step` looks up, or that a `later` step tests its rows for.
fn string_keys<'plan>(step: &'plan Step, later: &'plan [Step]) -> Vec<(RelationId, usize, &'plan str)> {
    let required = |variable| {
        later.iter().find_map(|step| match step {
            Step::Test { test: Test::Equal, operands: [left, right], negated: false } => {
                string(right).filter(|_| left.variable() == Some(variable))
            }
            _ => None,
        })
    };
    let (relation, key): (_, Vec<_>) = match step {
        Step::Join { table: plan::Table::Declared(relation), columns } => {
            let key = columns.iter().map(|access| match access {
                Access::Key(key) => string(key),
                Access::Bind(variable) => required(*variable),
                Access::Ignore => None,
            });
            (*relation, key.collect())
        }
        Step::Exists { relation, key, .. } => (*relation, key.iter().map(|key| string(key.as_ref()?)).collect()),
        _ => return Vec::new(),
    };
    key.into_iter().enumerate().filter_map(|(column, text)| Some((relation, column, text?))).collect()
}
