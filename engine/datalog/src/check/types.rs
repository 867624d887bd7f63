//! The declared types, and which values they have in common.

use rustc_hash::FxHashMap;

use crate::components::{Scope, declared_twice};
use crate::syntax::tree::{self, Field, Name, TypeDeclaration};
use crate::{Column, Diagnostic, Primitive, Span, Type, TypeDefinition};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(usize);

pub const NUMBER: TypeId = TypeId(0);
pub const SYMBOL: TypeId = TypeId(1);
pub const ENTITY: TypeId = TypeId(2);
/// Above every record type. It cannot be named.
pub const RECORD: TypeId = TypeId(3);
const PRIMITIVES: [Primitive; 4] = [Primitive::Number, Primitive::Symbol, Primitive::Entity, Primitive::Record];

/// The values of any of these types, none of which is a union.
pub type TypeSet = Vec<TypeId>;

struct Entry {
    name: String,
    primitive: Primitive,
    members: TypeSet,
    /// Itself and every type that it is a subtype of.
    ancestors: Vec<TypeId>,
    fields: Option<Vec<TypeId>>,
}

pub struct Types {
    entries: Vec<Entry>,
    by_name: FxHashMap<String, TypeId>,
    /// The enumeration of each branch, by the symbol that stands for it: its name after a `$`.
    branches: FxHashMap<String, (TypeId, Span)>,
}

impl Types {
    pub fn declare<S: AsRef<Scope>>(
        declarations: &[(S, &TypeDeclaration)],
    ) -> Result<(Self, Vec<Type>), Vec<Diagnostic>> {
        let mut types = Self { entries: Vec::new(), by_name: FxHashMap::default(), branches: FxHashMap::default() };
        for primitive in PRIMITIVES {
            let id = types.add(primitive.name().to_owned(), primitive);
            types.entries[id.0].members = vec![id];
        }
        types.by_name.remove(Primitive::Record.name());

        let mut errors = Vec::new();
        let mut pending = Vec::new();
        for (scope, declaration) in declarations {
            let (scope, name) = (scope.as_ref(), &declaration.name);
            match types.by_name.get(&scope.qualify(&name.text)).map(|id| id.0.checked_sub(PRIMITIVES.len())) {
                None => pending.push((types.add(scope.qualify(&name.text), Primitive::Record), scope, *declaration)),
                Some(None) => errors.push(Diagnostic::error(name.span, format!("type `{}` is built in", name.text))),
                Some(Some(first)) => errors.push(declared_twice("type", name, pending[first].2.name.span)),
            }
        }
        let all = pending.clone();
        // A type is defined once those it is made from are, so what is left at the end is on a cycle or behind one.
        loop {
            let before = pending.len();
            pending.retain(|&(id, scope, declaration)| {
                types.define(id, scope, declaration).map_err(|error| errors.push(error)) == Ok(false)
            });
            if pending.len() == before {
                break;
            }
        }
        if let Some((_, _, declaration)) = pending.first().filter(|_| errors.is_empty()) {
            let message = format!("the definition of type `{}` goes round in a circle", declaration.name.text);
            errors.push(Diagnostic::error(declaration.name.span, message));
        }
        let described = all.iter().filter_map(|&(id, scope, declaration)| types.describe(id, scope, declaration).ok());
        let described = described.collect();
        crate::diagnostic::unless_errors((types, described), errors)
    }

    fn add(&mut self, name: String, primitive: Primitive) -> TypeId {
        let id = TypeId(self.entries.len());
        self.by_name.insert(name.clone(), id);
        self.entries.push(Entry { name, primitive, members: Vec::new(), ancestors: vec![id], fields: None });
        id
    }

    /// Says whether it could be defined yet.
    fn define(&mut self, id: TypeId, scope: &Scope, declaration: &TypeDeclaration) -> Result<bool, Diagnostic> {
        let parent = match &declaration.definition {
            tree::TypeDefinition::Record(fields) => {
                let fields = fields.iter().map(|field| self.resolve(scope, &field.type_name));
                self.entries[id.0].fields = Some(fields.collect::<Result<_, _>>()?);
                RECORD
            }
            tree::TypeDefinition::Subtype(name) => match *self.members(self.resolve(scope, name)?) {
                [] => return Ok(false),
                [parent] if self.primitive(parent) != Primitive::Record => parent,
                _ => return Err(Diagnostic::error(name.span, "a union or record type cannot have subtypes")),
            },
            tree::TypeDefinition::Enumeration(names) => {
                for name in names {
                    let (_, first) = *self.branches.entry(format!("${}", name.text)).or_insert((id, name.span));
                    if first != name.span {
                        return Err(declared_twice("branch", name, first));
                    }
                }
                SYMBOL
            }
            tree::TypeDefinition::Union(names) => return self.define_union(id, scope, names),
        };
        let (primitive, ancestors) = (self.primitive(parent), self.entries[parent.0].ancestors.clone());
        let entry = &mut self.entries[id.0];
        (entry.primitive, entry.members) = (primitive, vec![id]);
        entry.ancestors.extend(ancestors);
        Ok(true)
    }

    fn define_union(&mut self, id: TypeId, scope: &Scope, names: &[Name]) -> Result<bool, Diagnostic> {
        let parts = names.iter().map(|name| self.resolve(scope, name)).collect::<Result<Vec<_>, _>>()?;
        if parts.iter().any(|&part| self.members(part).is_empty()) {
            return Ok(false);
        }
        let primitive = self.primitive(parts[0]);
        for (&part, name) in parts.iter().zip(names).skip(1) {
            if self.primitive(part) != primitive || primitive == Primitive::Record {
                let message = "the members of a union must all be numbers, all symbols or all entities";
                return Err(Diagnostic::error(name.span, message));
            }
        }
        let members = sorted(parts.iter().flat_map(|&part| self.members(part)).copied().collect());
        (self.entries[id.0].primitive, self.entries[id.0].members) = (primitive, members);
        Ok(true)
    }

    fn describe(&self, id: TypeId, scope: &Scope, declaration: &TypeDeclaration) -> Result<Type, Diagnostic> {
        let name_of = |name| Ok::<_, Diagnostic>(self.name(self.resolve(scope, name)?).to_owned());
        let definition = match &declaration.definition {
            tree::TypeDefinition::Subtype(parent) => TypeDefinition::Subtype(name_of(parent)?),
            tree::TypeDefinition::Enumeration(_) => TypeDefinition::Subtype(self.name(SYMBOL).to_owned()),
            tree::TypeDefinition::Union(members) => {
                TypeDefinition::Union(members.iter().map(name_of).collect::<Result<_, _>>()?)
            }
            tree::TypeDefinition::Record(fields) => {
                let column = |field: &Field| Ok(self.column(field, self.resolve(scope, &field.type_name)?));
                TypeDefinition::Record(fields.iter().map(column).collect::<Result<_, Diagnostic>>()?)
            }
        };
        let (name, doc) = (self.name(id).to_owned(), super::split_doc(&declaration.doc).0);
        Ok(Type { name, doc, primitive: self.primitive(id), definition, span: declaration.name.span })
    }

    pub fn column(&self, field: &Field, id: TypeId) -> Column {
        Column { name: field.name.text.clone(), type_name: self.name(id).to_owned(), primitive: self.primitive(id) }
    }

    pub fn resolve(&self, scope: &Scope, name: &Name) -> Result<TypeId, Diagnostic> {
        let text = scope.substitute(&name.text);
        scope.resolve(text, |name| self.by_name.get(name).copied()).ok_or_else(|| match text {
            "float" | "unsigned" => Diagnostic::unsupported(name.span, &format!("`{text}` numbers")),
            _ => Diagnostic::error(name.span, format!("unknown type `{text}`"))
                .with_suggestion(text, self.by_name.keys().map(String::as_str)),
        })
    }

    /// The symbol that stands for the branch `name`.
    pub fn branch(&self, name: &Name) -> Result<String, Diagnostic> {
        let symbol = format!("${}", name.text);
        if self.branches.contains_key(&symbol) {
            return Ok(symbol);
        }
        let error = Diagnostic::error(name.span, format!("no type has the branch `{symbol}`"));
        Err(error.with_suggestion(&symbol, self.branches.keys().map(String::as_str)))
    }

    pub fn of_symbol(&self, text: &str) -> TypeId {
        self.branches.get(text).map_or(SYMBOL, |&(id, _)| id)
    }

    pub fn is_enumeration(&self, set: &[TypeId]) -> bool {
        set.iter().all(|id| self.branches.values().any(|(enumeration, _)| enumeration == id))
    }

    pub fn name(&self, id: TypeId) -> &str {
        &self.entries[id.0].name
    }

    pub fn primitive(&self, id: TypeId) -> Primitive {
        self.entries[id.0].primitive
    }

    /// The primitive type that `id` belongs to, or the record type that it is.
    pub fn root(&self, id: TypeId) -> TypeId {
        match self.primitive(id) {
            Primitive::Number => NUMBER,
            Primitive::Symbol => SYMBOL,
            Primitive::Entity => ENTITY,
            Primitive::Record => self.members(id)[0],
        }
    }

    pub fn members(&self, id: TypeId) -> &[TypeId] {
        &self.entries[id.0].members
    }

    pub fn fields(&self, id: TypeId) -> Option<&[TypeId]> {
        self.entries[id.0].fields.as_deref()
    }

    /// The values that are in both.
    pub fn meet(&self, left: &[TypeId], right: &[TypeId]) -> TypeSet {
        let within =
            |id: &&TypeId, set: &[TypeId]| self.entries[id.0].ancestors.iter().any(|above| set.contains(above));
        let from_left = left.iter().filter(|id| within(id, right));
        sorted(from_left.chain(right.iter().filter(|id| within(id, left))).copied().collect())
    }

    /// The name of a declared type that is exactly `set`, or else its members.
    pub fn show(&self, set: &[TypeId]) -> String {
        match self.entries.iter().find(|entry| set.len() > 1 && entry.members == set) {
            Some(entry) => entry.name.clone(),
            None => set.iter().map(|&id| self.name(id)).collect::<Vec<_>>().join(" | "),
        }
    }
}

fn sorted(mut set: TypeSet) -> TypeSet {
    set.sort();
    set.dedup();
    set
}
