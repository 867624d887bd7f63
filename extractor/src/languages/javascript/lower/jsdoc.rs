//! Reads the types that JSDoc comments declare in JavaScript: `@param`, `@returns`, `@type` and `@typedef`.

use super::function::parameter_nodes;
use super::typescript::{Notes, Signature};
use super::*;

/// How deeply type arguments are read.
const MAX_NESTING: usize = 8;

/// A tag such as `@param {Type} name`.
struct Tag<'text> {
    word: &'text str,
    ty: &'text str,
    /// What follows the type on its line.
    rest: &'text str,
}

impl<'text> Tag<'text> {
    fn name(&self) -> &'text str {
        let rest = self.rest.trim_start_matches('[');
        rest.split(|sign| !is_path_character(sign)).next().unwrap_or_default()
    }
}

fn is_path_character(character: char) -> bool {
    character.is_alphanumeric() || "_$.".contains(character)
}

/// The offsets of the characters that are outside all brackets.
fn outermost(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0_usize;
    text.char_indices().filter(move |&(offset, character)| {
        match character {
            '{' | '(' | '[' | '<' => depth += 1,
            '>' if text[..offset].ends_with('=') => {}
            '}' | ')' | ']' | '>' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0
    })
}

fn union_members(text: &str) -> impl Iterator<Item = &str> {
    let bars = move || outermost(text).filter(|(_, sign)| *sign == '|').map(|(offset, _)| offset);
    let ranges = std::iter::once(0).chain(bars().map(|bar| bar + 1)).zip(bars().chain([text.len()]));
    ranges.map(|(start, end)| text[start..end].trim())
}

/// The type of a function does not, whatever its result admits.
fn admits_null(text: &str) -> bool {
    let is_null = |member| matches!(member, "null" | "undefined");
    let is_marked = text.ends_with('=') || text.starts_with('?') && text.len() > 1;
    is_marked || !text.contains("=>") && text.contains('|') && union_members(text).any(is_null)
}

fn tags(comment: &str) -> impl Iterator<Item = Tag<'_>> {
    let starts = comment.match_indices('@').filter(|(at, _)| comment[..*at].ends_with([' ', '\t', '*']));
    starts.filter_map(|(at, _)| {
        let (word, rest) = comment[at + 1..].split_once([' ', '\t'])?;
        let rest = rest.trim_start();
        let end =
            if rest.starts_with('{') { outermost(rest).next().filter(|(_, sign)| *sign == '}')?.0 + 1 } else { 0 };
        let ty = if end > 0 { &rest[1..end - 1] } else { "" };
        Some(Tag { word, ty, rest: rest[end..].lines().next().unwrap_or_default().trim_start() })
    })
}

/// The function that a comment before `node` describes.
fn described_function(node: Node) -> Option<Node> {
    let inner = |node: &Node<'_>| match node.kind() {
        Kind::AssignmentExpression => Some(Field::Right),
        Kind::ExportStatement if node.get(Field::Declaration).is_some() => Some(Field::Declaration),
        Kind::VariableDeclarator | Kind::ExportStatement | Kind::FieldDefinition | Kind::Pair => Some(Field::Value),
        Kind::ExpressionStatement | Kind::LexicalDeclaration | Kind::VariableDeclaration => Some(Field::Unnamed),
        _ => None,
    };
    let last = std::iter::successors(Some(node), |node| node.get(inner(node)?)).last()?;
    last.get(Field::Parameters).or(last.get(Field::Parameter)).map(|_| last)
}

#[derive(Default)]
struct Reader<'text> {
    notes: Notes,
    /// The names that `@template` declares here, each with the offset at which its scope ends. They name no class.
    templates: Vec<(&'text str, u32)>,
    /// Whether an `@overload` precedes this comment. The last signature then admits all that any overload returns.
    follows_overload: bool,
}

pub fn notes(tree: &Tree) -> Notes {
    let mut reader = Reader::default();
    for bytes in tree.comments.iter().filter(|&bytes| tree.text(bytes.clone()).starts_with("/**")).cloned() {
        let node = tree.starting_at((tree.source.len() - tree.source[bytes.end as usize..].trim_start().len()) as u32);
        let (comment, end) = (tree.text(bytes.clone()), node.map_or(bytes.end, |node| node.bytes().end));
        reader.templates.retain(|(_, end)| *end > bytes.start);
        for tag in tags(comment).filter(|tag| tag.word == "template") {
            let first_word = |rest| (Tag { rest: str::trim_start(rest), ..tag }.name(), end);
            reader.templates.extend(tag.rest.split(',').map(first_word));
        }
        tags(comment).for_each(|tag| reader.tag(&tag, node));
        reader.follows_overload = tags(comment).any(|tag| tag.word.trim_end() == "overload");
    }
    reader.notes
}

impl Reader<'_> {
    fn tag(&mut self, tag: &Tag, node: Option<Node>) {
        match (tag.word, node, node.and_then(described_function)) {
            ("typedef", ..) => {
                let (name, source) = (Name::from(tag.name()), TypeSource::Written(self.translate(tag.ty, 0)));
                self.notes.names.declared.push((name, source.clone()));
                self.notes.names.exported.push((name, source));
            }
            ("param", _, Some(function)) => {
                let mut names = parameter_nodes(function).map(|node| node.get(Field::Left).unwrap_or(node));
                if let Some(name) = names.find(|name| name.text() == tag.name()) {
                    self.note(name, tag.ty);
                    if admits_null(tag.ty) || tag.rest.starts_with('[') {
                        self.notes.nullable.insert(name.bytes().start);
                    }
                }
            }
            ("returns" | "return", _, Some(function)) => {
                let (result, may_return_null) =
                    (self.translate(tag.ty, 0), admits_null(tag.ty) && !self.follows_overload);
                let signature = Signature { receiver: Type::Unknown, result, may_return_null };
                self.notes.signatures.extend(function.get(Field::Parameters).map(|list| (list.bytes().end, signature)));
            }
            ("type", Some(node), _) => self.type_tag(node, tag.ty),
            _ => {}
        }
    }

    fn type_tag(&mut self, node: Node, ty: &str) {
        let mut leading = std::iter::successors(Some(node), |node| node.first());
        if node.text().starts_with('(') {
            let Some(group) = leading.find(|node| node.is(Kind::ParenthesizedExpression)) else { return };
            if !admits_null(ty) {
                self.notes.presumed.insert(group.bytes());
            }
            if let ty @ Type::Named { .. } = self.translate(ty, 0) {
                self.notes.casts.insert(group.bytes(), ty);
            }
            return;
        }
        let node = node.get(Field::Declaration).unwrap_or(node);
        let name = match node.kind() {
            Kind::FieldDefinition => node.get(Field::Name),
            Kind::LexicalDeclaration | Kind::VariableDeclaration => {
                node.first().and_then(|first| first.get(Field::Name))
            }
            _ => assigned_field(node),
        };
        name.into_iter().for_each(|name| self.note(name, ty));
    }

    fn note(&mut self, name: Node, ty: &str) {
        let ty = self.translate(ty, 0);
        if ty != Type::Unknown {
            self.notes.types.insert(name.bytes().start, ty);
        }
    }

    /// Keeps what can name one class, as is done for TypeScript.
    fn translate(&mut self, text: &str, nesting: usize) -> Type {
        let members = union_members(text).map(|member| member.trim_matches([' ', '?', '!', '=']));
        let mut members = members.filter(|member| !matches!(*member, "null" | "undefined"));
        match (members.next(), members.next()) {
            (Some(only), None) if nesting < MAX_NESTING => self.member(only, nesting + 1).unwrap_or_default(),
            _ => Type::Unknown,
        }
    }

    fn member(&mut self, text: &str, nesting: usize) -> Option<Type> {
        if text.ends_with("[]") {
            return Some(Type::Array(Box::default()));
        }
        if let Some(inner) = text.strip_prefix('(').and_then(|text| text.strip_suffix(')')) {
            return Some(self.translate(inner, nesting));
        }
        let (from, text) = match text.strip_prefix("import(") {
            Some(rest) => rest.split_once(')').map(|(from, rest)| (Some(from.trim_matches(['"', '\''])), rest))?,
            None => (None, text),
        };
        let (path, list) = text.strip_suffix('>').and_then(|text| text.split_once('<')).unwrap_or((text, ""));
        let path = path.trim_end_matches('.');
        let name = match (from, path) {
            _ if !path.chars().all(is_path_character) || self.templates.iter().any(|(name, _)| *name == path) => {
                return None;
            }
            (Some(from), _) => {
                let module = format!("<{}>", self.notes.names.declared.len());
                let source = TypeSource::Imported { from: Name::from(from), item: ImportItem::Module };
                self.notes.names.declared.push((Name::from(&module), source));
                Name::from(&format!("{module}{path}"))
            }
            (None, "" | "any" | "never" | "object" | "Object" | "unknown") => return None,
            (None, "bigint" | "boolean" | "number" | "void") => return Some(Type::Primitive(Name::from(path))),
            (None, "string") => Name::from("String"),
            (None, _) => Name::from(path),
        };
        let first = &list[..outermost(list).find(|(_, sign)| *sign == ',').map_or(list.len(), |(comma, _)| comma)];
        let arguments = (!first.is_empty()).then(|| self.translate(first, nesting));
        Some(Type::Named { name, arguments: arguments.into_iter().collect() })
    }
}

/// The `x` of the statement `this.x = …`.
pub fn assigned_field(statement: Node) -> Option<Node> {
    let assignment = statement.find(Kind::AssignmentExpression).filter(|_| statement.is(Kind::ExpressionStatement))?;
    let target = assignment.get(Field::Left)?;
    target.get(Field::Object).filter(|object| object.is(Kind::This)).and(target.get(Field::Name))
}
