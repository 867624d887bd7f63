//! The goal of `why`, which may be about a relation of any program, and the rows that match it.

use hornbeam_datalog::{GoalTerm, Relation};
use hornbeam_runtime::{Table, Value};
use rustc_hash::FxHashMap;

use crate::Error;
use crate::relation::{check_terms, first_occurrence, parse_terms};
use crate::rule_file::columns_of;

pub struct Question {
    pub text: String,
    pub relation: String,
    /// Nothing if only the relation is named.
    terms: Option<Vec<GoalTerm>>,
}

impl Question {
    pub fn parse(text: &str) -> Result<Question, Error> {
        let (relation, terms) = match text.contains('(') {
            true => parse_terms(text).map(|(relation, terms)| (relation, Some(terms)))?,
            false => (text.trim().to_owned(), None),
        };
        Ok(Question { text: text.to_owned(), relation, terms })
    }

    pub fn check(&self, relation: &Relation) -> Result<(), Error> {
        let Some(terms) = &self.terms else { return Ok(()) };
        let are_alike = |one: usize, other: usize| relation.columns[one].primitive == relation.columns[other].primitive;
        check_terms(&self.text, &relation.name, terms, &columns_of(relation), are_alike)
    }

    /// The rows that miss the fewest terms, and how many those are. Rows that meet no constant are left out.
    /// `spell` gives a value in a column as `query` prints it.
    pub fn nearest<'t>(&self, table: &'t Table, spell: impl Fn(usize, Value) -> String) -> (usize, Vec<&'t [Value]>) {
        let terms = self.terms.as_deref().unwrap_or_default();
        let constants = terms.iter().filter(|term| matches!(term, GoalTerm::Number(_) | GoalTerm::Symbol(_))).count();
        let mut known = FxHashMap::default();
        let mut misses = |row: &[Value]| {
            let missed = terms.iter().enumerate().filter(|&(index, term)| match term {
                GoalTerm::Wildcard => false,
                GoalTerm::Variable(_) => row[index] != row[first_occurrence(terms, index)],
                GoalTerm::Number(number) => row[index] as i32 != *number,
                GoalTerm::Symbol(text) => {
                    *known.entry((index, row[index])).or_insert_with(|| spell(index, row[index]) != *text)
                }
            });
            missed.count()
        };
        let (mut fewest, mut rows) = (constants.saturating_sub(1), Vec::new());
        for row in table.rows() {
            let missed = misses(row);
            if missed < fewest {
                (fewest, rows) = (missed, Vec::new());
            }
            rows.extend((missed == fewest).then_some(row));
        }
        (fewest, rows)
    }
}
