//! Makes one program of a base and of parts that were each compiled against its interface.
//!
//! The base keeps the numbers of its relations, and the plan of each stratum that no part adds a rule to.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::clause::{Atom, Clause, Literal, Term, Use, atoms};
use crate::interface::DISPLACED;
use crate::stratify::components;
use crate::{Column, Diagnostic, FileId, Program, Relation, RelationId, Sources, Span, Type, TypeDefinition, planner};

pub struct Part<'a> {
    pub program: &'a Program,
    pub sources: &'a Sources,
    /// What [`Program::add_interface`] gave.
    pub interface: FileId,
}

pub struct Linked {
    pub program: Program,
    pub sources: Sources,
    /// For each part, what each of its relations has become.
    pub ids: Vec<Vec<RelationId>>,
    /// For each relation, whether a part has declared it or given it a rule.
    pub is_added: Vec<bool>,
}

impl Program {
    /// `self` must have its rules as they were written. An error comes back rendered.
    pub fn link(mut self, mut sources: Sources, parts: &[Part]) -> Result<Linked, String> {
        let (base_relations, base_clauses) = (self.relations.len(), self.clauses.len());
        let ids = parts.iter().enumerate().map(|(number, part)| self.add(part, number, sources.append(part.sources)));
        let (ids, clauses) = (Vec::from_iter(ids), std::mem::take(&mut self.clauses));
        let mut is_added = Vec::from_iter((0..self.relations.len()).map(|id| id >= base_relations));
        clauses[base_clauses..].iter().for_each(|clause| is_added[clause.head.relation.0] = true);
        if let Some(error) = unordered_cycle(&self.relations, base_relations, &clauses, base_clauses) {
            return Err(sources.render(&[error], false));
        }
        planner::plan(&mut self, clauses, |id| !is_added[id.0]).map_err(|errors| sources.render(&errors, false))?;
        Ok(Linked { program: self, sources, ids, is_added })
    }

    fn add(&mut self, part: &Part, number: usize, moved: impl Fn(Span) -> Span) -> Vec<RelationId> {
        let type_names = self.add_types(part, number, &moved);
        let mut ids = Vec::new();
        for relation in &part.program.relations {
            let fact_spans = relation.fact_spans.iter().copied().map(&moved);
            if relation.span.file == part.interface {
                let id = self.find_relation(&relation.name).expect("the interface declares only what the base has");
                self.relations[id.0].facts.extend(relation.facts.iter().cloned());
                self.relations[id.0].fact_spans.extend(fact_spans);
                ids.push(id);
                continue;
            }
            ids.push(RelationId(self.relations.len()));
            self.relations.push(Relation {
                columns: retyped(&relation.columns, &type_names),
                public: false,
                fact_spans: fact_spans.collect(),
                namesakes: self.relations.iter().filter(|other| other.name == relation.name).count(),
                span: moved(relation.span),
                ..relation.clone()
            });
        }
        self.clauses.extend(part.program.clauses.iter().map(|clause| relocated(clause.clone(), &ids, &moved)));
        ids
    }

    /// Gives what each type of the part is now called.
    fn add_types<'a>(&mut self, part: &Part<'a>, number: usize, moved: &impl Fn(Span) -> Span) -> TypeNames<'a> {
        let is_own = |declared: &Type| declared.span.file != part.interface;
        let own = Vec::from_iter(part.program.types.iter().filter(|declared| is_own(declared)));
        let name = |declared: &'a Type| {
            let displaced = declared.name.strip_prefix(DISPLACED).filter(|name| own.iter().any(|it| it.name == *name));
            let of_base = displaced.unwrap_or(&declared.name).to_owned();
            (declared.name.as_str(), if is_own(declared) { format!("{}#{number}", declared.name) } else { of_base })
        };
        let names = TypeNames::from_iter(part.program.types.iter().map(name));
        for declared in own {
            let definition = match &declared.definition {
                TypeDefinition::Subtype(parent) => TypeDefinition::Subtype(renamed(parent, &names)),
                TypeDefinition::Union(members) => {
                    TypeDefinition::Union(members.iter().map(|member| renamed(member, &names)).collect())
                }
                TypeDefinition::Record(fields) => TypeDefinition::Record(retyped(fields, &names)),
            };
            let (name, span) = (renamed(&declared.name, &names), moved(declared.span));
            self.types.push(Type { name, definition, span, ..declared.clone() });
        }
        names
    }
}

type TypeNames<'a> = FxHashMap<&'a str, String>;

fn renamed(name: &str, names: &TypeNames) -> String {
    names.get(name).map_or(name, String::as_str).to_owned()
}

fn retyped(columns: &[Column], names: &TypeNames) -> Vec<Column> {
    columns.iter().map(|column| Column { type_name: renamed(&column.type_name, names), ..column.clone() }).collect()
}

fn relocated(mut clause: Clause, ids: &[RelationId], moved: &impl Fn(Span) -> Span) -> Clause {
    let mut atom = |atom: &mut Atom| (atom.relation, atom.span) = (ids[atom.relation.0], moved(atom.span));
    let mut term = |term: &mut Term| term.span = moved(term.span);
    atom(&mut clause.head);
    clause.head.terms.iter_mut().flatten().for_each(&mut term);
    clause.body.iter_mut().for_each(|literal| Literal::visit_atoms(literal, &mut atom));
    clause.body.iter_mut().for_each(|literal| literal.visit_terms(&mut term));
    clause.variables.iter_mut().for_each(|variable| variable.span = moved(variable.span));
    Clause { span: moved(clause.span), ..clause }
}

/// Blames a rule of a part for a cycle through a negation or an aggregate. Stratifying would name each of the base's
/// negations in it, which may be hundreds.
fn unordered_cycle(
    relations: &[Relation],
    base_relations: usize,
    clauses: &[Clause],
    base_clauses: usize,
) -> Option<Diagnostic> {
    let numbers = components(relations.len(), clauses);
    let component = |id: RelationId| numbers[id.0];
    let cyclic = |clause: &Clause| {
        let uses = atoms(&clause.body).into_iter().map(|(atom, how)| (atom.relation, how));
        Vec::from_iter(uses.filter(|&(used, _)| component(used) == component(clause.head.relation)))
    };
    let is_unordered = |clause: &&Clause| cyclic(clause).iter().any(|&(_, how)| how != Use::Positive);
    let faulty = FxHashSet::from_iter(clauses.iter().filter(is_unordered).map(|it| component(it.head.relation)));
    let added = clauses[base_clauses..].iter().filter(|clause| faulty.contains(&component(clause.head.relation)));
    let uses = added.clone().flat_map(|clause| cyclic(clause).into_iter().map(move |(used, how)| (clause, used, how)));
    let (clause, used, how) = uses.min_by_key(|&(clause, used, how)| {
        (how == Use::Positive, used.0 >= base_relations, used == clause.head.relation)
    })?;
    let heads = std::iter::once(clause).chain(added).map(|clause| clause.head.relation);
    let point = heads.into_iter().find(|&head| head.0 < base_relations && component(head) == component(used))?;
    let (point, used) = (&relations[point.0].name, &relations[used.0].name);
    let through = if how == Use::Positive { "the built-in rules" } else { "a negation or an aggregate" };
    let message = format!("`{point}` depends on itself through {through}: it is derived from `{used}`");
    let help = format!("`{point}` must be complete before `{used}` is; derive it from something else");
    Some(Diagnostic::error(clause.span, message).with_help(help))
}
