//! Chooses the columns that a stratum holds as sets.
//!
//! A rule *carries* a column if it hands its value to the head unread, as points-to does with an object. Where that
//! goes round in a cycle, the column is kept as words of bits, and the rule moves a whole word in one step.

use crate::plan::{Access, Operand, Rule, Step, Stratum, Table, Variable};

type Column = (Table, usize);

/// At most one column of each table.
pub struct Sets(Vec<Column>);

impl Sets {
    /// `has_room` says whether a table may get one more column.
    pub fn of(stratum: &Stratum, has_room: impl Fn(Table) -> bool) -> Sets {
        let carried = stratum.rules.iter().flat_map(|rule| carried_columns(stratum, rule));
        let carried = Vec::from_iter(carried.filter(|(from, to)| has_room(from.0) && has_room(to.0)));
        let mut columns = Vec::from_iter(carried.iter().map(|&(from, _)| from));
        columns.sort_by_key(|&(_, column)| std::cmp::Reverse(column));
        let mut sets = Sets(Vec::new());
        for column in columns {
            if sets.column(column.0).is_none() && comes_round(column, &carried) {
                sets.0.push(column);
            }
        }
        sets
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn column(&self, table: Table) -> Option<usize> {
        self.0.iter().find(|set| set.0 == table).map(|set| set.1)
    }

    /// The set column of the join at `place`, if it can read words. It needs rows if it joins on that column.
    pub fn read_by(&self, stratum: &Stratum, rule: &Rule, place: usize) -> Option<usize> {
        let Step::Join { table, columns } = &rule.steps[place] else { return None };
        let column = self.column(*table)?;
        let is_joined_on = |variable| growing_joins(stratum, rule).any(|step| step.reads().contains(variable));
        match &columns[column] {
            Access::Key(_) => None,
            Access::Bind(variable) if is_joined_on(variable) => None,
            _ => Some(column),
        }
    }
}

fn growing_joins<'a>(stratum: &Stratum, rule: &'a Rule) -> impl Iterator<Item = &'a Step> {
    rule.steps.iter().filter(|step| matches!(step, Step::Join { table, .. } if stratum.derives(*table)))
}

/// The one place in the head that has `variable`, if no step reads it.
fn carried_to(rule: &Rule, variable: Variable) -> Option<usize> {
    let places = Vec::from_iter((0..rule.row.len()).filter(|&place| rule.row[place] == Operand::Variable(variable)));
    let is_read = rule.steps.iter().any(|step| step.reads().contains(&variable));
    (places.len() == 1 && !is_read).then(|| places[0])
}

fn carried_columns(stratum: &Stratum, rule: &Rule) -> Vec<(Column, Column)> {
    let mut carried = Vec::new();
    for step in growing_joins(stratum, rule) {
        let Step::Join { table, columns } = step else { continue };
        for (column, access) in columns.iter().enumerate() {
            if let Access::Bind(variable) = access {
                carried.extend(carried_to(rule, *variable).map(|place| ((*table, column), (rule.head, place))));
            }
        }
    }
    carried
}

fn comes_round(start: Column, carried: &[(Column, Column)]) -> bool {
    let (mut reached, mut pending) = (Vec::new(), vec![start]);
    while let Some(column) = pending.pop() {
        for &(_, to) in carried.iter().filter(|(from, _)| *from == column) {
            if !reached.contains(&to) {
                reached.push(to);
                pending.push(to);
            }
        }
    }
    reached.contains(&start)
}
