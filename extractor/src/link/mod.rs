//! Resolves names across files, by rewriting every unlinked form of the IR into a linked one.

mod again;
mod java;
mod javascript;
mod paths;
mod python;
mod settings;

pub use again::Relinker;

use crate::ir::{Class, ClassRef, Function, FunctionRef, Unit, UnitId};
use crate::source_tree::SourceTree;
use hornbeam_facts::library::Library;
use std::sync::Arc;

/// A project's files, sorted by path. A [`UnitId`] indexes both lists.
#[derive(Debug, Default)]
pub struct Program {
    pub paths: Vec<String>,
    pub units: Vec<Unit>,
    /// For each class that can have several bases, itself and then the project's classes in which it looks for a member.
    pub method_orders: Vec<Vec<ClassRef>>,
}

impl Program {
    pub fn unit(&self, unit: UnitId) -> &Unit {
        &self.units[unit.index()]
    }

    pub fn class(&self, ClassRef(unit, class): ClassRef) -> &Class {
        &self.unit(unit).classes[class.index()]
    }

    pub fn function(&self, FunctionRef(unit, function): FunctionRef) -> &Function {
        &self.unit(unit).functions[function.index()]
    }
}

/// Links `files`. `tree` gives the manifests that steer module resolution, and `library` what is known of absent code.
pub fn link(mut files: Vec<(String, Unit)>, tree: &Arc<dyn SourceTree>, library: &Library) -> Program {
    files.sort_by(|left, right| left.0.cmp(&right.0));
    let (paths, units) = files.into_iter().unzip();
    let mut program = Program { paths, units, method_orders: Vec::new() };
    java::link(&mut program, library);
    javascript::link(&mut program, tree, library);
    python::link(&mut program, &**tree, library);
    program
}
