//! Chooses the order in which the literals of a body are evaluated.
//!
//! A recursive atom goes first, so that each round starts from new rows only. After each join comes everything that
//! can filter; the next join is one that shares a variable with those before it. Ties keep the author's order.

use crate::clause::{Atom, Clause, Literal, Term, Variables, variables_of};
use crate::plan::{Access, Functor, Operand, Step, Table, Test, Variable};
use crate::{Diagnostic, Primitive, RelationId};

pub fn order(clause: &Clause, stratum: &[RelationId], warnings: &mut Vec<Diagnostic>) -> Vec<Step> {
    let mut variables = clause.variables.len();
    let body = Body {
        clause,
        stratum,
        variables: &mut variables,
        warnings,
        pending: clause.body.iter().enumerate().collect(),
        bound: Variables::new(),
        results: clause.head.variables(),
        counts_bindings: false,
        scanned: None,
        steps: Vec::new(),
    };
    body.order(clause.order.as_deref())
}

struct Body<'a> {
    clause: &'a Clause,
    stratum: &'a [RelationId],
    /// How many variables there are, with those made here.
    variables: &'a mut usize,
    warnings: &'a mut Vec<Diagnostic>,
    /// The literals not yet placed, with their positions as written.
    pending: Vec<(usize, &'a Literal)>,
    bound: Variables,
    /// The variables that are read after the last step.
    results: Variables,
    /// In an aggregate, every matching row counts, whether or not its values are used.
    counts_bindings: bool,
    /// The position of the atom that was joined first.
    scanned: Option<usize>,
    steps: Vec<Step>,
}

impl<'a> Body<'a> {
    fn order(mut self, given: Option<&[usize]>) -> Vec<Step> {
        match given {
            Some(given) => self.follow(given),
            None => self.start_from_recursion(),
        }
        loop {
            self.place_filters();
            let Some(next) = self.connected_atom().or_else(|| self.last_resort()) else { return self.steps };
            self.place(next);
        }
    }

    fn atoms(&self) -> impl Iterator<Item = (usize, &'a Atom)> {
        self.pending.iter().filter_map(|&(position, literal)| match literal {
            Literal::Atom(atom) => Some((position, atom)),
            _ => None,
        })
    }

    fn is_recursive(&self, atom: &Atom) -> bool {
        self.stratum.contains(&atom.relation)
    }

    fn follow(&mut self, given: &[usize]) {
        let atoms: Vec<_> = self.atoms().collect();
        let mut ordered: Vec<_> = given.iter().map(|&index| atoms[index]).collect();
        // The first join is the same from either side.
        if ordered.len() > 1 && !self.is_recursive(ordered[0].1) && self.is_recursive(ordered[1].1) {
            ordered.swap(0, 1);
        }
        for (position, _) in ordered {
            while let Some(filter) = self.next_filter(false).filter(|_| self.scanned.is_some()) {
                self.place(filter);
            }
            self.place(position);
        }
    }

    /// In a chain of a complete atom and two recursive ones, the middle one and then the complete one. Joining the two
    /// recursive ones first would pair all their rows, of which the complete one may keep few.
    fn start_of_chain(&self) -> Option<[usize; 2]> {
        let (recursive, complete): (Vec<_>, Vec<_>) = self.atoms().partition(|(_, atom)| self.is_recursive(atom));
        let (&[first, second], &[end]) = (&recursive[..], &complete[..]) else { return None };
        let meet = |left: &Atom, right: &Atom| !left.variables().is_disjoint(&right.variables());
        let middle = if meet(first.1, end.1) { first } else { second };
        let is_chain = meet(first.1, second.1) && meet(first.1, end.1) != meet(second.1, end.1);
        // Over entities a recursive atom is often the narrow one, so there the author's order stands.
        let has_entities = self.clause.variables.iter().any(|variable| variable.primitive == Some(Primitive::Entity));
        (is_chain && !has_entities && self.pending.len() == 3).then_some([middle.0, end.0])
    }

    fn start_from_recursion(&mut self) {
        if let Some(start) = self.start_of_chain() {
            return start.into_iter().for_each(|position| self.place(position));
        }
        let Some((first, _)) = self.atoms().find(|(_, atom)| self.is_recursive(atom)) else { return };
        self.place(first);
        // A filter between two recursive atoms costs an intermediate relation, so it goes there only if written there.
        if let Some(second) = self.connected_atom()
            && self.atoms().any(|(position, atom)| position == second && self.is_recursive(atom))
            && self.next_filter(true).is_none_or(|filter| filter > second)
        {
            self.place(second);
        }
    }

    fn place_filters(&mut self) {
        while let Some(filter) = self.next_filter(true) {
            self.place(filter);
        }
    }

    /// The first literal that can be evaluated now and does not multiply the bindings.
    fn next_filter(&self, with_atoms: bool) -> Option<usize> {
        let wanted = self.wanted_by_filters();
        let is_filter = |position, literal: &Literal| match literal {
            Literal::Atom(atom) => with_atoms && !self.is_recursive(atom) && self.only_tests(position, atom),
            Literal::Range { .. } => false,
            Literal::Apply { result, .. } if !result.is_known(&self.bound) => {
                !variables_of([result]).is_disjoint(&wanted)
            }
            // It may be costly, so it waits for the atoms that the author put before it.
            Literal::Aggregate(_) => self.connected_atom().is_none_or(|atom| atom > position),
            _ => true,
        };
        let mut ready = self.pending.iter().filter(|(_, literal)| literal.is_ready(&self.bound));
        ready.find(|&&(position, literal)| is_filter(position, literal)).map(|&(position, _)| position)
    }

    /// The variables that some pending literal needs. A value that only the head needs is computed last, for the
    /// bindings that survive.
    fn wanted_by_filters(&self) -> Variables {
        let mut wanted = Variables::new();
        let mut computed = Variables::new();
        for (_, literal) in &self.pending {
            match literal {
                Literal::Apply { result, .. } if !result.is_known(&self.bound) => {
                    wanted.extend(variables_of([result]).into_iter().filter(|&result| !computed.insert(result)));
                }
                _ => wanted.extend(literal.variables()),
            }
        }
        loop {
            let before = wanted.len();
            for (_, literal) in &self.pending {
                if let Literal::Apply { result, terms, .. } = literal
                    && !variables_of([result]).is_disjoint(&wanted)
                {
                    wanted.extend(variables_of(terms));
                }
            }
            if wanted.len() == before {
                return wanted;
            }
        }
    }

    /// Whether the atom would bind nothing that is used.
    fn only_tests(&self, position: usize, atom: &Atom) -> bool {
        let others = self.pending.iter().filter(|(other, _)| *other != position);
        let mut used: Variables = others.flat_map(|(_, literal)| literal.variables()).collect();
        used.extend(&self.results);
        atom.terms.iter().all(|term| match term.as_ref().map(|term| &term.operand) {
            Some(Operand::Variable(variable)) if !self.bound.contains(variable) => {
                !self.counts_bindings && used.insert(*variable)
            }
            Some(_) => true,
            None => !self.counts_bindings,
        })
    }

    fn connected_atom(&self) -> Option<usize> {
        let start = self.scanned.unwrap_or(0);
        let looks_back = self.atoms().any(|(position, _)| position < start);
        let is_entity = |variable: &Variable| self.clause.variables[variable.0].primitive == Some(Primitive::Entity);
        let ranked = self.atoms().filter_map(|(position, atom)| {
            let key = &atom.variables() & &self.bound;
            // Atoms written before the first one are walked backwards, which the author's order does not vouch for.
            // There an entity is a safer key than a kind or a name, which many rows share.
            let weak = looks_back && !key.iter().any(is_entity);
            (!key.is_empty()).then_some((weak, position > start, position.abs_diff(start), position))
        });
        ranked.min().map(|(.., position)| position)
    }

    /// With nothing connected: the first atom or range as written, and at the end what only the head needs.
    fn last_resort(&mut self) -> Option<usize> {
        let mut ready = self.pending.iter().filter(|(_, literal)| literal.is_ready(&self.bound));
        let wanted = self.wanted_by_filters();
        let generator = ready.clone().find(|(_, literal)| match literal {
            Literal::Range { result, .. } => !variables_of([result]).is_disjoint(&wanted),
            other => matches!(other, Literal::Atom(_)),
        });
        let &(position, literal) = generator.or_else(|| ready.next())?;
        if let Literal::Atom(atom) = literal
            && self.scanned.is_some()
            && !self.only_tests(position, atom)
        {
            let warning =
                Diagnostic::warning(atom.span, "cross product: this atom shares no variable with those before it")
                    .with_help("every row is paired with every binding so far; a `.plan` says that this is meant");
            self.warnings.push(warning);
        }
        Some(position)
    }

    fn place(&mut self, position: usize) {
        let Some(index) = self.pending.iter().position(|pending| pending.0 == position) else { return };
        let literal = self.pending[index].1;
        let operands = |terms: &[Term]| terms.iter().map(|term| term.operand.clone()).collect();
        let mut tests = Vec::new();
        let step = match literal {
            Literal::Atom(atom) if !self.is_recursive(atom) && self.only_tests(position, atom) => {
                self.exists(atom, false)
            }
            Literal::Atom(atom) => self.join(position, atom, &mut tests),
            Literal::Negated(atom) => self.exists(atom, true),
            Literal::Test { test, terms, negated } => match terms.iter().position(|term| !term.is_known(&self.bound)) {
                Some(unknown) => self.copy(&terms[1 - unknown], &terms[unknown], &mut tests),
                None => Step::Test { test: *test, operands: terms.clone().map(|term| term.operand), negated: *negated },
            },
            Literal::Apply { result, functor: Functor::Construct(constructor), terms }
                if result.is_known(&self.bound) =>
            {
                let parts = terms.iter().map(|term| self.bind(term, &mut tests)).collect();
                Step::Destructure { constructor: *constructor, value: result.operand.clone(), parts }
            }
            Literal::Apply { result, functor: Functor::Identity, terms } if result.is_known(&self.bound) => {
                self.copy(result, &terms[0], &mut tests)
            }
            Literal::Apply { result, functor, terms } => {
                Step::Compute { result: self.bind(result, &mut tests), functor: *functor, operands: operands(terms) }
            }
            Literal::Range { result, terms } => {
                Step::Range { result: self.bind(result, &mut tests), operands: operands(terms) }
            }
            Literal::Aggregate(aggregate) => {
                let body = Body {
                    variables: self.variables,
                    warnings: self.warnings,
                    pending: aggregate.body.iter().enumerate().collect(),
                    bound: aggregate.group.clone(),
                    results: variables_of([&aggregate.target]),
                    counts_bindings: true,
                    scanned: None,
                    steps: Vec::new(),
                    ..*self
                };
                Step::Aggregate {
                    steps: body.order(None),
                    result: self.bind(&aggregate.result, &mut tests),
                    fold: aggregate.fold,
                    target: aggregate.target.operand.clone(),
                    group: aggregate.group.iter().copied().collect(),
                }
            }
        };
        self.pending.remove(index);
        self.steps.push(step);
        self.steps.extend(tests);
    }

    /// The variable that receives the value of `term`. If the term is known, that is a new one, tested against it.
    fn bind(&mut self, term: &Term, tests: &mut Vec<Step>) -> Variable {
        if let Some(variable) = term.operand.variable().filter(|&variable| self.bound.insert(variable)) {
            return variable;
        }
        let fresh = Variable(*self.variables);
        *self.variables += 1;
        let operands = [Operand::Variable(fresh), term.operand.clone()];
        tests.push(Step::Test { test: Test::Equal, operands, negated: false });
        fresh
    }

    fn copy(&mut self, from: &Term, to: &Term, tests: &mut Vec<Step>) -> Step {
        Step::Compute { result: self.bind(to, tests), functor: Functor::Identity, operands: vec![from.operand.clone()] }
    }

    fn exists(&self, atom: &Atom, negated: bool) -> Step {
        let known =
            |term: &Option<Term>| Some(term.as_ref().filter(|term| term.is_known(&self.bound))?.operand.clone());
        Step::Exists { relation: atom.relation, key: atom.terms.iter().map(known).collect(), negated }
    }

    fn join(&mut self, position: usize, atom: &Atom, tests: &mut Vec<Step>) -> Step {
        let before = self.bound.clone();
        // The first atom of a rule is read once, so testing its constants is cheaper than an index on them.
        let repeats = self.counts_bindings || self.steps.iter().any(|step| matches!(step, Step::Range { .. }));
        let scans = self.scanned.is_none() && !repeats;
        self.scanned.get_or_insert(position);
        let columns = atom.terms.iter().map(|term| match term {
            None => Access::Ignore,
            Some(term) if term.is_known(&before) && !scans => Access::Key(term.operand.clone()),
            Some(term) => Access::Bind(self.bind(term, tests)),
        });
        Step::Join { table: Table::Declared(atom.relation), columns: columns.collect() }
    }
}
