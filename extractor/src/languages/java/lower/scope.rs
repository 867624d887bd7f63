//! Which local variable or local class a simple name stands for.

use crate::ir::{ClassId, Name, VariableId};
use ustr::UstrMap;

#[derive(Clone, Copy, Default)]
struct Meaning {
    variable: Option<VariableId>,
    class: Option<ClassId>,
}

#[derive(Default)]
pub struct Scope {
    meanings: UstrMap<Meaning>,
    /// The earlier meaning of each name that was declared, in order.
    shadowed: Vec<(Name, Meaning)>,
}

/// The state to go back to at the end of a block.
#[derive(Clone, Copy)]
pub struct Mark(usize);

impl Scope {
    pub fn mark(&self) -> Mark {
        Mark(self.shadowed.len())
    }

    pub fn restore(&mut self, mark: Mark) {
        for (name, meaning) in self.shadowed.drain(mark.0..).rev() {
            self.meanings.insert(name, meaning);
        }
    }

    /// `None` hides a local behind a field.
    pub fn set_variable(&mut self, name: Name, variable: Option<VariableId>) {
        self.shadow(name).variable = variable;
    }

    /// `None` hides a local class behind a member class or a type parameter.
    pub fn set_class(&mut self, name: Name, class: Option<ClassId>) {
        self.shadow(name).class = class;
    }

    fn shadow(&mut self, name: Name) -> &mut Meaning {
        let meaning = self.meanings.entry(name).or_default();
        self.shadowed.push((name, *meaning));
        meaning
    }

    pub fn variable(&self, name: Name) -> Option<VariableId> {
        self.meanings.get(&name)?.variable
    }

    pub fn class(&self, name: Name) -> Option<ClassId> {
        self.meanings.get(&name)?.class
    }
}
