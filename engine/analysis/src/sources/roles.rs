//! What the project itself says about the roles of its files: in `hornbeam.toml`, and in its packages' manifests.

use std::collections::BTreeSet;
use std::path::{Component, Path};

use hornbeam_extractor::source_tree::SourceTree;
use hornbeam_extractor::{Language, PackageFile};
use ignore::gitignore::Gitignore;

use super::globs::globs;
use super::{Root, Selection, decode};
use crate::Role;

/// The globs of [`Selection::roles`].
pub struct ConfiguredRoles(Vec<(Role, Gitignore)>);

impl ConfiguredRoles {
    /// The globs have been validated, since the files were listed with them.
    pub fn new(selection: &Selection) -> ConfiguredRoles {
        let roles = selection.roles.iter();
        ConfiguredRoles(
            roles.filter_map(|(role, glob)| Some((*role, globs([glob.clone()].into_iter()).ok()?))).collect(),
        )
    }

    pub fn of(&self, file: &str) -> Option<Role> {
        let last = self.0.iter().rfind(|(_, glob)| glob.matched_path_or_any_parents(file, false).is_ignore());
        last.map(|(role, _)| *role)
    }
}

pub fn package_file(path: &str) -> Option<&'static PackageFile> {
    Language::all()
        .flat_map(|language| language.0.family.package_files)
        .find(|file| Path::new(path).ends_with(file.name))
}

/// The paths that the manifest at `package` may mean by its entry points. Linking reports one that does not parse.
pub fn entry_points(root: &Root, package: &str) -> BTreeSet<String> {
    let text = root.read(package).ok().and_then(|bytes| decode(&bytes)).unwrap_or_default();
    let written = package_file(package).map_or_else(Vec::new, |file| (file.entry_points)(&text));
    written.iter().filter_map(|path| normalised(&Path::new(package).with_file_name(path))).collect()
}

/// `path` as the listing spells it, unless it leaves the root.
fn normalised(path: &Path) -> Option<String> {
    let mut names = Vec::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => names.push(name.to_str()?),
            Component::CurDir => {}
            Component::ParentDir => _ = names.pop()?,
            _ => return None,
        }
    }
    Some(names.join("/"))
}
