//! The grammar of declarations, directives and components.

use super::lexer::{DIRECTIVES, Kind};
use super::parser::{Parsed, Parser};
use super::tree::{
    Component, ComponentUse, Directive, Field, Item, Name, RelationDeclaration, TypeDeclaration, TypeDefinition,
};
use crate::diagnostic::unless_errors;
use crate::plan::Constant;
use crate::{Diagnostic, DirectiveKind};

/// Qualifiers that choose how Soufflé stores or rewrites a relation, and leave its rows as they are.
const NEUTRAL_QUALIFIERS: [&str; 7] = ["btree", "btree_delete", "brie", "inline", "no_inline", "magic", "no_magic"];

/// Likewise for `.pragma`.
const NEUTRAL_PRAGMAS: [&str; 10] = [
    "RamSIPS",
    "SIPS",
    "disable-transformers",
    "inline-exclude",
    "jobs",
    "legacy",
    "magic-transform",
    "magic-transform-exclude",
    "no-warn",
    "suppress-warnings",
];

fn directive_kind(word: &str) -> Option<DirectiveKind> {
    match word {
        "input" => Some(DirectiveKind::Input),
        "output" => Some(DirectiveKind::Output),
        "printsize" => Some(DirectiveKind::PrintSize),
        _ => None,
    }
}

impl Parser<'_> {
    pub fn file(mut self) -> Result<Vec<Item>, Vec<Diagnostic>> {
        let (mut items, mut errors) = (Vec::new(), Vec::new());
        while !self.at_end() {
            self.item_or_skip(&mut items, &mut errors);
        }
        unless_errors(items, errors)
    }

    /// After an error, skips to where the next item seems to start, so that one run shows every mistake.
    fn item_or_skip(&mut self, items: &mut Vec<Item>, errors: &mut Vec<Diagnostic>) {
        let start = self.position;
        if let Err(error) = self.item(items, errors) {
            errors.push(error);
            if self.position == start {
                self.advance();
            }
            while !self.at_end() && self.peek().kind != Kind::Directive && self.advance().text != "." {}
        }
    }

    fn item(&mut self, items: &mut Vec<Item>, errors: &mut Vec<Diagnostic>) -> Parsed<()> {
        if self.at(".") && self.ahead(1).kind == Kind::Name {
            let (name, span) = (format!(".{}", self.ahead(1).text), self.peek().span.to(self.ahead(1).span));
            return Err(
                Diagnostic::error(span, format!("unknown directive `{name}`")).with_suggestion(&name, DIRECTIVES)
            );
        }
        if self.peek().kind != Kind::Directive {
            items.push(Item::Rule(self.rule()?));
            return Ok(());
        }
        let keyword = self.advance();
        if let Some(kind) = keyword.text.strip_prefix('.').and_then(directive_kind) {
            return self.directives(kind, items);
        }
        match keyword.text {
            ".decl" => self.relations(&keyword.doc, items)?,
            ".type" | ".symbol_type" => items.push(self.type_declaration(keyword.doc, "symbol")?),
            ".number_type" => items.push(self.type_declaration(keyword.doc, "number")?),
            ".lattice" => items.push(Item::Lattice(self.lattice()?)),
            ".comp" => items.push(Item::Component(self.nested(|parser| parser.component(errors))?)),
            ".init" => {
                let name = self.name("a name for the instance")?;
                self.expect("=")?;
                items.push(Item::Instance { name, component: self.component_use()? });
            }
            ".override" => items.push(Item::Override(self.name("a relation")?)),
            ".include" | "#include" => items.push(Item::Include(self.string()?)),
            "#define" => items.push(self.define()?),
            ".once" => {}
            ".pragma" => {
                let key = self.string()?;
                if matches!(self.peek().kind, Kind::Text(_)) {
                    self.advance();
                }
                if !NEUTRAL_PRAGMAS.contains(&key.text.as_str()) {
                    return Err(Diagnostic::unsupported(key.span, &format!("the pragma `{}`", key.text)));
                }
                items.extend((key.text == "magic-transform").then_some(Item::MagicTransform));
            }
            ".plan" => return Err(Diagnostic::error(keyword.span, "`.plan` must follow a rule")),
            ".functor" => return Err(Diagnostic::unsupported(keyword.span, "user-defined functors")),
            other if other.starts_with('#') => {
                return Err(Diagnostic::unsupported(keyword.span, &format!("the preprocessor (`{other}`)")));
            }
            other => return Err(Diagnostic::unsupported(keyword.span, &format!("`{other}`"))),
        }
        Ok(())
    }

    fn string(&mut self) -> Parsed<Name> {
        let Kind::Text(text) = self.peek().kind.clone() else { return Err(self.expected("a string")) };
        Ok(Name { text, span: self.advance().span })
    }

    fn define(&mut self) -> Parsed<Item> {
        let name = self.name("a name for the constant")?;
        let is_negative = self.eat("-");
        let constant = match self.peek().kind.clone() {
            Kind::Number(bits) if is_negative => Constant::Number(bits.cast_signed().wrapping_neg()),
            Kind::Number(bits) => Constant::Number(bits.cast_signed()),
            Kind::Text(text) if !is_negative => Constant::Symbol(text),
            _ => return Err(Diagnostic::unsupported(name.span, "macros other than one number or string")),
        };
        self.advance();
        Ok(Item::Define(name, constant))
    }

    fn field(&mut self) -> Parsed<Field> {
        let name = self.name("a column name")?;
        self.expect(":")?;
        Ok(Field { name, type_name: self.name("a type")?, is_lattice: false })
    }

    fn column(&mut self) -> Parsed<Field> {
        let (field, is_lattice) = (self.field()?, self.eat("<"));
        if is_lattice {
            self.expect(">")?;
        }
        Ok(Field { is_lattice, ..field })
    }

    fn relations(&mut self, doc: &str, items: &mut Vec<Item>) -> Parsed<()> {
        let names = self.separated(",", |parser| parser.name("a name for the relation"))?;
        if let Some(name) = names.iter().find(|name| matches!(name.text.as_str(), "match" | "contains")) {
            return Err(Diagnostic::error(
                name.span,
                format!("`{}` is built in, and cannot name a relation", name.text),
            ));
        }
        let columns = self.bracketed("(", ")", Self::column)?;
        let (mut overridable, mut is_private) = (false, false);
        // A name before `(` or `,` starts the next rule.
        while self.peek().kind == Kind::Name && self.ahead(1).text != "(" {
            let qualifier = self.advance();
            match (qualifier.text, directive_kind(qualifier.text)) {
                (_, Some(kind)) => items.extend(
                    names
                        .iter()
                        .map(|name| Item::Directive(Directive { kind, relation: name.clone(), options: vec![] })),
                ),
                ("overridable", _) => overridable = true,
                ("private", _) => is_private = true,
                ("eqrel", _) => return Err(Diagnostic::unsupported(qualifier.span, "`eqrel` relations")),
                ("choice", _) => return Err(Diagnostic::unsupported(qualifier.span, "`choice-domain`")),
                (word, _) if NEUTRAL_QUALIFIERS.contains(&word) => {}
                (word, _) => {
                    let error = Diagnostic::error(qualifier.span, format!("unknown qualifier `{word}`"));
                    return Err(
                        error.with_suggestion(word, NEUTRAL_QUALIFIERS.into_iter().chain(["overridable", "private"]))
                    );
                }
            }
        }
        let declare =
            |name| RelationDeclaration { name, doc: doc.to_owned(), columns: columns.clone(), overridable, is_private };
        items.extend(names.into_iter().map(declare).map(Item::Relation));
        Ok(())
    }

    /// A type with no definition is a subtype of `default`.
    fn type_declaration(&mut self, doc: String, default: &str) -> Parsed<Item> {
        let name = self.name("a name for the type")?;
        let definition = if self.eat("<:") {
            TypeDefinition::Subtype(self.name("a type")?)
        } else if !self.eat("=") {
            TypeDefinition::Subtype(Name { text: default.to_owned(), span: name.span })
        } else if self.at("[") {
            TypeDefinition::Record(self.bracketed("[", "]", Self::field)?)
        } else if self.ahead(1).text == "{" {
            TypeDefinition::Enumeration(self.separated("|", Self::branch)?)
        } else {
            TypeDefinition::Union(self.separated("|", |parser| parser.name("a type"))?)
        };
        Ok(Item::Type(TypeDeclaration { name, doc, definition }))
    }

    fn branch(&mut self) -> Parsed<Name> {
        let name = self.name("a branch")?;
        self.expect("{")?;
        if !self.eat("}") {
            return Err(Diagnostic::unsupported(self.peek().span, "algebraic data types with fields"));
        }
        Ok(name)
    }

    fn directives(&mut self, kind: DirectiveKind, items: &mut Vec<Item>) -> Parsed<()> {
        let relations = self.separated(",", |parser| parser.name("a relation"))?;
        let options = if self.at("(") { self.bracketed("(", ")", Self::option)? } else { Vec::new() };
        let directive = |relation| Item::Directive(Directive { kind, relation, options: options.clone() });
        items.extend(relations.into_iter().map(directive));
        Ok(())
    }

    fn option(&mut self) -> Parsed<(String, String)> {
        let key = self.name("an option")?;
        self.expect("=")?;
        let value = match self.peek().kind {
            Kind::Name | Kind::Number(_) => self.advance().text.to_owned(),
            _ => self.string()?.text,
        };
        Ok((key.text, value))
    }

    fn component_use(&mut self) -> Parsed<ComponentUse> {
        let name = self.name("a component")?;
        let arguments = if self.at("<") { self.bracketed("<", ">", |parser| parser.name("a type"))? } else { vec![] };
        Ok(ComponentUse { name, arguments })
    }

    fn component(&mut self, errors: &mut Vec<Diagnostic>) -> Parsed<Component> {
        let ComponentUse { name, arguments: parameters } = self.component_use()?;
        let bases = if self.eat(":") { self.separated(",", Self::component_use)? } else { Vec::new() };
        self.expect("{")?;
        let mut items = Vec::new();
        while !self.at("}") && !self.at_end() {
            self.item_or_skip(&mut items, errors);
        }
        self.expect("}")?;
        Ok(Component { name, parameters, bases, items })
    }
}
