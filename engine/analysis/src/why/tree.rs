//! Grows a derivation from its root.

use hornbeam_dataflow::{Prover, Reason, compare_rows};
use hornbeam_datalog::plan::Test;
use hornbeam_datalog::{Column, Condition, Primitive, RelationId, Sources, Span};
use hornbeam_runtime::Value;
use rustc_hash::FxHashMap;

use super::goal::Question;
use super::names::Names;
use super::{Basis, Claim, Derivation, Extent};
use crate::rule_file::Values;
use crate::{Error, Limits, Place, Relation};

pub struct Explainer<'a> {
    pub sources: &'a Sources,
    pub prover: Prover<'a>,
    pub values: Values<'a>,
    /// Present if there is a project.
    pub names: Option<Names<'a>>,
    pub limits: Limits,
}

impl Explainer<'_> {
    pub fn explain(mut self, relation: RelationId, question: &Question, extent: Extent) -> Result<Derivation, Error> {
        let (matches, rows) = self.matching_rows(relation, question, extent.rows)?;
        let roots = rows.into_iter().map(|row| Condition::Row { relation, terms: row.into_iter().map(Some).collect() });
        let mut pending = Vec::from_iter(roots.rev().map(|condition| (0, condition)));
        let (mut claims, mut derived) = (Vec::new(), FxHashMap::default());
        while let Some((depth, condition)) = pending.pop() {
            let text = self.condition(&condition);
            let Condition::Row { relation, terms } = condition else {
                claims.push(Claim { depth, text, basis: Basis::Checked });
                continue;
            };
            let tuple = (relation, Vec::from_iter(terms.into_iter().flatten()));
            let basis = match derived.get(&tuple) {
                Some(&earlier) => Basis::Repeated(earlier),
                None => match self.prover.reason(relation, &tuple.1).map_err(|it| it.under(self.limits.allowance()))? {
                    Reason::Fact(span) => Basis::Stated(self.place(span)),
                    Reason::Supplied => self.origin(relation, &tuple.1),
                    Reason::Rule(..) if depth >= extent.depth => Basis::TooDeep,
                    Reason::Rule(span, premises) => {
                        derived.insert(tuple, claims.len());
                        pending.extend(premises.into_iter().rev().map(|premise| (depth + 1, premise)));
                        Basis::Rule(self.place(span))
                    }
                },
            };
            claims.push(Claim { depth, text, basis });
        }
        Ok(Derivation { matches, claims })
    }

    /// How many rows match, and the first `most` of them.
    fn matching_rows(
        &mut self,
        relation: RelationId,
        question: &Question,
        most: usize,
    ) -> Result<(usize, Vec<Vec<Value>>), Error> {
        let Values { program, interner, .. } = self.values;
        let (columns, table) = (&program.relation(relation).columns, self.prover.table(relation));
        let (missed, mut rows) = question.nearest(table, |column, value| self.values.text(&columns[column], value));
        rows.sort_unstable_by(|left, right| compare_rows(program, interner, columns, left, right));
        if missed == 0 && !rows.is_empty() {
            return Ok((rows.len(), rows.into_iter().take(most).map(<[Value]>::to_vec).collect()));
        }
        let (size, nearest) = (table.len(), rows.first().map(|row| Vec::from_iter(row.iter().copied().map(Some))));
        let nearest = nearest.map(|terms| self.atom(relation, &terms));
        Err(Error::DoesNotHold { goal: question.text.clone(), rows: size, nearest })
    }

    /// The rows in a user's input files come from no code, whatever their columns are called.
    fn origin(&mut self, relation: RelationId, row: &[Value]) -> Basis {
        let built_in = self.names.as_mut().zip(Relation::all().get(relation.0));
        let origin = built_in.and_then(|(names, relation)| names.origin(&relation.declared.columns, row));
        origin.map_or(Basis::Given, |(place, code)| Basis::Code(place, code))
    }

    fn place(&self, span: Span) -> Place {
        Place { file: self.sources.name(span.file).to_owned(), line: self.sources.line(span) as u32 }
    }

    fn condition(&mut self, condition: &Condition<Value>) -> String {
        match *condition {
            Condition::Row { relation, ref terms } => self.atom(relation, terms),
            Condition::NoRow { relation, ref terms } => format!("!{}", self.atom(relation, terms)),
            Condition::Test { test, terms, negated, primitive } => {
                let ([left, right], not) =
                    (terms.map(|term| self.scalar(primitive, term)), if negated { "!" } else { "" });
                match test {
                    Test::Equal => format!("{left} {not}= {right}"),
                    Test::NumberLess | Test::SymbolLess => {
                        format!("{left} {} {right}", if negated { ">=" } else { "<" })
                    }
                    Test::Contains => format!("{not}contains({left}, {right})"),
                    Test::Matches => format!("{not}match({left}, {right})"),
                }
            }
            Condition::Aggregate { span, result, primitive } => {
                let written = self.sources.text(span.file)[span.start..span.end].split_whitespace();
                format!("{} = {}", self.scalar(primitive, result), Vec::from_iter(written).join(" "))
            }
        }
    }

    fn atom(&mut self, relation: RelationId, terms: &[Option<Value>]) -> String {
        let relation = self.values.program.relation(relation);
        let terms = relation.columns.iter().zip(terms);
        let terms = terms.map(|(column, term)| term.map_or("_".to_owned(), |value| self.value(column, value)));
        format!("{}({})", relation.name, Vec::from_iter(terms).join(", "))
    }

    fn value(&mut self, column: &Column, value: Value) -> String {
        match column.primitive {
            Primitive::Entity => self.names.as_mut().expect("entities come from a project").show(value),
            Primitive::Record => {
                let Some(values) = self.values.interner.unpack(value) else { return "nil".to_owned() };
                let fields = self.values.program.fields(&column.type_name).iter().zip(values);
                format!("[{}]", Vec::from_iter(fields.map(|(field, &value)| self.value(field, value))).join(", "))
            }
            primitive => self.scalar(primitive, value),
        }
    }

    fn scalar(&self, primitive: Primitive, value: Value) -> String {
        match primitive {
            Primitive::Symbol => format!("{:?}", self.values.interner.text(value)),
            _ => (value as i32).to_string(),
        }
    }
}
