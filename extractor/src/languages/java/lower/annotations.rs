//! Modifiers and annotations, as written.

use super::*;

pub fn has_modifier(declaration: Node, token: &str) -> bool {
    declaration.inside(Kind::Modifiers).any(|modifier| modifier.is(Kind::Modifier) && modifier.text() == token)
}

/// The written modifiers, with `visibility` if none is written.
pub fn modifiers(declaration: Node, visibility: Visibility) -> Modifiers {
    let mut modifiers = Modifiers { visibility, ..Modifiers::default() };
    for modifier in declaration.inside(Kind::Modifiers).filter(|child| child.is(Kind::Modifier)) {
        match modifier.text() {
            "public" => modifiers.visibility = Visibility::Public,
            "protected" => modifiers.visibility = Visibility::Protected,
            "private" => modifiers.visibility = Visibility::Private,
            "static" => modifiers.is_static = true,
            "final" => modifiers.is_final = true,
            "abstract" => modifiers.is_abstract = true,
            _ => {}
        }
    }
    modifiers
}

/// Those among the modifiers, and those after a method's type parameters.
pub fn annotations(declaration: Node) -> Vec<Annotation> {
    let places = declaration.inside(Kind::Modifiers).chain(declaration.children());
    places.filter(|child| child.is(Kind::Annotation)).map(annotation).collect()
}

fn annotation(node: Node) -> Annotation {
    let mut arguments = Vec::new();
    for argument in node.children().filter(|child| child.field() != Part::Name) {
        if !argument.is(Kind::ElementValuePair) {
            add_values("value".into(), argument, &mut arguments);
        } else if let Some(value) = argument.get(Part::Value) {
            add_values(argument.declared_name().0, value, &mut arguments);
        }
    }
    Annotation { name: node.get(Part::Name).map(types::dotted_name).unwrap_or_default(), arguments, span: node.span() }
}

fn add_values(key: Name, node: Node, arguments: &mut Vec<(Name, AnnotationValue)>) {
    let value = match (node.kind(), literals::constant(node)) {
        (Kind::ElementValueArrayInitializer, _) => {
            return node.children().for_each(|element| add_values(key, element, arguments));
        }
        (Kind::Annotation, _) => AnnotationValue::Annotation(annotation(node)),
        (_, None | Some(Constant::Class(_))) => AnnotationValue::Expression(compact_text(node)),
        (_, Some(constant)) => AnnotationValue::Constant(constant),
    };
    arguments.push((key, value));
}

/// The text of an expression without comments and spaces, so that layout does not change it.
fn compact_text(expression: Node) -> Name {
    let (mut text, mut from) = (String::new(), expression.bytes().start);
    let mut pending = vec![expression];
    while let Some(node) = pending.pop() {
        if matches!(node.kind(), Kind::StringLiteral | Kind::CharacterLiteral) {
            push_code(&mut text, node.tree.text(from..node.bytes().start));
            text.push_str(node.text());
            from = node.bytes().end;
        } else {
            pending.extend(node.children().rev());
        }
    }
    push_code(&mut text, expression.tree.text(from..expression.bytes().end));
    text.into()
}

/// Appends `code`, which has no string in it, without its comments and spaces.
fn push_code(text: &mut String, mut code: &str) {
    while let Some(next) = code.chars().next() {
        code = if let Some(comment) = code.strip_prefix("//") {
            comment.split_once('\n').unwrap_or_default().1
        } else if let Some(comment) = code.strip_prefix("/*") {
            comment.split_once("*/").unwrap_or_default().1
        } else {
            text.extend(Some(next).filter(|next| !next.is_whitespace()));
            &code[next.len_utf8()..]
        };
    }
}
