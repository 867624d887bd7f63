//! Resolves names to variables, and reads and writes them.

use super::bindings::{Bindings, mangle};
use super::class::ClassBody;
use super::*;

pub struct Scope {
    pub kind: ScopeKind,
    slots: FxHashMap<Name, Slot>,
}

pub enum ScopeKind {
    /// The module or a function, with its first parameter.
    Function {
        first: Option<VariableId>,
    },
    Class(Box<ClassBody>),
    Comprehension,
    TypeParameters,
}

#[derive(Clone, Copy)]
enum Slot {
    Variable {
        variable: VariableId,
        is_declared: bool,
    },
    /// Named in a `global` statement.
    Global,
}

impl<'tree> Lowerer<'tree> {
    pub(super) fn push_scope(&mut self, kind: ScopeKind) {
        self.scopes.push(Scope { kind, slots: FxHashMap::default() });
    }

    fn innermost(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("the module's scope is open")
    }

    /// Adds a variable to the innermost scope, unless that has the name already.
    pub(super) fn add_to_scope(&mut self, name: Name, kind: VariableKind, span: Span) {
        if !self.innermost().slots.contains_key(&name) {
            let variable = self.builder.add_variable(name, kind, Type::Unknown, span);
            self.innermost().slots.insert(name, Slot::Variable { variable, is_declared: false });
        }
    }

    pub(super) fn add_parameter_to_scope(&mut self, name: Name, variable: VariableId) {
        self.innermost().slots.insert(name, Slot::Variable { variable, is_declared: true });
        if let ScopeKind::Function { first } = &mut self.innermost().kind {
            first.get_or_insert(variable);
        }
    }

    /// Fills the innermost scope. `kind` overrides that of each binding.
    pub(super) fn add_bindings(&mut self, bindings: &Bindings, kind: Option<VariableKind>) {
        if self.scopes.len() > 1 {
            self.innermost().slots.extend(bindings.globals.iter().map(|&name| (name, Slot::Global)));
        }
        for &(name, own_kind, identifier) in &bindings.names {
            if !bindings.nonlocals.contains(&name) {
                self.add_to_scope(name, kind.unwrap_or(own_kind), identifier.span());
            }
        }
    }

    /// The class bodies around this place, innermost first.
    pub(super) fn classes(&self) -> impl Iterator<Item = &ClassBody> {
        self.scopes.iter().rev().filter_map(|scope| match &scope.kind {
            ScopeKind::Class(class) => Some(&**class),
            _ => None,
        })
    }

    /// The class whose body this place is directly in.
    pub(super) fn class_body(&mut self) -> Option<&mut ClassBody> {
        match &mut self.scopes.iter_mut().rfind(|scope| !matches!(scope.kind, ScopeKind::TypeParameters))?.kind {
            ScopeKind::Class(class) => Some(class),
            _ => None,
        }
    }

    /// The `self` or `cls` of the method around this place.
    pub(super) fn first_parameter(&self) -> Option<VariableId> {
        let class = self.scopes.iter().rposition(|scope| matches!(scope.kind, ScopeKind::Class(_)))?;
        self.scopes[class..].iter().find_map(|scope| match scope.kind {
            ScopeKind::Function { first } => first,
            _ => None,
        })
    }

    /// The name that an identifier stands for here.
    pub(super) fn name(&self, identifier: Node) -> Name {
        let text = identifier.text();
        mangle(text.starts_with("__").then(|| self.classes().next()).flatten().map(|class| class.name.as_str()), text)
    }

    pub(super) fn module_variable(&self, name: Name) -> Option<VariableId> {
        match self.scopes[0].slots.get(&name)? {
            Slot::Variable { variable, .. } => Some(*variable),
            Slot::Global => None,
        }
    }

    /// The variable that reading `name` reaches.
    pub(super) fn resolve(&self, name: Name) -> Option<VariableId> {
        let mut sees_class = true;
        for scope in self.scopes.iter().rev() {
            match (&scope.kind, scope.slots.get(&name)) {
                (ScopeKind::Class(class), _) if !sees_class && name == "__class__" => return class.holder,
                (ScopeKind::Class(_), _) if !sees_class => {}
                // Until a class binds its name, it reads the module's.
                (ScopeKind::Class(_), Some(Slot::Variable { is_declared: false, .. })) | (_, Some(Slot::Global)) => {
                    break;
                }
                (_, Some(Slot::Variable { variable, .. })) => return Some(*variable),
                (kind, None) => sees_class &= matches!(kind, ScopeKind::TypeParameters),
            }
        }
        self.module_variable(name)
    }

    pub(super) fn variable_of(&self, node: Node) -> Option<VariableId> {
        node.is(Kind::Identifier).then(|| self.resolve(self.name(node))).flatten()
    }

    /// Whether `node` is the name of this builtin, and nothing in the file hides it.
    pub(super) fn is_builtin(&self, node: Node, name: &str) -> bool {
        let is_import =
            |variable: VariableId| self.builder.unit.variables[variable.index()].kind == VariableKind::Import;
        node.text() == name && self.variable_of(node).is_none_or(is_import)
    }

    pub(super) fn load_name(&mut self, identifier: Node) -> Register {
        let name = self.name(identifier);
        let op = self.resolve(name).map_or(Op::LoadName(name), Op::LoadVariable);
        self.builder.value(op, identifier.span())
    }

    /// The scope that a store to `name` writes in.
    fn home(&self, name: Name) -> Option<usize> {
        let mut is_nested = false;
        for (index, scope) in self.scopes.iter().enumerate().rev() {
            match (&scope.kind, scope.slots.get(&name)) {
                (ScopeKind::TypeParameters, _) => {}
                (ScopeKind::Class(_), _) if is_nested => {}
                (_, Some(Slot::Global)) => return Some(0),
                (_, Some(Slot::Variable { .. })) => return Some(index),
                (kind, None) => is_nested |= !matches!(kind, ScopeKind::Comprehension),
            }
        }
        None
    }

    /// The variable that a store to `identifier` writes. Only broken code binds a name that no scope has.
    pub(super) fn written_variable(&mut self, identifier: Node) -> VariableId {
        let name = self.name(identifier);
        match self.home(name).and_then(|home| self.scopes[home].slots.get(&name)) {
            Some(Slot::Variable { variable, .. }) => *variable,
            _ => self.builder.temporary(identifier.span()),
        }
    }

    /// Starts the variable's scope, if its owner has not stored to it yet.
    pub(super) fn declare(&mut self, identifier: Node) {
        let name = self.name(identifier);
        if let Some(home) = self.home(name)
            && let Some(Slot::Variable { variable, is_declared }) = self.scopes[home].slots.get_mut(&name)
            && self.builder.unit.variables[variable.index()].owner == self.builder.current()
            && !std::mem::replace(is_declared, true)
        {
            self.builder.emit(Op::Declare(*variable), identifier.span());
        }
    }

    /// Stores to the variable alone, even in a class body.
    pub(super) fn store_variable(&mut self, identifier: Node, value: Register, span: Span) -> VariableId {
        self.declare(identifier);
        let variable = self.written_variable(identifier);
        self.builder.store(variable, value, span);
        variable
    }

    /// Binds a name, which in a class body also sets a member of the class.
    pub(super) fn bind(&mut self, identifier: Node, value: Register, span: Span) -> VariableId {
        let variable = self.store_variable(identifier, value, span);
        let name = self.name(identifier);
        if let Some(home) = self.home(name)
            && let ScopeKind::Class(class) = &self.scopes[home].kind
        {
            self.builder.store_field(class.object, &name, value, span);
        }
        variable
    }

    /// The kind of a comprehension's variable. At the top level it must not pass for a member of the module.
    pub(super) fn inner_variable_kind(&self) -> VariableKind {
        if self.builder.current() == TOP_LEVEL { VariableKind::Temporary } else { VariableKind::Local }
    }
}
