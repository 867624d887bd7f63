//! Reads the aliases that Vite, Vitest, webpack, SvelteKit and Nuxt give to a project's folders.

use super::packages::Packages;
use crate::ir::{Constant, Op, Unit};
use crate::kit::link::paths::{below, file_name, folder_of, folders, join};
use crate::kit::link::settings::{Script, Value};
use rustc_hash::FxHashMap;

const TOOLS: [&str; 9] = ["vite", "vitest", "svelte", "nuxt", "astro", "webpack", "rspack", "rollup", "vue"];

struct Alias {
    name: String,
    /// Whether it stands for the whole specifier only.
    is_exact: bool,
    path: String,
}

/// By the folder in which they hold.
#[derive(Default)]
pub struct Aliases(FxHashMap<String, Vec<Alias>>);

impl Aliases {
    pub fn read<'a>(files: impl Iterator<Item = (&'a str, &'a Unit)>, packages: &Packages) -> Aliases {
        let mut aliases = Aliases::default();
        for (path, unit) in files {
            let Some(tool) = configured_tool(file_name(path)) else { continue };
            let script = Script::new(path, unit);
            // A configuration is run from its own folder, or named in a script of its package.
            let package = folders(path).find(|folder| packages.manifests.contains_key(*folder));
            for folder in std::iter::once(folder_of(path)).chain(package.filter(|&outer| outer != folder_of(path))) {
                let own = aliases.0.entry(folder.to_owned()).or_default();
                own.extend(written(&script, folder).chain(implied(tool, Some(&script), folder)));
            }
        }
        for (folder, manifest) in &packages.manifests {
            if ["dependencies", "devDependencies"].into_iter().any(|kind| manifest[kind]["@sveltejs/kit"].is_string()) {
                aliases.0.entry(folder.clone()).or_default().extend(implied("svelte", None, folder));
            }
        }
        aliases
    }

    /// The paths that `specifier` may mean in `importer`, best first.
    pub fn paths(&self, importer: &str, specifier: &str) -> impl Iterator<Item = String> {
        folders(importer).filter_map(|folder| self.0.get(folder)).flatten().filter_map(move |alias| {
            let rest = below(&alias.name, specifier).filter(|rest| rest.is_empty() || !alias.is_exact)?;
            Some(join(&alias.path, rest))
        })
    }
}

/// `vite.config.ts` and `webpack.prod.js` configure a tool, and `webpack.js` does not.
fn configured_tool(name: &str) -> Option<&'static str> {
    let (tool, rest) = name.split_once('.')?;
    TOOLS.into_iter().find(|known| *known == tool && rest.contains('.'))
}

fn written(script: &Script, folder: &str) -> impl Iterator<Item = Alias> {
    let tables = script.stores("alias").chain(script.loads("alias"));
    tables.flat_map(|(_, table)| script.entries(table)).filter_map(move |(key, value)| {
        let (name, target) = match key {
            Some(key) => (key.trim_end_matches('*').to_owned(), value),
            None => (pattern(script, script.entry(value, "find")?)?, script.entry(value, "replacement")?),
        };
        let path = script.path(target, folder)?.trim_end_matches('*').to_owned();
        let exact = name.strip_suffix('$').filter(|name| !name.is_empty());
        let alias = Alias { is_exact: exact.is_some(), name: exact.unwrap_or(&name).to_owned(), path };
        Some(alias).filter(|alias| !alias.name.is_empty())
    })
}

/// A string, or a regular expression that only spells a prefix, such as `/^@\//`.
fn pattern(script: &Script, find: Value) -> Option<String> {
    match script.definition(find)? {
        (_, Op::Constant(Constant::Regex(regex))) => {
            Some(regex.strip_prefix('/')?.rsplit_once('/')?.0.trim_start_matches('^').replace('\\', ""))
        }
        _ => Some(script.literal(find)?.to_string()),
    }
}

/// The aliases that a framework has without being told.
fn implied(tool: &str, script: Option<&Script>, folder: &str) -> Vec<Alias> {
    let setting = |name| script.and_then(|script| script.stores(name).find_map(|(_, to)| script.path(to, folder)));
    let alias = |name: &str, path: String| Alias { name: name.to_owned(), is_exact: false, path };
    match tool {
        "svelte" => vec![alias("$lib", setting("lib").unwrap_or_else(|| join(folder, "src/lib")))],
        "vue" => vec![alias("@", join(folder, "src"))],
        "nuxt" => {
            let sources =
                setting("srcDir").map_or_else(|| vec![join(folder, "app"), join(folder, "")], |own| vec![own]);
            let of_sources = sources.into_iter().flat_map(|path| ["~", "@"].map(|name| alias(name, path.clone())));
            of_sources.chain(["~~", "@@"].map(|name| alias(name, folder.to_owned()))).collect()
        }
        _ => Vec::new(),
    }
}
