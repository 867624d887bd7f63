//! A project's manifests and lock files: which source files each speaks for, and the facts that they give.

use std::collections::{BTreeMap, BTreeSet};

use hornbeam_extractor::kit::package::{AT_LEAST, version_order};
use hornbeam_runtime::{Interner, Table};

use crate::manifest::{Manifest, PackageRecord};
use crate::sources::package_file;

/// A variable may be defined by others, but not without end.
const MOST_SUBSTITUTIONS: usize = 8;

/// The inputs of `packages.dl`.
pub const INPUTS: [&str; 5] = ["package_manifest", "dependency", "manifest_above", "lock_file", "version_order"];

/// The rows of each of [`INPUTS`].
pub fn tables(manifest: &Manifest, interner: &Interner) -> [Table; 5] {
    let (symbol, folders) = (|text: &str| interner.symbol(text), Folders::of(manifest));
    let records = || manifest.packages.iter().filter_map(|record| Some((&record.path, record.package.as_ref().ok()?)));
    let described =
        records().filter_map(|(path, it)| Some([symbol(path), symbol(it.name.as_ref()?), it.is_private.into()]));
    let locks = records().filter(|(_, package)| package.is_lock).map(|(path, _)| [symbol(path)]);

    let (mut dependencies, mut versions) = (BTreeSet::new(), BTreeSet::new());
    for (path, package) in records() {
        for (name, version) in &package.dependencies {
            let Some(name) = folders.substituted(name, path) else { continue };
            let version = folders.substituted(version, path).unwrap_or_default();
            dependencies.insert([symbol(path), symbol(&name), symbol(&version)]);
            let least = version.strip_prefix(AT_LEAST);
            let order = version_order(least.unwrap_or(&version));
            versions.extend(order.map(|order| [symbol(&version), order.cast_unsigned(), least.is_none().into()]));
        }
    }
    let above = manifest.files.iter().flat_map(|file| {
        let above = folders.above(file.language.family.name, &file.path);
        above.map(|(distance, record)| [symbol(&file.path), symbol(&record.path), distance])
    });
    [
        Table::from_rows(3, described),
        Table::from_rows(3, dependencies),
        Table::from_rows(3, above),
        Table::from_rows(1, locks),
        Table::from_rows(3, versions),
    ]
}

/// The files by their family of languages and the folder that they speak for.
struct Folders<'a>(BTreeMap<(&'a str, &'a str), Vec<&'a PackageRecord>>);

impl<'a> Folders<'a> {
    fn of(manifest: &'a Manifest) -> Self {
        let mut folders: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for record in &manifest.packages {
            if let Some(found) = package_file(&record.path) {
                folders.entry((found.family, found.folder)).or_default().push(record);
            }
        }
        Folders(folders)
    }

    /// Those for the folders around `path`, the nearest first, each with the number of folders in between.
    fn above(&self, family: &'a str, path: &'a str) -> impl Iterator<Item = (u32, &'a PackageRecord)> {
        let folders = path.rmatch_indices('/').map(move |(end, _)| &path[..=end]).chain([""]);
        (0..).zip(folders).flat_map(move |(distance, folder)| {
            self.0.get(&(family, folder)).into_iter().flatten().map(move |&record| (distance, record))
        })
    }

    /// `text` with each `${variable}` as the files around `path` define it, or nothing if they do not.
    fn substituted(&self, text: &str, path: &'a str) -> Option<String> {
        let mut text = text.to_owned();
        for _ in 0..MOST_SUBSTITUTIONS {
            let Some((before, rest)) = text.split_once("${") else { return Some(text) };
            let (name, after) = rest.split_once('}')?;
            let mut above = self.above(package_file(path)?.family, path);
            let value = above.find_map(|(_, record)| record.package.as_ref().ok()?.variables.get(name))?;
            text = format!("{before}{value}{after}");
        }
        None
    }
}
