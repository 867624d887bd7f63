//! Finds the `tsconfig.json` or `jsconfig.json` that governs a file.

use super::mount::{Entry, Mounted, View, mount, mounted_path, project_path};
use super::packages::{Packages, parse_manifest, split_package};
use crate::kit::link::paths::{file_name, folder_of, join};
use crate::source_tree::SourceTree;
use oxc_resolver::{ResolveOptions, TsConfig, TsconfigDiscovery};
use rustc_hash::FxHashSet;
use serde_json::Value;
use std::sync::Arc;

pub struct Configurations {
    files: Arc<JsonFiles>,
    resolver: Mounted,
}

/// Where a package's build writes and reads.
pub struct Build {
    pub output: String,
    pub root: Option<String>,
}

impl Configurations {
    pub fn new(tree: Arc<dyn SourceTree>, packages: Arc<Packages>, folders: FxHashSet<String>) -> Configurations {
        let files = Arc::new(JsonFiles { tree, packages, folders });
        let options = ResolveOptions { tsconfig: Some(TsconfigDiscovery::Auto), ..ResolveOptions::default() };
        Configurations { resolver: mount(files.clone(), options), files }
    }

    pub fn governing(&self, file: &str) -> Option<Arc<TsConfig>> {
        self.resolver.find_tsconfig(mounted_path(file)).ok()?
    }

    pub fn build_of(&self, folder: &str) -> Option<Build> {
        let own = self.resolver.resolve_tsconfig(mounted_path(&join(folder, "tsconfig.json"))).ok()?;
        std::iter::once(&own).chain(&own.references_resolved).find_map(|configuration| {
            let output = project_path(configuration.compiler_options.out_dir.as_ref()?)?;
            // Resolution has no use for `rootDir`, so the resolver does not keep it.
            let mut chain = std::iter::once(&configuration.path).chain(configuration.extended_paths());
            let root = chain.find_map(|path| {
                let path = project_path(path)?;
                let settings = parse(self.files.read(&path)?)?;
                let root = settings["compilerOptions"]["rootDir"].as_str()?;
                Some(root.strip_prefix("${configDir}").map_or(join(folder_of(&path), root), |rest| join(folder, rest)))
            });
            Some(Build { output, root })
        })
    }
}

/// JSON with comments and trailing commas.
fn parse(mut bytes: Vec<u8>) -> Option<Value> {
    json_strip_comments::strip_slice(&mut bytes).ok()?;
    parse_manifest(&bytes)
}

/// The JSON files of a project, with its own packages linked into `node_modules` as an installation would.
struct JsonFiles {
    tree: Arc<dyn SourceTree>,
    packages: Arc<Packages>,
    /// Those with source files beneath them.
    folders: FxHashSet<String>,
}

impl JsonFiles {
    /// The folder of the project that `path` is linked to, and what follows the link.
    fn link<'a>(&self, path: &'a str) -> Option<(&str, &'a str)> {
        let (name, rest) = split_package(path.strip_prefix("node_modules/")?);
        Some((self.packages.folder_named(name)?, rest))
    }
}

impl View for JsonFiles {
    /// A source tree cannot be listed, so other folders show only by what is in them.
    fn entry(&self, path: &str) -> Option<Entry> {
        let has = |name| self.read(&join(path, name)).is_some();
        let name = file_name(path);
        match self.link(path) {
            Some((folder, "")) => Some(Entry::Link(folder.to_owned())),
            _ if self.folders.contains(path) || name == "node_modules" || name.starts_with('@') => Some(Entry::Folder),
            _ if path.ends_with(".json") => self.read(path).map(|_| Entry::File),
            _ if super::LANGUAGES.iter().any(|it| it.reads(path)) && !path.contains("node_modules/") => None,
            _ => (has("package.json") || has("tsconfig.json")).then_some(Entry::Folder),
        }
    }

    /// A file that does not parse is hidden, so that those around it still apply.
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        let path = self.link(path).map_or_else(|| path.to_owned(), |(folder, rest)| join(folder, rest));
        let bytes = self.tree.read(&path).ok()?;
        let is_valid = if file_name(&path) == "package.json" {
            parse_manifest(&bytes).is_some()
        } else {
            let place = mounted_path(&path);
            TsConfig::parse(true, &place, &place, String::from_utf8_lossy(&bytes).into_owned()).is_ok()
        };
        if !is_valid {
            self.tree.pass_over(&path);
        }
        is_valid.then_some(bytes)
    }
}
