//! A magic-set rewrite: derives only the part of a recursive relation that its users ask for with constants.
//!
//! What is demanded follows from those constants and from earlier strata alone, so the program stays stratified.

use crate::clause::{Atom, Clause, Literal, Variables, atoms, variables_of};
use crate::{Program, Relation, RelationId};

impl Program {
    /// A program that has the same rows in `wanted`, if this one asks for the rewrite and it applies. Relations keep
    /// their numbers, and new ones follow them.
    pub fn on_demand(&self, wanted: &[RelationId]) -> Option<Program> {
        let demand = self.asks_for_demand.then(|| Demand::new(self, wanted))?;
        let mut relations = self.relations.clone();
        let mut guards = vec![None; relations.len()];
        for (index, columns) in demand.columns.iter().enumerate().filter(|(_, columns)| !columns.is_empty()) {
            let relation = &self.relations[index];
            guards[index] = Some(RelationId(relations.len()));
            relations.push(Relation {
                name: format!("demand for {}", relation.name),
                columns: columns.iter().map(|&column| relation.columns[column].clone()).collect(),
                facts: Vec::new(),
                fact_spans: Vec::new(),
                input: false,
                ..relation.clone()
            });
        }
        if relations.len() == self.relations.len() {
            return None;
        }
        let guard = |atom: &Atom| {
            let terms = demand.columns[atom.relation.0].iter().map(|&column| atom.terms[column].clone()).collect();
            guards[atom.relation.0].map(|relation| Atom { relation, terms, span: atom.span })
        };
        let mut clauses = Vec::new();
        for clause in &self.clauses {
            let own = guard(&clause.head).map(Literal::Atom);
            for (atom, _) in atoms(&clause.body) {
                let Some(head) = guard(atom) else { continue };
                let mut body = Vec::new();
                if demand.is_recursive(clause, atom) {
                    body.extend(own.iter().cloned().chain(demand.passed_on(clause).0.into_iter().cloned()));
                }
                clauses.push(Clause { head, body, order: None, subsumes: false, ..clause.clone() });
            }
            let order = clause.order.clone().filter(|_| own.is_none());
            clauses.push(Clause {
                body: own.into_iter().chain(clause.body.clone()).collect(),
                order,
                ..clause.clone()
            });
        }
        let mut program = Program { relations, strata: Vec::new(), asks_for_demand: false, ..self.clone() };
        super::plan(&mut program, clauses, |_| false).ok().map(|()| program)
    }
}

struct Demand {
    /// For each relation, the columns that are known wherever it is used.
    columns: Vec<Vec<usize>>,
    strata: Vec<Option<usize>>,
}

impl Demand {
    fn new(program: &Program, wanted: &[RelationId]) -> Self {
        let count = program.relations.len();
        let mut demand = Self { columns: vec![Vec::new(); count], strata: vec![None; count] };
        for (number, stratum) in program.strata.iter().enumerate() {
            for relation in &stratum.relations {
                demand.strata[relation.0] = Some(number);
                // Which rows are replaced depends on all that are derived.
                if stratum.recursive && stratum.merges.is_empty() && !wanted.contains(relation) {
                    demand.columns[relation.0] = (0..program.relation(*relation).columns.len()).collect();
                }
            }
        }
        loop {
            let before = demand.columns.clone();
            for clause in &program.clauses {
                let passed = demand.passed_on(clause).1;
                for (atom, _) in atoms(&clause.body) {
                    let known = if demand.is_recursive(clause, atom) { &passed } else { &Variables::new() };
                    let is_known = |column: &usize| atom.terms[*column].as_ref().is_some_and(|it| it.is_known(known));
                    demand.columns[atom.relation.0].retain(is_known);
                }
            }
            if demand.columns == before {
                return demand;
            }
        }
    }

    fn is_recursive(&self, clause: &Clause, atom: &Atom) -> bool {
        self.strata[atom.relation.0] == self.strata[clause.head.relation.0]
    }

    /// The atoms of earlier strata that the demand for the head leads to, and the variables that are then known.
    fn passed_on<'a>(&self, clause: &'a Clause) -> (Vec<&'a Literal>, Variables) {
        let demanded = self.columns[clause.head.relation.0].iter().flat_map(|&column| &clause.head.terms[column]);
        let mut known = variables_of(demanded);
        let is_earlier =
            |literal: &&Literal| matches!(literal, Literal::Atom(atom) if !self.is_recursive(clause, atom));
        let (mut pending, mut reached) = (Vec::from_iter(clause.body.iter().filter(is_earlier)), Vec::new());
        while let Some(next) = pending.iter().position(|literal| !literal.variables().is_disjoint(&known)) {
            known.extend(pending[next].variables());
            reached.push(pending.remove(next));
        }
        (reached, known)
    }
}
