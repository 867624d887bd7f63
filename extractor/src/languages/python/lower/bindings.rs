//! Finds the names that each module, function and class binds, which Python decides before it runs them.

use super::*;

#[derive(Default)]
pub struct Bindings<'tree> {
    /// Each binding but the parameters, in source order. A name may come more than once.
    pub names: Vec<(Name, VariableKind, Node<'tree>)>,
    pub globals: Vec<Name>,
    pub nonlocals: Vec<Name>,
    pub is_generator: bool,
    /// Of a class: whether code in it mentions `super` or `__class__`.
    pub needs_class: bool,
}

/// Where a node stands.
#[derive(Clone, Copy)]
struct Place<'tree> {
    scope: NodeId,
    class: Option<Node<'tree>>,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Code,
    Target,
    Pattern,
}

/// The name that `name` stands for inside the class called `class`.
pub fn mangle(class: Option<&str>, name: &str) -> Name {
    match class.map(|class| class.trim_start_matches('_')) {
        Some(class) if !class.is_empty() && name.starts_with("__") && !name.ends_with("__") => {
            Name::from(&format!("_{class}{name}"))
        }
        _ => Name::from(name),
    }
}

/// The identifier that one item of an import statement binds.
pub fn imported_name(item: Node) -> Node {
    if item.is(Kind::AsPattern) { item.last_child() } else { item.child(0) }
}

/// The items of an import statement.
pub fn imported_items<'tree>(statement: Node<'tree>) -> impl Iterator<Item = Node<'tree>> {
    statement.children().skip(usize::from(statement.is(Kind::ImportFromStatement)))
}

/// The classes that an `except` clause names, and the target of its `as`.
pub fn exception_parts(clause: Node) -> (Vec<Node>, Option<Node>) {
    let mut classes: Vec<_> = clause.children().filter(|child| !child.is(Kind::Block)).collect();
    match classes[..] {
        [both] if both.is(Kind::AsPattern) => (vec![both.child(0)], Some(both.last_child())),
        _ => {
            let target = classes.pop_if(|_| clause.has("as"));
            (classes, target)
        }
    }
}

/// The identifier that a pattern binds to its whole subject.
pub fn capture(pattern: Node) -> Option<Node> {
    let name = if pattern.is(Kind::DottedName) && pattern.nth(1).is_none() { pattern.child(0) } else { pattern };
    Some(name).filter(|name| name.is(Kind::Identifier))
}

/// The bindings of `root` and of each function, lambda and class in it.
pub fn collect(root: Node<'_>) -> FxHashMap<NodeId, Bindings<'_>> {
    let mut all = FxHashMap::<NodeId, Bindings>::default();
    let mut pending = vec![(root, Place { scope: root.id, class: None, role: Role::Code })];
    while let Some((node, place)) = pending.pop() {
        let name_of = |identifier: Node| mangle(place.class.map(|class| class.child(0).text()), identifier.text());
        let mut bind = |identifier, kind| {
            if Node::is(identifier, Kind::Identifier) {
                all.entry(place.scope).or_default().names.push((name_of(identifier), kind, identifier));
            }
        };
        match (node.kind(), place.role) {
            (Kind::Identifier, Role::Target) => bind(node, VariableKind::Local),
            (Kind::Identifier | Kind::DottedName, Role::Pattern) => {
                capture(node)
                    .filter(|name| name.text() != "_")
                    .into_iter()
                    .for_each(|name| bind(name, VariableKind::Local));
                continue;
            }
            (Kind::FunctionDefinition | Kind::ClassDefinition, _) => bind(node.child(0), VariableKind::Declaration),
            (Kind::TypeAliasStatement, _) => bind(alias_name(node), VariableKind::Local),
            (Kind::ImportStatement | Kind::ImportFromStatement | Kind::FutureImportStatement, _) => {
                imported_items(node).for_each(|item| bind(imported_name(item), VariableKind::Import));
            }
            (Kind::GlobalStatement, _) => {
                all.entry(place.scope).or_default().globals.extend(node.children().map(name_of))
            }
            (Kind::NonlocalStatement, _) => {
                all.entry(place.scope).or_default().nonlocals.extend(node.children().map(name_of))
            }
            (Kind::Yield, _) => all.entry(place.scope).or_default().is_generator = true,
            (Kind::Identifier, _) if matches!(node.text(), "super" | "__class__") => {
                place.class.into_iter().for_each(|class| all.entry(class.id).or_default().needs_class = true);
            }
            _ => {}
        }
        for (index, child) in node.children().enumerate().rev() {
            pending.extend(place_of_child(node, index, place).map(|place| (child, place)));
        }
    }
    let mut promoted = Vec::new();
    for (_, Bindings { names, globals, .. }) in all.iter().filter(|(scope, _)| **scope != root.id) {
        promoted.extend(names.iter().filter(|(name, ..)| globals.contains(name)));
    }
    promoted.sort_by_key(|(_, _, identifier): &(_, _, Node)| identifier.bytes().start);
    all.entry(root.id).or_default().names.extend(promoted);
    all
}

/// The identifier that a `type` statement binds.
pub fn alias_name(statement: Node) -> Node {
    let written = statement.child(0).child(0);
    if written.is(Kind::Identifier) { written } else { written.child(0) }
}

/// `None` if the child can bind nothing.
fn place_of_child<'tree>(node: Node<'tree>, index: usize, place: Place<'tree>) -> Option<Place<'tree>> {
    let is_body = index + 1 == node.child_ids().len();
    let role = match (node.kind(), place.role) {
        (Kind::FunctionDefinition | Kind::Lambda, _) if is_body => {
            return Some(Place { scope: node.id, role: Role::Code, ..place });
        }
        (Kind::ClassDefinition, _) if is_body => {
            return Some(Place { scope: node.id, class: Some(node), role: Role::Code });
        }
        (Kind::ClassPattern | Kind::KeywordArgument, Role::Pattern) if index == 0 => return None,
        (_, Role::Pattern) => Role::Pattern,
        (Kind::CaseClause, _) if !matches!(node.child(index).kind(), Kind::Block | Kind::IfClause) => Role::Pattern,
        (Kind::Tuple | Kind::List | Kind::ListSplat | Kind::ParenthesizedExpression, Role::Target)
        | (Kind::DeleteStatement, _) => Role::Target,
        (Kind::Assignment | Kind::AugmentedAssignment | Kind::ForStatement | Kind::NamedExpression, _)
            if index == 0 =>
        {
            Role::Target
        }
        (Kind::AsPattern, _) if index == 1 => Role::Target,
        (Kind::ExceptClause, _) if index == 1 && node.has("as") => Role::Target,
        (Kind::ImportStatement | Kind::ImportFromStatement | Kind::FutureImportStatement, _) => return None,
        _ => Role::Code,
    };
    Some(Place { role, ..place })
}

/// The identifiers that an assignment to `target` binds.
pub fn target_names(target: Node) -> Vec<Node> {
    let (mut names, mut pending) = (Vec::new(), vec![target]);
    while let Some(node) = pending.pop() {
        match node.kind() {
            Kind::Identifier => names.push(node),
            Kind::Tuple | Kind::List | Kind::ListSplat | Kind::ParenthesizedExpression => {
                pending.extend(node.children().rev())
            }
            _ => {}
        }
    }
    names
}
