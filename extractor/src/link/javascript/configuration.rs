//! Reads a `tsconfig.json` or `jsconfig.json`, as far as it steers module resolution.

use super::manifest::{Json, look_up};
use super::specifiers::{folders, join};
use crate::source_tree::SourceTree;
use rustc_hash::FxHashSet;

/// Gives the paths at which a package's file may be, for the folder that asks and a specifier.
type SharedPaths<'a> = &'a dyn Fn(&str, &str) -> Vec<String>;

/// Its paths are relative to the project's root.
#[derive(Default)]
pub struct Configuration {
    base: Option<String>,
    /// The folder of the file that sets `paths`, and their entries.
    paths: Option<(String, Vec<(String, Json)>)>,
    pub output: Option<String>,
    pub root: Option<String>,
    folder: String,
}

struct Reader<'a> {
    tree: &'a dyn SourceTree,
    shared_paths: SharedPaths<'a>,
    /// Each file is applied once, which ends a cycle of `extends`.
    seen: FxHashSet<String>,
    configuration: Configuration,
}

impl Configuration {
    /// The configuration in `folder`, if it has one.
    pub fn read(tree: &dyn SourceTree, folder: &str, shared_paths: SharedPaths) -> Option<Configuration> {
        let configuration = Configuration { folder: folder.to_owned(), ..Configuration::default() };
        let mut reader = Reader { tree, shared_paths, seen: FxHashSet::default(), configuration };
        let json = ["tsconfig.json", "jsconfig.json"].into_iter().find_map(|name| reader.apply(&join(folder, name)))?;
        // A file may hold nothing but references to the configurations beside it.
        for reference in json.get("references").into_iter().flat_map(Json::items) {
            let Some(path) = reference.get("path").and_then(Json::text).map(|path| join(folder, path)) else {
                continue;
            };
            if reader.configuration.paths.is_none() && folders(&path).next() == Some(folder) {
                reader.apply(&path);
            }
        }
        Some(reader.configuration)
    }

    /// The paths that a specifier which is not relative may mean, best first.
    pub fn candidates(&self, specifier: &str) -> Vec<String> {
        let mut candidates = Vec::new();
        if let Some((folder, entries)) = &self.paths {
            let base = self.base.as_ref().unwrap_or(folder);
            candidates.extend(look_up(entries, specifier, &[]).iter().map(|target| self.locate(base, target)));
        }
        candidates.extend(self.base.iter().map(|base| join(base, specifier)));
        candidates
    }

    fn locate(&self, folder: &str, path: &str) -> String {
        path.strip_prefix("${configDir}").map_or_else(|| join(folder, path), |rest| join(&self.folder, rest))
    }
}

impl Reader<'_> {
    /// Applies the file at `path`, after those that it extends.
    fn apply(&mut self, path: &str) -> Option<Json> {
        let Some(json) = Json::parse(&strict_json(&self.tree.read(path).ok()?)) else {
            self.tree.pass_over(path);
            return None;
        };
        if !self.seen.insert(path.to_owned()) {
            return Some(json);
        }
        let folder = folders(path).next().unwrap_or_default();
        for base in json.get("extends").into_iter().flat_map(Json::items).filter_map(Json::text) {
            let places =
                if base.starts_with('.') { vec![join(folder, base)] } else { (self.shared_paths)(folder, base) };
            let spellings = |place: String| [format!("{place}.json"), join(&place, "tsconfig.json"), place];
            places.into_iter().flat_map(spellings).find_map(|path| self.apply(&path));
        }
        let (option, own) = (|name| json.get("compilerOptions")?.get(name), &mut self.configuration);
        let [base, output, root] =
            ["baseUrl", "outDir", "rootDir"].map(|name| Some(own.locate(folder, option(name)?.text()?)));
        (own.base, own.output, own.root) =
            (base.or(own.base.take()), output.or(own.output.take()), root.or(own.root.take()));
        if let Some(Json::Object(entries)) = option("paths") {
            own.paths = Some((folder.to_owned(), entries.clone()));
        }
        Some(json)
    }
}

/// `text` without its comments and trailing commas.
fn strict_json(mut text: &[u8]) -> Vec<u8> {
    let mut strict = Vec::with_capacity(text.len());
    let mut is_in_string = false;
    while let [first, rest @ ..] = text {
        text = rest;
        match (*first, rest) {
            (b'\\', [escaped, rest @ ..]) if is_in_string => {
                strict.extend([b'\\', *escaped]);
                text = rest;
            }
            (byte, _) if is_in_string || byte == b'"' => {
                is_in_string ^= byte == b'"';
                strict.push(byte);
            }
            (b'/', [b'/', ..]) => text = &rest[rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len())..],
            (b'/', [b'*', rest @ ..]) => {
                text = &rest[rest.windows(2).position(|pair| pair == b"*/").map_or(rest.len(), |end| end + 2)..];
            }
            (byte, _) if byte.is_ascii_whitespace() => {}
            (byte, _) => {
                strict.pop_if(|last| *last == b',' && matches!(byte, b']' | b'}'));
                strict.push(byte);
            }
        }
    }
    strict
}
