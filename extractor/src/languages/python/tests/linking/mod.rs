//! Linking Python, on small projects.

mod classes;
mod modules;
mod names;

use crate::extract;
use crate::ir::*;
use crate::kit::link::Program;
use crate::languages::python::PYTHON;
use crate::source_tree::SourceTree;
use std::io;
use std::sync::Arc;

struct NoManifests;

impl SourceTree for NoManifests {
    fn read(&self, _: &str) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

struct Project(Program);

fn link(files: &[(&str, &str)]) -> Project {
    let lowered = files.iter().map(|(path, text)| (path.to_string(), extract(PYTHON, text).unwrap()));
    let tree: Arc<dyn SourceTree> = Arc::new(NoManifests);
    let program = crate::link::link(lowered.collect(), &tree, &Default::default());
    program.units.iter().for_each(|unit| verify_linked(unit).unwrap_or_else(|error| panic!("{error}\n{unit}")));
    Project(program)
}

/// Checks the arguments of the calls to `show` in `main.py`.
#[track_caller]
fn assert_shown(main: &str, others: &[(&str, &str)], expected: &[&str]) -> Project {
    let project = link(&[&[("main.py", main)], others].concat());
    assert_eq!(project.shown("main.py"), expected, "{main}");
    project
}

impl Project {
    fn unit(&self, path: &str) -> &Unit {
        &self.0.units[self.0.paths.iter().position(|own| own == path).expect(path)]
    }

    /// Applies `describe` to the instruction behind each argument of each call to `show`.
    fn arguments(&self, path: &str, describe: impl Fn(&Function, Register) -> String) -> Vec<String> {
        let mut described = Vec::new();
        for function in &self.unit(path).functions {
            for instruction in &function.body {
                if let Op::Call(call) = &instruction.op
                    && call.name == "show"
                {
                    described.extend(call.arguments.iter().map(|argument| describe(function, argument.register())));
                }
            }
        }
        described
    }

    fn shown(&self, path: &str) -> Vec<String> {
        self.arguments(path, |function, register| self.spell(self.unit(path), function, register))
    }

    /// An expression, with globals as `path:name`, namespaces as `path:*`, and variables as their last value.
    fn spell(&self, unit: &Unit, function: &Function, register: Register) -> String {
        let spell = |register| self.spell(unit, function, register);
        let place = function.body.iter().position(|instruction| instruction.result == Some(register)).unwrap();
        match function.body[place].op {
            Op::LoadVariable(loaded) => {
                let stored = function.body[..place].iter().rev().find_map(|instruction| match instruction.op {
                    Op::StoreVariable { variable, value } if variable == loaded => Some(value),
                    _ => None,
                });
                stored.map_or(unit.variables[loaded.index()].name.to_string(), spell)
            }
            Op::LoadGlobal(global) => self.spell_global(global),
            Op::LoadField { object, field } => format!("({}).{field}", spell(object)),
            Op::Constant(constant) => constant.to_string(),
            Op::Call(ref call) => match call.callee {
                Callee::Value { function, receiver: None } => format!("{}() as {}", spell(function), call.name),
                Callee::Method { receiver } => format!("({}).{}()", spell(receiver), call.name),
                ref other => format!("{other:?}"),
            },
            ref other => other.kind().to_string(),
        }
    }

    fn spell_global(&self, global: Global) -> String {
        let Global::Variable(unit, variable) = global else { return global.to_string() };
        let name = self.0.unit(unit).variables[variable.index()].name;
        format!("{}:{}", self.0.paths[unit.index()], if name.is_empty() { "*" } else { &name })
    }

    /// The attributes of each namespace object that the file builds.
    fn namespaces(&self, path: &str) -> Vec<Vec<&str>> {
        let body = &self.unit(path).functions[0].body;
        let objects = body.iter().filter(|instruction| instruction.op == Op::NewObject(ObjectKind::Plain));
        let attributes = |made: &Instruction| {
            let names = body.iter().filter_map(|instruction| match instruction.op {
                Op::StoreField { object, field: FieldName::Named(name), .. } if Some(object) == made.result => {
                    Some(name.as_str())
                }
                _ => None,
            });
            names.collect()
        };
        objects.map(attributes).collect()
    }
}
