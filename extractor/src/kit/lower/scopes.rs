//! Lexical scopes: which variable or local class a name stands for.

use crate::ir::{ClassId, Name, VariableId};
use rustc_hash::FxHashMap;

/// The default is the file's.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ScopeId(u32);

/// A scope outlives its block, so that code can be lowered later in the scope where it was written.
#[derive(Default)]
pub struct Scopes {
    pub current: ScopeId,
    /// The parent of each scope after the file's.
    parents: Vec<ScopeId>,
    /// `None` hides what an outer scope has.
    variables: FxHashMap<(ScopeId, Name), Option<VariableId>>,
    classes: FxHashMap<(ScopeId, Name), Option<ClassId>>,
}

impl Scopes {
    /// Starts a scope, and gives the one to go back to.
    pub fn open(&mut self) -> ScopeId {
        self.parents.push(self.current);
        std::mem::replace(&mut self.current, ScopeId(self.parents.len() as u32))
    }

    pub fn restore(&mut self, outer: ScopeId) {
        self.current = outer;
    }

    pub fn bind(&mut self, name: Name, variable: VariableId) {
        self.variables.insert((self.current, name), Some(variable));
    }

    /// Leaves `name` to the link stage from here on, as where a field hides a local.
    pub fn hide(&mut self, name: Name) {
        self.variables.insert((self.current, name), None);
    }

    /// `None` hides a local class behind a member class or a type parameter.
    pub fn set_class(&mut self, name: Name, class: Option<ClassId>) {
        self.classes.insert((self.current, name), class);
    }

    /// What the current scope itself binds to `name`.
    pub fn own(&self, name: Name) -> Option<VariableId> {
        self.variables.get(&(self.current, name)).copied().flatten()
    }

    pub fn variable(&self, name: Name) -> Option<VariableId> {
        *self.outwards().find_map(|scope| self.variables.get(&(scope, name)))?
    }

    pub fn class(&self, name: Name) -> Option<ClassId> {
        *self.outwards().find_map(|scope| self.classes.get(&(scope, name)))?
    }

    fn outwards(&self) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(self.current), |scope| Some(self.parents[scope.0.checked_sub(1)? as usize]))
    }

    /// The variables of the file's own scope, in order.
    pub fn of_file(&self) -> Vec<VariableId> {
        let in_file = self.variables.iter().filter(|((scope, _), _)| *scope == ScopeId::default());
        let mut variables: Vec<_> = in_file.filter_map(|(_, variable)| *variable).collect();
        variables.sort_unstable();
        variables
    }
}
