//! The analysed files as the resolver sees them: as they are, or as they would be after a build.

use super::configurations::Build;
use super::mount::{Entry, View};
use super::packages::Packages;
use crate::ir::UnitId;
use crate::kit::link::paths::{below, file_name, folder_of, folders, join};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value};
use std::sync::Arc;

pub const EXTENSIONS: [&str; 8] = [".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts"];

/// The extension of a compiled file, and those of its source.
pub const COMPILED: [(&str, &[&str]); 4] =
    [(".js", &[".ts", ".tsx"]), (".jsx", &[".tsx"]), (".mjs", &[".mts"]), (".cjs", &[".cts"])];

/// The fields that may name a package's main file. Later ones serve when the earlier name a file yet to be built.
pub const MAIN_FIELDS: [&str; 3] = ["main", "module", "source"];

/// What every package is called in the resolver's eyes. A package reaches its own `exports` by its name.
pub const OWN_NAME: &str = "<self>";

/// The usual names of the folders that a build writes to, and of those that it reads.
const OUTPUT_FOLDERS: [&str; 10] = ["build", "cjs", "commonjs", "dist", "es", "esm", "lib", "module", "out", "output"];
const SOURCE_FOLDERS: [&str; 3] = ["src", "source", ""];

pub struct Code {
    pub files: FxHashMap<String, UnitId>,
    folders: FxHashSet<String>,
    packages: Arc<Packages>,
    /// By the folder of the package.
    builds: Arc<FxHashMap<String, Build>>,
}

pub fn all_folders<'a>(files: impl Iterator<Item = &'a str>) -> FxHashSet<String> {
    FxHashSet::from_iter(files.flat_map(folders)).into_iter().map(str::to_owned).collect()
}

impl Code {
    pub fn new(files: Vec<(String, UnitId)>, packages: Arc<Packages>, builds: Arc<FxHashMap<String, Build>>) -> Code {
        let folders = all_folders(files.iter().map(|(path, _)| path.as_str()));
        Code { files: files.into_iter().collect(), folders, packages, builds }
    }

    /// The TypeScript file beside `compiled` that it is made from.
    pub fn source_beside(&self, compiled: &str) -> Option<UnitId> {
        let (stem, sources) = COMPILED.into_iter().find_map(|(end, to)| Some((compiled.strip_suffix(end)?, to)))?;
        self.with_extension(stem, sources)
    }

    fn with_extension(&self, stem: &str, extensions: &[&str]) -> Option<UnitId> {
        extensions.iter().find_map(|extension| self.files.get(&format!("{stem}{extension}")).copied())
    }

    /// The file at `path`, or else the source from which the build of a package would write it.
    pub fn built(&self, path: &str) -> Option<UnitId> {
        let stem = EXTENSIONS.into_iter().find_map(|extension| path.strip_suffix(extension)).unwrap_or(path);
        let mut packages = folders(path).filter(|folder| self.packages.manifests.contains_key(*folder));
        let present = self.files.get(path).copied().or_else(|| self.source_beside(path));
        present.or_else(|| packages.find_map(|folder| self.unbuilt(folder, stem)))
    }

    fn unbuilt(&self, folder: &str, stem: &str) -> Option<UnitId> {
        let source = |root: &str, rest: &str| {
            let path = join(root, rest);
            self.with_extension(&path, &EXTENSIONS).or_else(|| self.with_extension(&join(&path, "index"), &EXTENSIONS))
        };
        let guessed = |rest: &str| SOURCE_FOLDERS.into_iter().find_map(|root| source(&join(folder, root), rest));
        let configured = || {
            let Build { output, root } = self.builds.get(folder)?;
            let rest = below(output, stem)?;
            root.as_ref().map_or_else(|| guessed(rest), |root| source(root, rest))
        };
        let shortened = std::iter::successors(below(folder, stem), |rest| {
            rest.split_once('/').filter(|(first, _)| OUTPUT_FOLDERS.contains(first)).map(|(_, rest)| rest)
        });
        configured().or_else(|| shortened.skip(1).find_map(guessed))
    }

    fn manifest(&self, path: &str) -> Option<Vec<u8>> {
        let folder = Some(folder_of(path)).filter(|_| file_name(path) == "package.json")?;
        let written = self.packages.manifests.get(folder)?;
        let fields = MAIN_FIELDS.into_iter().chain(["exports", "imports"]).filter(|&field| !written[field].is_null());
        let mut manifest = Map::from_iter(fields.map(|field| (field.to_owned(), written[field].clone())));
        manifest.values_mut().for_each(|targets| self.drop_absent(folder, targets));
        manifest.insert("name".to_owned(), OWN_NAME.into());
        serde_json::to_vec(&manifest).ok()
    }

    /// Node takes the first choice whose conditions hold. If that is not here and has no source, the next is the same
    /// code in another form.
    fn drop_absent(&self, folder: &str, targets: &mut Value) {
        let is_kept = |target: &mut Value| {
            self.drop_absent(folder, target);
            let path = target.as_str().filter(|path| path.starts_with("./") && !path.contains('*'));
            path.is_none_or(|path| {
                let path = join(folder, path);
                self.built(&path).or_else(|| self.with_extension(&path, &EXTENSIONS)).is_some()
                    || self.folders.contains(&path)
            })
        };
        match targets {
            Value::Array(choices) => choices.retain_mut(is_kept),
            Value::Object(choices) => choices.retain(|key, target| is_kept(target) || key.starts_with(['.', '#'])),
            _ => {}
        }
        if targets.as_array().is_some_and(Vec::is_empty) {
            *targets = Value::Null;
        }
    }
}

impl View for Code {
    fn entry(&self, path: &str) -> Option<Entry> {
        if self.files.contains_key(path) { Some(Entry::File) } else { self.folders.get(path).map(|_| Entry::Folder) }
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.manifest(path)
    }
}

/// The code with what its builds would write.
pub struct Built(pub Arc<Code>);

impl View for Built {
    fn entry(&self, path: &str) -> Option<Entry> {
        self.0.entry(path).or_else(|| self.0.built(path).map(|_| Entry::File))
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.0.manifest(path)
    }
}
