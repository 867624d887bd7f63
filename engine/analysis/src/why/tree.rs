//! Grows a derivation from its root, across the programs that read each other's rows.

use hornbeam_dataflow::{Reason, compare_rows};
use hornbeam_datalog::plan::Test;
use hornbeam_datalog::{Column, Condition, Primitive, RelationId, Span};
use hornbeam_runtime::{Interner, Value};
use rustc_hash::FxHashMap;

use super::goal::Question;
use super::names::Names;
use super::{Basis, Claim, Derivation, Extent, Layer};
use crate::rule_file::Values;
use crate::{Error, Limits, Place};

pub struct Explainer<'a> {
    /// With a project, the first is the built-in rules.
    pub layers: Vec<Layer<'a>>,
    pub interner: &'a Interner,
    pub names: Option<Names<'a>>,
    pub limits: Limits,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Tuple {
    layer: usize,
    relation: RelationId,
    row: Vec<Value>,
}

impl Explainer<'_> {
    pub fn explain(
        mut self,
        layer: usize,
        relation: RelationId,
        question: &Question,
        extent: Extent,
    ) -> Result<Derivation, Error> {
        let (matches, rows) = self.matching_rows(layer, relation, question, extent.rows)?;
        let roots = rows.into_iter().map(|row| Condition::Row { relation, terms: row.into_iter().map(Some).collect() });
        let mut pending = Vec::from_iter(roots.rev().map(|condition| (0, layer, condition)));
        let (mut claims, mut derived) = (Vec::new(), FxHashMap::default());
        while let Some((depth, layer, condition)) = pending.pop() {
            let text = self.condition(layer, &condition);
            let Condition::Row { relation, terms } = condition else {
                claims.push(Claim { depth, text, basis: Basis::Checked });
                continue;
            };
            let (layer, relation) = self.layers[layer].reads[relation.0].map_or((layer, relation), |read| (0, read));
            let tuple = Tuple { layer, relation, row: terms.into_iter().flatten().collect() };
            let basis = match derived.get(&tuple) {
                Some(&earlier) => Basis::Repeated(earlier),
                None => match self.reason(&tuple)? {
                    (layer, Reason::Fact(span)) => Basis::Stated(self.place(layer, span)),
                    (_, Reason::Supplied) => self.origin(&tuple),
                    (_, Reason::Rule(..)) if depth >= extent.depth => Basis::TooDeep,
                    (layer, Reason::Rule(span, premises)) => {
                        derived.insert(tuple, claims.len());
                        pending.extend(premises.into_iter().rev().map(|premise| (depth + 1, layer, premise)));
                        Basis::Rule(self.place(layer, span))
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
        layer: usize,
        relation: RelationId,
        question: &Question,
        most: usize,
    ) -> Result<(usize, Vec<Vec<Value>>), Error> {
        let Layer { program, prover, .. } = &self.layers[layer];
        let (columns, table) = (&program.relation(relation).columns, prover.table(relation));
        let values = Values { program, interner: self.interner, results: self.names.as_ref().map(|it| it.results) };
        let (missed, mut rows) = question.nearest(table, |column, value| {
            let mut text = String::new();
            values.spell(&columns[column], value, &mut text);
            text
        });
        rows.sort_unstable_by(|left, right| compare_rows(program, self.interner, columns, left, right));
        if missed == 0 && !rows.is_empty() {
            return Ok((rows.len(), rows.into_iter().take(most).map(<[Value]>::to_vec).collect()));
        }
        let (size, nearest) = (table.len(), rows.first().map(|row| Vec::from_iter(row.iter().copied().map(Some))));
        let nearest = nearest.map(|terms| self.atom(layer, relation, &terms));
        Err(Error::DoesNotHold { goal: question.text.clone(), rows: size, nearest })
    }

    /// The reason for a row, and the layer that it speaks of. A row that the built-in rules were given may come from
    /// the rules of a user's file.
    fn reason(&mut self, Tuple { layer, relation, row }: &Tuple) -> Result<(usize, Reason), Error> {
        let reason = self.layers[*layer].prover.reason(*relation, row).map_err(|stop| self.limits.error(stop))?;
        let feeder = |(index, other): (usize, &Layer)| {
            let (_, own) = other.feeds.filter(|(point, _)| point == relation)?;
            other.prover.table(own).rows().any(|other| other == row).then_some((index, own))
        };
        if (*layer, &reason) == (0, &Reason::Supplied)
            && let Some((layer, relation)) = self.layers.iter().enumerate().find_map(feeder)
        {
            return self.reason(&Tuple { layer, relation, row: row.clone() });
        }
        Ok((*layer, reason))
    }

    fn origin(&mut self, Tuple { layer, relation, row }: &Tuple) -> Basis {
        let columns = &self.layers[*layer].program.relation(*relation).columns;
        let origin = self.names.as_mut().filter(|_| *layer == 0).and_then(|names| names.origin(columns, row));
        origin.map_or(Basis::Given, |(place, code)| Basis::Code(place, code))
    }

    fn place(&self, layer: usize, span: Span) -> Place {
        let sources = self.layers[layer].sources;
        Place { file: sources.name(span.file).to_owned(), line: sources.line(span) as u32 }
    }

    fn condition(&mut self, layer: usize, condition: &Condition<Value>) -> String {
        match *condition {
            Condition::Row { relation, ref terms } => self.atom(layer, relation, terms),
            Condition::NoRow { relation, ref terms } => format!("!{}", self.atom(layer, relation, terms)),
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
                let written = self.layers[layer].sources.text(span.file)[span.start..span.end].split_whitespace();
                format!("{} = {}", self.scalar(primitive, result), Vec::from_iter(written).join(" "))
            }
        }
    }

    fn atom(&mut self, layer: usize, relation: RelationId, terms: &[Option<Value>]) -> String {
        let relation = self.layers[layer].program.relation(relation);
        let terms = relation.columns.iter().zip(terms);
        let terms = terms.map(|(column, term)| term.map_or("_".to_owned(), |value| self.value(layer, column, value)));
        format!("{}({})", relation.name, Vec::from_iter(terms).join(", "))
    }

    fn value(&mut self, layer: usize, column: &Column, value: Value) -> String {
        match column.primitive {
            Primitive::Entity => self.names.as_mut().expect("entities come from a project").show(value),
            Primitive::Record => {
                let Some(values) = self.interner.unpack(value) else { return "nil".to_owned() };
                let fields = self.layers[layer].program.fields(&column.type_name).iter().zip(values);
                format!(
                    "[{}]",
                    Vec::from_iter(fields.map(|(field, &value)| self.value(layer, field, value))).join(", ")
                )
            }
            primitive => self.scalar(primitive, value),
        }
    }

    fn scalar(&self, primitive: Primitive, value: Value) -> String {
        match primitive {
            Primitive::Symbol => format!("{:?}", self.interner.text(value)),
            _ => (value as i32).to_string(),
        }
    }
}
