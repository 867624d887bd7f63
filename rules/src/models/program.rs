//! Compiles a model's effects to a small program over slots, and refuses the effects that mean nothing.
//!
//! A temporary is named after the path that it holds, so that flows with a common prefix share it. Every temporary
//! costs memory at each matching call.

use std::collections::BTreeSet;

use super::effect::{Effect, EffectKind, Path, Place, Root, Step};
use super::error::Fault;
use super::language::{Language, only_with};
use super::lexer::RECORDER;
use super::selector::{Arguments, Range, UNBOUNDED};
use hornbeam_extractor::ir::Trait;

type Slot = String;

const THIS: &str = "this";
const RESULT: &str = "result";
const ITEM: &str = "[]";
const UNKNOWN_PROPERTY: &str = "[*]";
const ANY_POSITION: &str = "[#]";
const KEY: &str = "<key>";
const RECEIVER_INDEX: i32 = -1;

/// One row of a `model_*` relation, without the model.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Operation {
    Argument { slot: Slot, first: i32, last: i32 },
    Keyword { slot: Slot, name: String },
    Temporary { slot: Slot },
    Allocate { slot: Slot, type_name: String },
    Load { base: Slot, field: String, to: Slot },
    KeyedLoad { base: Slot, key: Slot, to: Slot },
    Copy { from: Slot, to: Slot },
    Derive { from: Slot, to: Slot },
    Store { base: Slot, field: String, from: Slot },
    KeyedStore { base: Slot, key: Slot, from: Slot },
    Inherit { object: Slot, from: Slot, how: &'static str },
    Call { call: Slot, callee: Slot },
    CallArgument { call: Slot, index: i32, from: Slot },
    CallSpread { call: Slot, from: Slot },
    CallForward { call: Slot, first: i32 },
}

/// The effects that one declaration gives to a method, with type names resolved.
#[derive(Debug)]
pub(super) struct Body {
    pub language: Language,
    pub arity: Range,
    pub is_constructor: bool,
    pub returns: Option<String>,
    pub effects: Vec<Effect>,
}

/// The program that has the effects of all `bodies`.
pub(super) fn compile<'a>(bodies: impl Iterator<Item = &'a Body> + Clone) -> Result<BTreeSet<Operation>, Fault> {
    let mut operations = BTreeSet::new();
    // Explicit allocations go first, since an object keeps the type that it is first given.
    for allocations in [true, false] {
        for body in bodies.clone() {
            for effect in &body.effects {
                if matches!(effect.kind, EffectKind::New { .. }) == allocations {
                    Compiler { body, line: effect.line, operations: &mut operations }.effect(&effect.kind)?;
                }
            }
        }
    }
    Ok(operations)
}

struct Compiler<'a> {
    body: &'a Body,
    line: u32,
    operations: &'a mut BTreeSet<Operation>,
}

impl Compiler<'_> {
    fn effect(&mut self, effect: &EffectKind) -> Result<(), Fault> {
        match effect {
            EffectKind::Copy { from, to } => {
                to.iter().try_for_each(|to| from.iter().try_for_each(|from| self.copy(from.place(), to.place())))
            }
            EffectKind::Derive { from, to } => to.iter().try_for_each(|to| self.derive(from, to.place())),
            EffectKind::New { type_name, to } => {
                let type_name = type_name.clone().unwrap_or_else(|| self.default_type(to.place(), None));
                self.create(to.place(), type_name).map(drop)
            }
            EffectKind::Call { callees } => callees.iter().try_for_each(|callee| self.call(callee.place()).map(drop)),
        }
    }

    fn copy(&mut self, from: Place<'_>, to: Place<'_>) -> Result<(), Fault> {
        if let Some((callee, Step::Parameters)) = to.split_last() {
            return self.pass_all(from, callee);
        }
        if *to.root == Root::Return && to.steps.is_empty() && !matches!(from.steps.last(), None | Some(Step::Return)) {
            let result = self.root(&Root::Return)?;
            return self.load(from, result);
        }
        let from = self.read(from)?;
        self.write(from, to)
    }

    fn derive(&mut self, sources: &[Path], to: Place<'_>) -> Result<(), Fault> {
        let is_new_value = *to.root == Root::Return || (*to.root == Root::This && self.body.is_constructor);
        let derived = if is_new_value && to.steps.is_empty() {
            self.root(to.root)?
        } else {
            let names: Vec<String> = sources.iter().map(|source| source.place().to_string()).collect();
            let derived = self.temporary(format!("derived from {}", names.join(", ")));
            self.write(derived.clone(), to)?;
            derived
        };
        for source in sources {
            let from = self.read(source.place())?;
            self.add(Operation::Derive { from, to: derived.clone() });
        }
        Ok(())
    }

    /// Gives `callee` its whole list of arguments.
    fn pass_all(&mut self, from: Place<'_>, callee: Place<'_>) -> Result<(), Fault> {
        let call = self.call(callee)?;
        let operation = match (from.root, from.split_last()) {
            (_, Some((array, Step::Item))) => Operation::CallSpread { call, from: self.read(array)? },
            (
                &Root::Arguments(Arguments { positions: Some(Range { first, last: UNBOUNDED }), keyword: None }),
                None,
            ) => Operation::CallForward { call, first },
            _ => return Err(self.misplaced_parameters()),
        };
        self.add(operation);
        Ok(())
    }

    /// The slot that holds what is found at `place`.
    fn read(&mut self, place: Place<'_>) -> Result<Slot, Fault> {
        match place.split_last() {
            None => self.root(place.root),
            Some((callee, Step::Return)) => self.call(callee),
            Some(_) => {
                let slot = self.temporary(place.to_string());
                self.load(place, slot.clone())?;
                Ok(slot)
            }
        }
    }

    fn load(&mut self, place: Place<'_>, to: Slot) -> Result<(), Fault> {
        let unreadable = |compiler: &Self| {
            compiler.fault(format!("`{place}` cannot be read"), "it can only stand on the right of an arrow")
        };
        let (owner, step) = place.split_last().ok_or_else(|| unreadable(self))?;
        let operation = match (step, field(step)) {
            (_, Some(field)) if field == UNKNOWN_PROPERTY => {
                return Err(self.fault(format!("`{place}` cannot be read"), "`.Item` reads any property"));
            }
            (_, Some(field)) => Operation::Load { base: self.container(owner, step)?, field, to },
            (Step::At(key), _) => Operation::KeyedLoad {
                base: self.container(owner, step)?,
                key: self.arguments(&Arguments::at(*key))?,
                to,
            },
            (Step::Each, _) => {
                self.require(Trait::LoopsOverKeys, "`Each`", "write `.Item` or `.Key`")?;
                let base = self.container(owner, step)?;
                self.add(Operation::Load { base: base.clone(), field: KEY.to_owned(), to: to.clone() });
                Operation::Load { base, field: ANY_POSITION.to_owned(), to }
            }
            (Step::Parameter(index), _) if is_handed_over(owner) => {
                let base = self.create(owner, RECORDER.to_owned())?;
                Operation::Load { base, field: format!("<argument {index}>"), to }
            }
            _ => return Err(unreadable(self)),
        };
        self.add(operation);
        Ok(())
    }

    /// The object at `place`, from which `step` reads.
    fn container(&mut self, place: Place<'_>, step: &Step) -> Result<Slot, Fault> {
        if is_handed_over(place) { self.create(place, self.default_type(place, Some(step))) } else { self.read(place) }
    }

    fn write(&mut self, from: Slot, place: Place<'_>) -> Result<(), Fault> {
        let Some((owner, step)) = place.split_last() else {
            if *place.root != Root::Return {
                let cause = format!("`{place}` is the caller's own value and cannot be replaced");
                return Err(self.fault(cause, format!("store into it, as in `{place}.Item`")));
            }
            let to = self.root(&Root::Return)?;
            self.add(Operation::Copy { from, to });
            return Ok(());
        };
        let unwritable = || self.fault(format!("`{place}` cannot be written"), "write `.Item` or `.Key`");
        let operation = match (step, field(step)) {
            (Step::Each, _) => return Err(unwritable()),
            (_, Some(field)) if field == ANY_POSITION => return Err(unwritable()),
            (_, Some(field)) => Operation::Store { base: self.target(owner, step)?, field, from },
            (Step::At(key), _) => Operation::KeyedStore {
                base: self.target(owner, step)?,
                key: self.arguments(&Arguments::at(*key))?,
                from,
            },
            (Step::Prototype, _) => Operation::Inherit { object: self.target(owner, step)?, from, how: "prototype" },
            (Step::Properties, _) => Operation::Inherit { object: self.target(owner, step)?, from, how: "copy" },
            (Step::Parameter(index), _) => Operation::CallArgument { call: self.call(owner)?, index: *index, from },
            (Step::Receiver, _) => Operation::CallArgument { call: self.call(owner)?, index: RECEIVER_INDEX, from },
            (Step::Parameters, _) => return Err(self.misplaced_parameters()),
            _ => {
                let cause = format!("`{place}` is up to the function that is called");
                return Err(self.fault(cause, "it can only stand on the left of an arrow"));
            }
        };
        self.add(operation);
        Ok(())
    }

    /// The object at `place`, into which `step` writes: the caller's, or else a new one.
    fn target(&mut self, place: Place<'_>, step: &Step) -> Result<Slot, Fault> {
        match (place.root, place.steps.last()) {
            (Root::This | Root::Arguments(_), None) | (_, Some(Step::Return)) => self.read(place),
            _ => self.create(place, self.default_type(place, Some(step))),
        }
    }

    /// Allocates the object at `place`, unless that is done already.
    fn create(&mut self, place: Place<'_>, type_name: String) -> Result<Slot, Fault> {
        let is_result = *place.root == Root::Return && place.steps.is_empty();
        let slot = if is_result { self.root(&Root::Return)? } else { self.temporary(format!("new {place}")) };
        let allocates =
            |operation: &Operation| matches!(operation, Operation::Allocate { slot: other, .. } if *other == slot);
        if !self.operations.iter().any(allocates) {
            self.add(Operation::Allocate { slot: slot.clone(), type_name });
            if !is_result {
                self.write(slot.clone(), place)?;
            }
        }
        Ok(slot)
    }

    /// The type of an object at `place` that no `new` names, given the step through which it is used.
    fn default_type(&self, place: Place<'_>, step: Option<&Step>) -> String {
        let declared = self.body.returns.as_deref().filter(|_| place.steps.is_empty());
        let is_position = |name: &str| name.bytes().all(|byte| byte.is_ascii_digit());
        let is_sequence = match step {
            Some(Step::Field(name)) => is_position(name),
            step => step == Some(&Step::Item),
        };
        let language = self.body.language;
        let name = match is_sequence {
            _ if language.has(Trait::DispatchesByType) => declared.unwrap_or(language.family.object_type),
            true => language.family.array_type,
            false => language.family.object_type,
        };
        name.to_owned()
    }

    fn call(&mut self, callee: Place<'_>) -> Result<Slot, Fault> {
        let call = self.temporary(format!("{callee}.Return"));
        let callee = self.read(callee)?;
        self.add(Operation::Call { call: call.clone(), callee });
        Ok(call)
    }

    fn root(&mut self, root: &Root) -> Result<Slot, Fault> {
        match root {
            Root::This => Ok(THIS.to_owned()),
            Root::Return if self.body.is_constructor => {
                Err(self.fault("a constructor has no `Return`", "the new object is `This`"))
            }
            Root::Return if self.body.returns.as_deref() == Some("void") => {
                Err(self.fault("a `void` method has no `Return`", "correct its return type, or the flow"))
            }
            Root::Return => Ok(RESULT.to_owned()),
            Root::Arguments(arguments) => self.arguments(arguments),
        }
    }

    fn arguments(&mut self, arguments: &Arguments) -> Result<Slot, Fault> {
        let slot = arguments.to_string();
        if let Some(Range { first, last }) = arguments.positions {
            let most = self.body.arity.last;
            let highest = if last == UNBOUNDED { first } else { last };
            if highest >= most {
                let cause = format!("there is no argument {highest} in a call with at most {most}");
                return Err(self.fault(cause, "arguments count from 0, after the receiver"));
            }
            self.add(Operation::Argument { slot: slot.clone(), first, last });
        }
        if let Some(name) = &arguments.keyword {
            self.require(Trait::TakesKeywords, "keyword arguments", "give the position, as in `Argument[0]`")?;
            self.add(Operation::Keyword { slot: slot.clone(), name: name.clone() });
        }
        Ok(slot)
    }

    fn require(&self, needed: Trait, feature: &str, suggestion: &str) -> Result<(), Fault> {
        if self.body.language.has(needed) { Ok(()) } else { Err(self.fault(only_with(needed, feature), suggestion)) }
    }

    fn temporary(&mut self, slot: Slot) -> Slot {
        self.add(Operation::Temporary { slot: slot.clone() });
        slot
    }

    fn add(&mut self, operation: Operation) {
        self.operations.insert(operation);
    }

    fn misplaced_parameters(&self) -> Fault {
        let suggestion = "forward arguments with `Argument[1..] ->`, or spread an array with `Argument[1].Item ->`";
        self.fault("`Parameter[0..]` takes a whole list of arguments", suggestion)
    }

    fn fault(&self, cause: impl Into<String>, suggestion: impl Into<String>) -> Fault {
        Fault::new(self.line, cause, suggestion)
    }
}

fn field(step: &Step) -> Option<String> {
    match step {
        Step::Item => Some(ITEM.to_owned()),
        Step::Key => Some(KEY.to_owned()),
        Step::Field(name) if name == "#" => Some(ANY_POSITION.to_owned()),
        Step::Field(name) if name == "*" => Some(UNKNOWN_PROPERTY.to_owned()),
        Step::Field(name) => Some(name.clone()),
        _ => None,
    }
}

/// Whether the library makes the value at `place` and hands it to a callback.
fn is_handed_over(place: Place<'_>) -> bool {
    matches!(place.split_last(), Some((callee, Step::Parameter(_) | Step::Receiver)) if !is_handed_over(callee))
}
