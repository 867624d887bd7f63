//! Which folders hold a project's source, or may come to.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use hornbeam_analysis::Project;

/// These are left out even before a run has skipped them, since a tool may be filling them.
const NEVER_SOURCE: [&str; 2] = ["node_modules", ".git"];

/// What a run says of a project's folders. Its paths are absolute.
#[derive(Default, PartialEq)]
pub struct Layout {
    skipped: BTreeSet<PathBuf>,
    /// Those with an analysed file, which `--include` may have found within a skipped one.
    holding_source: BTreeSet<PathBuf>,
}

impl Layout {
    pub fn of(project: &Project) -> Layout {
        let root = project.root();
        let skipped = project.skips().iter().filter(|skip| skip.path.ends_with('/'));
        let holding_source = BTreeSet::from_iter(project.files().filter_map(|file| Path::new(file).parent()));
        Layout {
            skipped: skipped.map(|skip| root.join(&skip.path)).collect(),
            holding_source: holding_source.into_iter().map(|folder| root.join(folder)).collect(),
        }
    }

    /// Gives `visit` each folder from `root` down in which an edit can matter, before that folder is listed.
    pub fn walk<E>(
        &self,
        root: &Path,
        database: &Path,
        mut visit: impl FnMut(&Path) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut pending = vec![(root.to_owned(), false)];
        while let Some((folder, is_skipped)) = pending.pop() {
            visit(&folder)?;
            let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
            for entry in entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir())) {
                let inner = entry.path();
                let is_skipped = !self.holding_source.contains(&inner)
                    && (is_skipped
                        || inner == database
                        || self.skipped.contains(&inner)
                        || NEVER_SOURCE.iter().any(|name| inner.ends_with(name)));
                if !is_skipped || self.leads_to_source(&inner) {
                    pending.push((inner, is_skipped));
                }
            }
        }
        Ok(())
    }

    fn leads_to_source(&self, folder: &PathBuf) -> bool {
        self.holding_source.range::<PathBuf, _>(folder..).next().is_some_and(|next| next.starts_with(folder))
    }
}
