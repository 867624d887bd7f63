//! What a compiled program declares and how its rules are grouped, as static data that needs no parsing.

/// Relations and groups refer to each other by their positions here.
#[derive(Debug)]
pub struct Catalogue {
    pub types: &'static [Type],
    pub relations: &'static [Relation],
    /// Each comes after the groups whose relations it reads.
    pub groups: &'static [Group],
}

impl Catalogue {
    pub fn position(&self, name: &str) -> Option<usize> {
        self.relations.iter().position(|relation| relation.name == name)
    }

    pub fn relation(&self, name: &str) -> Option<&'static Relation> {
        self.position(name).map(|position| &self.relations[position])
    }

    pub fn find_type(&self, name: &str) -> Option<&'static Type> {
        self.types.iter().find(|declared| declared.name == name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    Number,
    Symbol,
    Entity,
    Record,
}

#[derive(Debug)]
pub struct Type {
    pub name: &'static str,
    pub doc: &'static str,
    pub primitive: Primitive,
    pub definition: TypeDefinition,
    pub file: &'static str,
}

#[derive(Debug)]
pub enum TypeDefinition {
    Subtype(&'static str),
    Union(&'static [&'static str]),
    Record(&'static [Column]),
}

#[derive(Debug)]
pub struct Column {
    pub name: &'static str,
    pub type_name: &'static str,
    pub primitive: Primitive,
}

#[derive(Debug)]
pub struct Relation {
    pub name: &'static str,
    pub doc: &'static str,
    pub columns: &'static [Column],
    pub public: bool,
    /// Whether the host may supply rows. A relation that is also `derived` is an extension point.
    pub input: bool,
    /// Whether it has rules or facts.
    pub derived: bool,
    pub file: &'static str,
    pub line: usize,
    pub facts: &'static [&'static [Constant]],
    /// The group that has its rules.
    pub group: Option<usize>,
}

#[derive(Debug)]
pub enum Constant {
    Number(i32),
    Symbol(&'static str),
    Nil,
}

/// Rules that are evaluated together, because their relations depend on each other.
#[derive(Debug)]
pub struct Group {
    pub derives: &'static [usize],
    pub reads: &'static [usize],
    pub rules: &'static [Rule],
}

/// A rule as planned, which may be one part of a rule as written.
#[derive(Debug)]
pub struct Rule {
    /// A relation, or `part N` for the group's Nth intermediate relation.
    pub head: &'static str,
    pub file: &'static str,
    pub line: usize,
}
