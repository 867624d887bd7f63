//! The lattices' columns of one row, as a lattice of ascent's.

use std::cmp::Ordering;

use crate::{Lub, Value};

/// Each value carries its operation, since a flat lattice's top is known only once it has been interned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Elements<const COLUMNS: usize>(pub [(Lub, Value); COLUMNS]);

impl<const COLUMNS: usize> Elements<COLUMNS> {
    pub fn values(&self) -> [Value; COLUMNS] {
        self.0.map(|(_, value)| value)
    }

    fn joined(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(other.values()).for_each(|((lub, value), other)| *value = lub.of(*value, other));
        self
    }
}

impl<const COLUMNS: usize> PartialOrd for Elements<COLUMNS> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match self.joined(other) {
            _ if self == other => Some(Ordering::Equal),
            joined if joined == *self => Some(Ordering::Greater),
            joined => (joined == *other).then_some(Ordering::Less),
        }
    }
}

impl<const COLUMNS: usize> ascent::Lattice for Elements<COLUMNS> {
    fn join_mut(&mut self, other: Self) -> bool {
        std::mem::replace(self, self.joined(&other)) != *self
    }

    fn meet_mut(&mut self, _: Self) -> bool {
        unreachable!("ascent only joins, and a rule's meets are steps of its plan")
    }
}
