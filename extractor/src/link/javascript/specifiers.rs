//! Finds the file that a module specifier means, as Node and bundlers do.

use super::manifest::Manifest;
use crate::ir::{Name, UnitId};
use crate::source_tree::SourceTree;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BTreeSet;

const EXTENSIONS: [&str; 4] = ["js", "jsx", "mjs", "cjs"];

/// The fields that may name a package's main file. Later ones serve when the earlier name a file yet to be built.
const MAIN_FIELDS: [&str; 3] = ["main", "module", "source"];

/// The modules of Node that need no `node:` prefix. They win over packages of the same name.
const BUILT_IN: &str = "assert async_hooks buffer child_process cluster console constants crypto dgram \
    diagnostics_channel dns domain events fs http http2 https inspector module net os path perf_hooks process punycode \
    querystring readline repl stream string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads \
    zlib";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Unit(UnitId),
    /// A package or built-in module by its specifier, or any other file by its path from the root, after `./`.
    Outside(Name),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mode {
    Import,
    Require,
}

impl Mode {
    fn conditions(self) -> &'static [&'static str] {
        match self {
            Mode::Import => &["source", "node", "import", "module", "default"],
            Mode::Require => &["source", "node", "require", "module", "default"],
        }
    }
}

pub struct Resolver<'a> {
    tree: &'a dyn SourceTree,
    files: FxHashMap<&'a str, UnitId>,
    /// By folder. The root is the empty path.
    manifests: FxHashMap<&'a str, Manifest>,
    /// The folders of the project's own packages, by name.
    packages: FxHashMap<String, Vec<&'a str>>,
}

/// The folders around `path`, innermost first.
fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(end, _)| &path[..end]).chain([""])
}

/// Appends `relative` to `folder`. The result starts with `..` if it leaves the root.
fn join(folder: &str, relative: &str) -> String {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split('/')) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Splits `@scope/name/x` into `@scope/name` and `/x`.
fn split_package(specifier: &str) -> (&str, &str) {
    let end = specifier.match_indices('/').nth(usize::from(specifier.starts_with('@')));
    specifier.split_at(end.map_or(specifier.len(), |(end, _)| end))
}

impl<'a> Resolver<'a> {
    pub fn new(files: impl Iterator<Item = (&'a str, UnitId)>, tree: &'a dyn SourceTree) -> Self {
        let files: FxHashMap<_, _> = files.collect();
        let (mut manifests, mut packages) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        for folder in files.keys().flat_map(|path| folders(path)).collect::<BTreeSet<_>>() {
            let bytes = tree.read(&join(folder, "package.json"));
            let Some(manifest) = bytes.ok().and_then(|bytes| Manifest::parse(&bytes)) else { continue };
            if let Some(name) = manifest.text("name")
                && !folder.split('/').any(|part| part == "node_modules")
            {
                packages.entry(name.to_owned()).or_default().push(folder);
            }
            manifests.insert(folder, manifest);
        }
        Resolver { tree, files, manifests, packages }
    }

    /// Resolves `specifier`, written in the file `importer`.
    pub fn resolve(&self, importer: &str, specifier: &str, mode: Mode) -> Target {
        if matches!(specifier.split('/').next(), Some("." | "..")) {
            let path = join(folders(importer).next().unwrap_or_default(), specifier);
            let names_folder = matches!(specifier.rsplit('/').next(), Some("" | "." | ".."));
            let unit = if names_folder { self.folder(&path) } else { self.file_or_folder(&path) };
            let prefix = if path.split('/').next() == Some("..") { "" } else { "./" };
            return unit.map_or_else(|| Target::Outside(Name::from(&format!("{prefix}{path}"))), Target::Unit);
        }
        let private = specifier.starts_with('#').then(|| self.private_import(importer, specifier, mode));
        private.flatten().unwrap_or_else(|| self.bare(importer, specifier, mode))
    }

    fn private_import(&self, importer: &str, specifier: &str, mode: Mode) -> Option<Target> {
        let (folder, manifest) = folders(importer).find_map(|folder| Some((folder, self.manifests.get(folder)?)))?;
        manifest.imports(specifier, mode.conditions()).iter().find_map(|target| {
            if target.starts_with("./") {
                self.file(&join(folder, target)).map(Target::Unit)
            } else {
                Some(self.bare(importer, target, mode))
            }
        })
    }

    fn bare(&self, importer: &str, specifier: &str, mode: Mode) -> Target {
        if let Some(built_in) = specifier.strip_prefix("node:") {
            return Target::Outside(Name::from(built_in));
        }
        let (name, subpath) = split_package(specifier);
        let is_built_in = BUILT_IN.split(' ').any(|built_in| built_in == name);
        let unit = if is_built_in { None } else { self.package(importer, name, subpath, mode) };
        unit.map_or_else(|| Target::Outside(Name::from(specifier)), Target::Unit)
    }

    /// Looks in `node_modules`, where that is analysed, and then in the nearest package of the project with this name.
    fn package(&self, importer: &str, name: &str, subpath: &str, mode: Mode) -> Option<UnitId> {
        let installed = |folder| self.package_file(&join(folder, &format!("node_modules/{name}")), subpath, mode);
        folders(importer).find_map(installed).or_else(|| {
            let shared = |folder: &str| folder.split('/').zip(importer.split('/')).take_while(|(a, b)| a == b).count();
            let nearest =
                self.packages.get(name)?.iter().min_by_key(|folder| (Reverse(shared(folder)), folder.len()))?;
            self.package_file(nearest, subpath, mode)
        })
    }

    fn package_file(&self, folder: &str, subpath: &str, mode: Mode) -> Option<UnitId> {
        let exported = |manifest: &Manifest| manifest.exports(&format!(".{subpath}"), mode.conditions());
        match self.manifests.get(folder).and_then(exported) {
            Some(targets) => targets.iter().find_map(|target| self.file(&join(folder, target))),
            None if subpath.is_empty() => self.folder(folder),
            None => self.file_or_folder(&join(folder, subpath)),
        }
    }

    fn file_or_folder(&self, path: &str) -> Option<UnitId> {
        // `x.json` comes before the folder `x`.
        self.file(path).or_else(|| self.folder(path).filter(|_| self.tree.read(&format!("{path}.json")).is_err()))
    }

    fn file(&self, path: &str) -> Option<UnitId> {
        let extended = |extension| self.files.get(format!("{path}.{extension}").as_str());
        self.files.get(path).or_else(|| EXTENSIONS.into_iter().find_map(extended)).copied()
    }

    fn folder(&self, folder: &str) -> Option<UnitId> {
        let index = |folder: &str| self.file(&join(folder, "index"));
        let main = |field| {
            let main = join(folder, self.manifests.get(folder)?.text(field)?);
            self.file(&main).or_else(|| index(&main))
        };
        MAIN_FIELDS.into_iter().find_map(main).or_else(|| index(folder))
    }
}
