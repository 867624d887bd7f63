//! Resolves names, and turns each rule into clauses whose variables are all bound and typed.

mod flatten;
mod grounding;
mod infer;
mod lattices;
mod names;
mod subsumption;
mod types;

use names::Names;
use rustc_hash::FxHashMap;
use types::{TypeId, Types};

use crate::clause::Clause;
use crate::components::{Expanded, Scope, declared_twice};
use crate::diagnostic::unless_errors;
use crate::plan::{Constant, Lattice, Operand};
use crate::syntax::tree;
use crate::{Diagnostic, Directive, DirectiveKind, Program, Relation, RelationId, Sources, Span};

/// The value of each `#define`, and where it stands.
type Defines = FxHashMap<String, (Constant, Span)>;

/// A program without its rules.
struct Declarations<'a> {
    program: Program,
    types: Types,
    names: Names<'a>,
    lattices: FxHashMap<TypeId, (Lattice, Span)>,
    defines: Defines,
    column_types: Vec<Vec<TypeId>>,
}

pub fn check_declarations(expanded: &Expanded, sources: &Sources) -> Result<Program, Vec<Diagnostic>> {
    Ok(Declarations::new(expanded, sources)?.program)
}

pub fn check(expanded: &Expanded, sources: &Sources) -> Result<(Program, Vec<Clause>), Vec<Diagnostic>> {
    let mut declarations = Declarations::new(expanded, sources)?;
    let (mut clauses, mut errors) = (Vec::new(), Vec::new());
    for (scope, head, rule) in &expanded.rules {
        declarations.program.warnings.extend(variables_used_once(rule, &declarations.defines));
        errors.extend(check_order(rule).err());
        for body in &rule.alternatives {
            let checked = match &rule.dominating {
                Some(dominating) => subsumption::clause(&declarations, scope, [head, dominating], body, rule),
                None => declarations.clause(scope, head, body, rule),
            };
            match checked {
                Ok(clause) if clause.subsumes => clauses.push(clause),
                Ok(clause) => {
                    let relation = &mut declarations.program.relations[clause.head.relation.0];
                    relation.derived = true;
                    match as_fact(&clause) {
                        Some(row) => {
                            relation.facts.push(row);
                            relation.fact_spans.push(clause.span);
                        }
                        None => clauses.push(clause),
                    }
                }
                Err(found) => errors.extend(found),
            }
        }
    }
    let mut program = declarations.program;
    program.relations.iter_mut().for_each(|relation| relation.input = !relation.derived);
    for directive in program.directives.iter().filter(|directive| directive.kind == DirectiveKind::Input) {
        program.relations[directive.relation.0].input = true;
    }
    unless_errors((program, clauses), errors)
}

impl<'a> Declarations<'a> {
    fn new(expanded: &Expanded, sources: &'a Sources) -> Result<Self, Vec<Diagnostic>> {
        let (types, described) = Types::declare(&expanded.types)?;
        let program = Program { types: described, ..Program::default() };
        let (names, lattices) = (Names::new(sources), lattices::declare(&expanded.lattices, &types)?);
        let (mut defines, mut errors) = (Defines::default(), Vec::new());
        for &(name, constant) in &expanded.defines {
            let (known, first) = defines.entry(name.text.clone()).or_insert((constant.clone(), name.span));
            if known != constant {
                errors.push(declared_twice("constant", name, *first));
            }
        }
        let mut declarations = Self { program, types, names, lattices, defines, column_types: Vec::new() };
        for (scope, declaration) in &expanded.relations {
            declarations.declare(scope, declaration, &mut errors);
        }
        declarations.names.tell_apart(&mut declarations.program.relations);
        for (scope, tree::Directive { kind, relation: name, options }) in &expanded.directives {
            match declarations.names.resolve(scope, name, &declarations.program) {
                Ok(relation) => {
                    let directive = Directive { kind: *kind, relation, options: options.clone(), span: name.span };
                    declarations.program.directives.push(directive);
                }
                Err(error) => errors.push(error),
            }
        }
        unless_errors(declarations, errors)
    }

    fn declare(&mut self, scope: &Scope, declaration: &tree::RelationDeclaration, errors: &mut Vec<Diagnostic>) {
        let (name, span) = (scope.qualify(&declaration.name.text), declaration.name.span);
        if let Some(first) = self.names.declare(&name, declaration, RelationId(self.column_types.len())) {
            return errors.push(declared_twice("relation", &declaration.name, self.program.relation(first).span));
        }
        let (mut columns, mut column_types, mut lattices) = (Vec::new(), Vec::new(), Vec::new());
        for (index, field) in declaration.columns.iter().enumerate() {
            if let Some(first) = declaration.columns[..index].iter().find(|other| other.name.text == field.name.text) {
                errors.push(declared_twice("column", &field.name, first.name.span));
            }
            match self.types.resolve(scope, &field.type_name) {
                Ok(id) => {
                    columns.push(self.types.column(field, id));
                    column_types.push(id);
                    match self.lattices.get(&id) {
                        _ if !field.is_lattice => {}
                        Some((lattice, _)) => lattices.push((index, lattice.clone())),
                        None => errors.push(lattices::undeclared(&field.type_name)),
                    }
                }
                Err(error) => errors.push(error),
            }
        }
        let (doc, public) = split_doc(&declaration.doc);
        if public && declaration.is_private {
            errors.push(Diagnostic::error(span, format!("`{name}` cannot be both `@public` and `private`")));
        }
        self.column_types.push(column_types);
        let (facts, fact_spans) = (Vec::new(), Vec::new());
        let (derived, input, stratum, namesakes) = (false, true, None, 0);
        let relation = Relation {
            name,
            doc,
            public,
            columns,
            lattices,
            facts,
            fact_spans,
            derived,
            input,
            stratum,
            namesakes,
            span,
        };
        self.program.relations.push(relation);
    }

    fn clause(
        &self,
        scope: &Scope,
        head: &tree::Atom,
        body: &[tree::Literal],
        rule: &tree::Rule,
    ) -> Result<Clause, Vec<Diagnostic>> {
        let (mut clause, mut casts) = flatten::flatten(self, scope, head, body, rule.span)?;
        grounding::ground(&mut clause, &mut casts)?;
        infer::infer(self, &mut clause, &casts)?;
        // Taking a `child` apart gives its label as a symbol, so a number there turns out to need binding elsewhere.
        grounding::check(&clause)?;
        lattices::read_in(&mut clause, &self.program).map_err(|error| vec![error])?;
        clause.order = rule.order.clone().map(|(order, _)| order).filter(|order| order.len() == positive_atoms(body));
        Ok(clause)
    }
}

/// A doc comment without its `@public` line, and whether it had one.
fn split_doc(doc: &str) -> (String, bool) {
    let (marks, text): (Vec<&str>, Vec<&str>) = doc.lines().partition(|line| line.trim() == "@public");
    (text.join("\n").trim().to_owned(), !marks.is_empty())
}

fn as_fact(clause: &Clause) -> Option<Vec<Constant>> {
    let constants = clause.head.terms.iter().flatten().map(|term| match &term.operand {
        Operand::Constant(constant) => Some(constant.clone()),
        Operand::Variable(_) => None,
    });
    constants.collect::<Option<_>>().filter(|_| clause.body.is_empty())
}

fn positive_atoms(body: &[tree::Literal]) -> usize {
    body.iter().filter(|literal| !literal.negated && matches!(literal.condition, tree::Condition::Atom(_))).count()
}

fn check_order(rule: &tree::Rule) -> Result<(), Diagnostic> {
    // A subsumption always starts from its two rows.
    let Some((order, span)) = rule.order.as_ref().filter(|_| rule.dominating.is_none()) else { return Ok(()) };
    let fits = rule.alternatives.iter().any(|body| positive_atoms(body) == order.len());
    if fits && (0..order.len()).all(|atom| order.contains(&atom)) {
        return Ok(());
    }
    Err(Diagnostic::error(*span, "a plan must list each positive atom of the body once, counting from 1"))
}

fn variables_used_once(rule: &tree::Rule, defines: &Defines) -> Vec<Diagnostic> {
    let mut first_and_only: FxHashMap<&str, (Span, bool)> = FxHashMap::default();
    let in_body = rule.alternatives.iter().flatten().flat_map(tree::Literal::expressions);
    for expression in rule.heads.iter().chain(&rule.dominating).flat_map(|head| &head.arguments).chain(in_body) {
        // Alternatives repeat the literals that they share, so occurrences are told apart by place.
        expression.visit_variables(&mut |name, span| {
            let (first, only) = first_and_only.entry(name).or_insert((span, true));
            *only &= *first == span;
        });
    }
    first_and_only.retain(|&name, _| !defines.contains_key(name));
    let lone =
        first_and_only.iter().filter(|(name, (_, only))| *only && !name.trim_start_matches('?').starts_with('_'));
    lone.map(|(name, &(span, _))| {
        Diagnostic::warning(span, format!("variable `{name}` is used only once"))
            .with_help(format!("write `_` or `_{name}` if any value will do"))
    })
    .collect()
}
