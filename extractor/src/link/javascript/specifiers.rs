//! Finds the file that a module specifier means, as Node, TypeScript and bundlers do.

use super::configuration::Configuration;
use super::manifest::Manifest;
use crate::ir::{Language, Name, UnitId};
use crate::source_tree::SourceTree;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BTreeSet;

const EXTENSIONS: [&str; 8] = ["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"];

/// The extension of a compiled file, and that of its source.
const COMPILED: [(&str, &str); 5] = [("js", "ts"), ("js", "tsx"), ("jsx", "tsx"), ("mjs", "mts"), ("cjs", "cts")];

/// The usual names of the folders that a build writes to, and of those that it reads.
const OUTPUT_FOLDERS: [&str; 10] = ["build", "cjs", "commonjs", "dist", "es", "esm", "lib", "module", "out", "output"];
const SOURCE_FOLDERS: [&str; 3] = ["src", "source", ""];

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
    /// For a JavaScript file, the TypeScript file beside it that it is compiled from.
    sources: FxHashMap<UnitId, UnitId>,
    configurations: FxHashMap<&'a str, Configuration>,
    /// By folder. The root is the empty path.
    manifests: FxHashMap<&'a str, Manifest>,
    /// The folders of the project's own packages, by name.
    packages: FxHashMap<String, Vec<&'a str>>,
}

/// The folders around `path`, innermost first.
pub fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(end, _)| &path[..end]).chain([""])
}

/// Appends `relative` to `folder`. The result starts with `..` if it leaves the root.
pub fn join(folder: &str, relative: &str) -> String {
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

/// For a declaration file such as `x.d.ts`, the `x.ts` that it takes the place of.
pub fn described_by(path: &str) -> Option<String> {
    let (stem, extension) = path.rsplit_once(".d.")?;
    matches!(extension, "ts" | "mts" | "cts").then(|| format!("{stem}.{extension}"))
}

fn source_of(files: &FxHashMap<&str, UnitId>, compiled: &str) -> Option<UnitId> {
    let (stem, extension) = compiled.rsplit_once('.')?;
    let mut sources = COMPILED.into_iter().filter(|(output, _)| *output == extension);
    sources.find_map(|(_, source)| files.get(format!("{stem}.{source}").as_str()).copied())
}

impl<'a> Resolver<'a> {
    pub fn new(files: &'a [(String, UnitId)], tree: &'a dyn SourceTree) -> Self {
        let files: FxHashMap<_, _> = files.iter().map(|(path, unit)| (path.as_str(), *unit)).collect();
        let sources = files.iter().filter_map(|(path, &unit)| Some((unit, source_of(&files, path)?))).collect();
        let all_folders: BTreeSet<_> = files.keys().flat_map(|path| folders(path)).collect();
        let (mut manifests, mut packages) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        for &folder in &all_folders {
            let path = join(folder, "package.json");
            let Ok(bytes) = tree.read(&path) else { continue };
            let Some(manifest) = Manifest::parse(&bytes) else {
                tree.pass_over(&path);
                continue;
            };
            if let Some(name) = manifest.text("name")
                && !folder.split('/').any(|part| part == "node_modules")
            {
                packages.entry(name.to_owned()).or_default().push(folder);
            }
            manifests.insert(folder, manifest);
        }
        let mut resolver = Resolver { tree, files, sources, configurations: FxHashMap::default(), manifests, packages };
        for folder in all_folders {
            let configuration =
                Configuration::read(tree, folder, &|from, specifier| resolver.shared_paths(from, specifier));
            resolver.configurations.extend(configuration.map(|configuration| (folder, configuration)));
        }
        resolver
    }

    /// Where the file of a package may be, which a configuration in the folder `from` extends.
    fn shared_paths(&self, from: &str, specifier: &str) -> Vec<String> {
        let (name, subpath) = split_package(specifier);
        let own = self.packages.get(name).into_iter().flatten().map(|folder| join(folder, subpath));
        let around = std::iter::once(from).chain(folders(from));
        around.map(|folder| join(folder, &format!("node_modules/{specifier}"))).chain(own).collect()
    }

    /// Resolves `specifier`, written in the file `importer`.
    pub fn resolve(&self, importer: &str, specifier: &str, mode: Mode) -> Target {
        match self.find(importer, specifier, mode) {
            Target::Unit(unit) if Language::of_path(importer) != Some(Language::JavaScript) => {
                Target::Unit(self.sources.get(&unit).copied().unwrap_or(unit))
            }
            target => target,
        }
    }

    fn find(&self, importer: &str, specifier: &str, mode: Mode) -> Target {
        if matches!(specifier.split('/').next(), Some("." | "..")) {
            let path = join(folders(importer).next().unwrap_or_default(), specifier);
            let names_folder = matches!(specifier.rsplit('/').next(), Some("" | "." | ".."));
            let unit = if names_folder { self.folder(&path) } else { self.file_or_folder(&path) };
            let prefix = if path.split('/').next() == Some("..") { "" } else { "./" };
            return unit.map_or_else(|| Target::Outside(Name::from(&format!("{prefix}{path}"))), Target::Unit);
        }
        let configuration = folders(importer).find_map(|folder| self.configurations.get(folder));
        let mut mapped = configuration.into_iter().flat_map(|configuration| configuration.candidates(specifier));
        if let Some(unit) = mapped.find_map(|path| self.file_or_folder(&path)) {
            return Target::Unit(unit);
        }
        let private = specifier.starts_with('#').then(|| self.private_import(importer, specifier, mode));
        private.flatten().unwrap_or_else(|| self.bare(importer, specifier, mode))
    }

    fn private_import(&self, importer: &str, specifier: &str, mode: Mode) -> Option<Target> {
        let (folder, manifest) = folders(importer).find_map(|folder| Some((folder, self.manifests.get(folder)?)))?;
        manifest.imports(specifier, mode.conditions()).iter().find_map(|target| {
            if target.starts_with("./") {
                self.file(&join(folder, target)).or_else(|| self.unbuilt(folder, target)).map(Target::Unit)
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
            Some(targets) => {
                let built = targets.iter().find_map(|target| self.file(&join(folder, target)));
                built.or_else(|| targets.iter().find_map(|target| self.unbuilt(folder, target)))
            }
            None if subpath.is_empty() => self.folder(folder),
            None => self.file_or_folder(&join(folder, subpath)).or_else(|| self.unbuilt(folder, subpath)),
        }
    }

    /// The source of `target`, a file that a build of the package in `folder` would write.
    fn unbuilt(&self, folder: &str, target: &str) -> Option<UnitId> {
        let stem = target.rsplit_once('.').filter(|(_, extension)| EXTENSIONS.contains(extension));
        let target = join("", stem.map_or(target, |(stem, _)| stem));
        let source = |root: &str, rest: &str| {
            let path = join(root, rest);
            self.file(&path).or_else(|| self.file(&join(&path, "index")))
        };
        let guessed = |rest: &str| SOURCE_FOLDERS.into_iter().find_map(|root| source(&join(folder, root), rest));
        let configured = || {
            let Configuration { output, root, .. } = self.configurations.get(folder)?;
            let path = join(folder, &target);
            let rest = path.strip_prefix(output.as_ref()?)?.strip_prefix('/')?;
            root.as_ref().map_or_else(|| guessed(rest), |root| source(root, rest))
        };
        let shortened = std::iter::successors(Some(target.as_str()), |rest| {
            rest.split_once('/').filter(|(first, _)| OUTPUT_FOLDERS.contains(first)).map(|(_, rest)| rest)
        });
        configured().or_else(|| shortened.skip(1).find_map(guessed))
    }

    fn file_or_folder(&self, path: &str) -> Option<UnitId> {
        // `x.json` comes before the folder `x`.
        self.file(path).or_else(|| self.folder(path).filter(|_| self.tree.read(&format!("{path}.json")).is_err()))
    }

    fn file(&self, path: &str) -> Option<UnitId> {
        let extended = |extension| self.files.get(format!("{path}.{extension}").as_str());
        let found = self.files.get(path).or_else(|| EXTENSIONS.into_iter().find_map(extended));
        found.copied().or_else(|| source_of(&self.files, path))
    }

    fn folder(&self, folder: &str) -> Option<UnitId> {
        let index = |folder: &str| self.file(&join(folder, "index"));
        let main = |field| {
            let main = join(folder, self.manifests.get(folder)?.text(field)?);
            self.file(&main).or_else(|| index(&main))
        };
        let unbuilt = |field| self.unbuilt(folder, self.manifests.get(folder)?.text(field)?);
        let main = MAIN_FIELDS.into_iter().find_map(main);
        main.or_else(|| index(folder)).or_else(|| MAIN_FIELDS.into_iter().find_map(unbuilt))
    }
}
