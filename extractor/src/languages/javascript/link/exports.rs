//! Follows an imported name to what defines it, through re-exports, `export *` and cycles.

use super::resolution::{Mode, Resolver, Target};
use crate::ir::{Export, ImportItem, Name, Unit, UnitId, VariableId};
use rustc_hash::{FxHashMap, FxHashSet};

/// How to reach the value of an import.
#[derive(Clone, Debug)]
pub enum Binding {
    Variable(UnitId, VariableId),
    Namespace(UnitId),
    /// The `exports` field of the CommonJS `module` in this variable.
    Exports(UnitId, VariableId),
    Outside(Name),
    Member(Box<Binding>, Name),
    /// The last of these that has a value.
    Any(Vec<Binding>),
}

impl Binding {
    pub fn namespace(&self) -> Option<UnitId> {
        if let Binding::Namespace(unit) = *self { Some(unit) } else { None }
    }
}

/// One step in filling a namespace object.
pub enum Entry {
    Named(Name, Binding),
    /// All properties of a module whose names are not known.
    Spread(Binding),
}

#[derive(Clone, Copy)]
enum Source {
    Local(VariableId),
    Imported(Target, ImportItem),
}

/// What one file offers and takes, with its specifiers resolved.
#[derive(Default)]
struct Interface {
    path: Name,
    imports: Vec<(VariableId, Target, ImportItem)>,
    names: Vec<Name>,
    sources: FxHashMap<Name, Source>,
    forwarded: Vec<Target>,
    common_js: Option<VariableId>,
}

impl Interface {
    fn new(path: &str, unit: &Unit, resolver: &Resolver) -> Interface {
        let resolve = |from: Name| resolver.resolve(path, from, Mode::Import);
        let imports =
            unit.imports.iter().filter_map(|import| Some((import.variable?, resolve(import.from), import.item)));
        let mut interface =
            Interface { path: Name::from(&format!("./{path}")), imports: imports.collect(), ..Default::default() };
        let imported: FxHashMap<_, _> = interface
            .imports
            .iter()
            .map(|&(variable, target, item)| (variable, Source::Imported(target, item)))
            .collect();
        for export in &unit.exports {
            match *export {
                Export::Variable { name, variable } => {
                    interface.offer(name, imported.get(&variable).copied().unwrap_or(Source::Local(variable)));
                }
                Export::Forward { name, from, item } => interface.offer(name, Source::Imported(resolve(from), item)),
                Export::ForwardAll { from } => interface.forwarded.push(resolve(from)),
                Export::CommonJs { module } => interface.common_js = Some(module),
                Export::Global { .. } => {}
            }
        }
        interface
    }

    fn offer(&mut self, name: Name, source: Source) {
        if self.sources.insert(name, source).is_none() {
            self.names.push(name);
        }
    }
}

pub struct Exports {
    interfaces: FxHashMap<UnitId, Interface>,
    members: FxHashMap<(Target, Name), Binding>,
}

fn member_of(module: Binding, name: Name) -> Binding {
    Binding::Member(Box::new(module), name)
}

fn namespace(target: Target) -> Binding {
    match target {
        Target::Unit(unit) => Binding::Namespace(unit),
        Target::Outside(name) => Binding::Outside(name),
    }
}

impl Exports {
    pub fn new<'a>(files: impl Iterator<Item = (UnitId, &'a str, &'a Unit)>, resolver: &Resolver) -> Exports {
        let interfaces = files.map(|(id, path, unit)| (id, Interface::new(path, unit, resolver))).collect();
        Exports { interfaces, members: FxHashMap::default() }
    }

    /// What each imported variable of `unit` stands for.
    pub fn imports(&mut self, unit: UnitId) -> FxHashMap<VariableId, Binding> {
        let imports = self.interfaces[&unit].imports.clone();
        let bind = |(variable, target, item)| match item {
            ImportItem::Member(name) => (variable, self.member(target, name)),
            ImportItem::Module | ImportItem::All => (variable, namespace(target)),
        };
        imports.into_iter().map(bind).collect()
    }

    /// What `require` or `import()` gives.
    pub fn module(&self, target: Target, mode: Mode) -> Binding {
        if let (Target::Unit(unit), Mode::Require) = (target, mode)
            && let Interface { common_js: Some(module), names, forwarded, .. } = &self.interfaces[&unit]
            && names.is_empty()
            && forwarded.is_empty()
        {
            return Binding::Exports(unit, *module);
        }
        namespace(target)
    }

    pub fn member(&mut self, target: Target, name: Name) -> Binding {
        if let Some(known) = self.members.get(&(target, name)) {
            return known.clone();
        }
        let binding = self.search(target, name);
        self.members.insert((target, name), binding.clone());
        binding
    }

    /// Searches depth first. A module that does not list its names may have any, so it counts only if no other has it.
    pub fn search(&self, start: Target, wanted: Name) -> Binding {
        let (mut pending, mut seen, mut possible) = (vec![(start, wanted)], FxHashSet::default(), Vec::new());
        while let Some((target, name)) = pending.pop() {
            if !seen.insert((target, name)) {
                continue;
            }
            let is_default = name == "default";
            let unit = match target {
                Target::Unit(unit) => unit,
                Target::Outside(module) => {
                    let module = Binding::Outside(module);
                    possible.push(if is_default { module } else { member_of(module, name) });
                    continue;
                }
            };
            let interface = &self.interfaces[&unit];
            match interface.sources.get(&name) {
                Some(&Source::Local(variable)) => return Binding::Variable(unit, variable),
                Some(&Source::Imported(target, ImportItem::Member(name))) => pending.push((target, name)),
                Some(&Source::Imported(target, _)) => return namespace(target),
                None => {
                    if let Some(module) = interface.common_js {
                        // Node's default is the whole object; in a compiled ES module it is the member.
                        possible.extend(is_default.then_some(Binding::Exports(unit, module)));
                        possible.push(member_of(Binding::Exports(unit, module), name));
                    }
                    if !is_default {
                        pending.extend(interface.forwarded.iter().rev().map(|&target| (target, name)));
                    }
                }
            }
        }
        match (possible.len(), start) {
            // A name that nothing exports stays visible as an unknown value.
            (0, Target::Unit(unit)) => member_of(Binding::Outside(self.interfaces[&unit].path), wanted),
            (1, _) => possible.remove(0),
            _ => Binding::Any(possible),
        }
    }

    /// The contents of the namespace object of `root`. Later entries replace earlier ones.
    pub fn namespace_entries(&mut self, root: UnitId) -> Vec<Entry> {
        let default = Name::from("default");
        let common_js = self.interfaces[&root].common_js;
        let mut entries = Vec::from_iter(common_js.map(|module| Entry::Named(default, Binding::Exports(root, module))));
        let (mut pending, mut seen) = (vec![Target::Unit(root)], FxHashSet::default());
        let (mut named, mut taken) = (Vec::new(), FxHashSet::default());
        while let Some(target) = pending.pop() {
            match target {
                _ if !seen.insert(target) => {}
                Target::Outside(module) => entries.push(Entry::Spread(Binding::Outside(module))),
                Target::Unit(unit) => {
                    let interface = &self.interfaces[&unit];
                    entries.extend(interface.common_js.map(|module| Entry::Spread(Binding::Exports(unit, module))));
                    let names =
                        interface.names.iter().filter(|&&name| (unit == root || name != default) && taken.insert(name));
                    named.extend(names.map(|&name| (target, name)));
                    pending.extend(interface.forwarded.iter().rev());
                }
            }
        }
        entries.extend(named.into_iter().map(|(target, name)| Entry::Named(name, self.member(target, name))));
        entries
    }
}
