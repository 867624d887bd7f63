//! A checked program: what it declares, and the plan that evaluates it.

use serde::{Deserialize, Serialize};

use crate::clause::{Clause, Literal, Variables, grounded};
use crate::plan::{Constant, Lattice, Primitive, RelationId, Stratum};
use crate::{Diagnostic, Span};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Program {
    /// In the order of declaration.
    pub types: Vec<Type>,
    /// In the order of declaration, indexed by [`RelationId`].
    pub relations: Vec<Relation>,
    pub directives: Vec<Directive>,
    /// Every relation that has a rule is in one stratum, which comes after those that it reads.
    pub strata: Vec<Stratum>,
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
    /// The rules before planning, from which other plans can be made.
    #[serde(skip)]
    pub(crate) clauses: Vec<Clause>,
    /// Whether it has the pragma for [`Program::on_demand`].
    pub(crate) asks_for_demand: bool,
}

impl Program {
    /// All but its warnings, in a form that is read far sooner than it could be compiled.
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_stdvec(&(self, &self.clauses)).expect("a program is plain data")
    }

    pub fn decode_whole(bytes: &[u8]) -> Option<Program> {
        postcard::from_bytes(bytes).ok().map(|(program, clauses)| Program { clauses, ..program })
    }

    /// Reads only what evaluation needs. The result cannot be linked, or planned in another way.
    pub fn decode(bytes: &[u8]) -> Option<Program> {
        postcard::from_bytes(bytes).ok()
    }

    pub fn relation(&self, id: RelationId) -> &Relation {
        &self.relations[id.0]
    }

    pub fn find_relation(&self, name: &str) -> Option<RelationId> {
        self.relations.iter().position(|relation| relation.name == name).map(RelationId)
    }

    /// For each relation, whether it is wanted or is used by one that is.
    pub fn dependencies(&self, wanted: &[RelationId]) -> Vec<bool> {
        let mut needed = vec![false; self.relations.len()];
        wanted.iter().for_each(|relation| needed[relation.0] = true);
        for stratum in self.strata.iter().rev() {
            if stratum.relations.iter().any(|relation| needed[relation.0]) {
                stratum.relations.iter().chain(&stratum.reads).for_each(|relation| needed[relation.0] = true);
            }
        }
        needed
    }

    /// What `body` binds besides `bound`, if the lattices' columns of the `chosen` relations bind nothing.
    pub(crate) fn grounded_without_lattices(
        &self,
        body: &[Literal],
        bound: Variables,
        chosen: impl Fn(RelationId) -> bool,
    ) -> Variables {
        let mut body = body.to_vec();
        for literal in &mut body {
            if let Literal::Atom(atom) = literal
                && chosen(atom.relation)
            {
                self.relation(atom.relation).lattices.iter().for_each(|(column, _)| atom.terms[*column] = None);
            }
        }
        grounded(body.iter(), bound)
    }

    /// The fields of a type of records.
    pub fn fields(&self, type_name: &str) -> &[Column] {
        let declared = self.types.iter().find(|declared| declared.name == type_name);
        match &declared.expect("a record's type is declared").definition {
            TypeDefinition::Record(fields) => fields,
            TypeDefinition::Subtype(parent) => self.fields(parent),
            TypeDefinition::Union(members) => self.fields(&members[0]),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Type {
    pub name: String,
    pub doc: String,
    pub primitive: Primitive,
    pub definition: TypeDefinition,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum TypeDefinition {
    Subtype(String),
    /// With one member, another name for it.
    Union(Vec<String>),
    Record(Vec<Column>),
}

/// A column of a relation or a field of a record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    pub type_name: String,
    pub primitive: Primitive,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Relation {
    /// Qualified by its component instances, as in `first.edge`. A private one that shares its name with another is
    /// qualified by its file too.
    pub name: String,
    /// The `///` comment, without its `@public` line.
    pub doc: String,
    pub public: bool,
    pub columns: Vec<Column>,
    /// The columns that are declared with `<>`.
    pub lattices: Vec<(usize, Lattice)>,
    /// The rows that the program spells out as constants. They are in no stratum's rules.
    pub facts: Vec<Vec<Constant>>,
    /// Where each of them is written.
    pub fact_spans: Vec<Span>,
    /// Whether the program gives it a rule or a fact.
    pub derived: bool,
    /// Whether the host may supply rows: it is not derived, or it is declared `.input`.
    pub input: bool,
    /// The position of the stratum that has its rules.
    pub stratum: Option<usize>,
    /// How many earlier relations have its name, as those of linked programs may.
    pub namesakes: usize,
    pub span: Span,
}

impl Relation {
    /// A name that no other relation of its program has.
    pub(crate) fn unique_name(&self) -> String {
        if self.namesakes == 0 { self.name.clone() } else { format!("{}#{}", self.name, self.namesakes) }
    }

    /// Whether it may have rows before its rules run.
    pub fn has_first_rows(&self) -> bool {
        self.input || !self.facts.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DirectiveKind {
    Input,
    Output,
    PrintSize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Directive {
    pub kind: DirectiveKind,
    pub relation: RelationId,
    /// As written, for whoever reads and writes the files to interpret.
    pub options: Vec<(String, String)>,
    pub span: Span,
}
