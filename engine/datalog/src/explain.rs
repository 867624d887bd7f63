//! Shows a plan as text, for rule authors to see the order of joins.

use crate::plan::{Access, Constant, Merge, Operand, Rule, Step, Table, Variable};
use crate::{Program, RelationId};

impl Program {
    /// The rule with its steps in order. A key that is looked up is marked with `=`.
    pub fn explain(&self, rule: &Rule) -> String {
        format!("{}({}) :- {}.", self.table_name(rule.head), operands(&rule.row), self.explain_steps(&rule.steps))
    }

    pub fn explain_merge(&self, relation: RelationId, merge: &Merge) -> String {
        let name = self.relation(relation).unique_name();
        match merge {
            Merge::Lattices(lattices) => format!("{name} joins {lattices:?}."),
            Merge::Subsumption { key, tests } => {
                let tests = list(tests, |test| format!("{{ {} }}", self.explain_steps(&test.plan.rules[0].steps)));
                format!("{name} by {key:?} is subsumed if {tests}.")
            }
        }
    }

    fn table_name(&self, table: Table) -> String {
        match table {
            Table::Declared(relation) => self.relation(relation).unique_name(),
            Table::Intermediate(index) => format!("part{index}"),
        }
    }

    fn explain_steps(&self, steps: &[Step]) -> String {
        list(steps, |step| match step {
            Step::Join { table, columns } => {
                let columns = list(columns, |access| match access {
                    Access::Key(value) => format!("={}", operand(value)),
                    Access::Bind(bound) => variable(bound),
                    Access::Ignore => "_".to_owned(),
                });
                format!("{}({columns})", self.table_name(*table))
            }
            Step::Exists { relation, key, negated } => {
                let key =
                    list(key, |value| value.as_ref().map_or("_".to_owned(), |value| format!("={}", operand(value))));
                format!("{} {}({key})", if *negated { "no" } else { "some" }, self.relation(*relation).unique_name())
            }
            Step::Test { test, operands: tested, negated } => {
                format!("{}{test:?}({})", if *negated { "not " } else { "" }, operands(tested))
            }
            Step::Compute { result, functor, operands: given } => {
                format!("{} = {functor:?}({})", variable(result), operands(given))
            }
            Step::Destructure { constructor, value, parts } => {
                format!("{constructor:?}({}) = {}", list(parts, variable), operand(value))
            }
            Step::Range { result, operands: given } => format!("{} = Range({})", variable(result), operands(given)),
            Step::Aggregate { result, fold, target, steps, .. } => {
                format!("{} = {fold:?} {} : {{ {} }}", variable(result), operand(target), self.explain_steps(steps))
            }
        })
    }
}

fn list<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(", ")
}

fn variable(variable: &Variable) -> String {
    format!("v{}", variable.0)
}

fn operand(operand: &Operand) -> String {
    match operand {
        Operand::Variable(bound) => variable(bound),
        Operand::Constant(Constant::Number(number)) => number.to_string(),
        Operand::Constant(Constant::Symbol(text)) => format!("{text:?}"),
        Operand::Constant(Constant::Nil) => "nil".to_owned(),
    }
}

fn operands(operands: &[Operand]) -> String {
    list(operands, operand)
}
