//! A comparison in a partial clone stops if it needs content that is not there, and says how to fetch it.

use std::path::Path;

use super::{Comparison, Revisions};
use crate::sources::git::{Foresight, Kind, Needed, Tree};
use crate::{Error, Project};

fn tree(side: &Project) -> Option<&Tree> {
    side.manifest.root.revision.as_deref().or(side.manifest.root.left_out.as_deref())
}

fn require_in(trees: &[&Tree], folder: &Path, foresight: Foresight) -> Result<(), Error> {
    let Some(first) = trees.iter().find(|tree| tree.has_missed()) else { return Ok(()) };
    let mut needed = Needed::default();
    trees.iter().for_each(|tree| needed.add(tree, folder, foresight));
    Err(needed.refusal(&first.repository))
}

/// Notes what extraction could not read, and the files that only one side has shown to be source.
pub fn note_needs(sides: [&Project; 2]) {
    for (side, other) in [(sides[0], sides[1]), (sides[1], sides[0])] {
        let (Some(tree), folder) = (tree(side), &side.manifest.root.folder) else { continue };
        let lost = side.skips().iter().filter(|skip| skip.reason.is_loss()).map(|skip| skip.path.as_str());
        lost.chain(other.files()).filter_map(|path| tree.entry(&folder.join(path))).for_each(|it| _ = it.require());
    }
}

pub fn require(sides: [&Project; 2]) -> Result<(), Error> {
    require_in(&Vec::from_iter(sides.into_iter().filter_map(tree)), &sides[0].manifest.root.folder, Foresight::Steering)
}

impl Revisions {
    /// Fails if the base has a file that steers the analysis, and the clone lacks it. The change's own must not apply.
    pub(super) fn require_policy(&self) -> Result<(), Error> {
        let trees = self.head.iter().chain(&self.left_out).chain([&self.base]);
        require_in(&Vec::from_iter(trees.map(|tree| &**tree)), &self.folder, Foresight::Sources)
    }
}

impl Comparison {
    /// The head's files without an extension that a partial clone lacks. As they are not executable, they were taken
    /// for no source.
    pub fn unopened(&self) -> Vec<String> {
        let folder = &self.head.manifest.root.folder;
        let absent = tree(&self.head).into_iter().flat_map(Tree::absent);
        let unnamed = absent.filter(|(path, entry)| entry.kind == Kind::File && path.extension().is_none());
        unnamed.filter_map(|(path, _)| Some(path.strip_prefix(folder).ok()?.display().to_string())).collect()
    }

    /// Fails if a commit in between has missed a file, and then asks for the sources of all `commits` at once.
    pub(super) fn require_history<'a>(
        &self,
        between: &Project,
        commits: impl Iterator<Item = &'a String>,
    ) -> Result<(), Error> {
        let Some(missed) = tree(between).filter(|tree| tree.has_missed()) else { return Ok(()) };
        let (mut needed, folder) = (Needed::default(), &self.base.manifest.root.folder);
        needed.add(missed, folder, Foresight::Sources);
        for commit in commits {
            needed.add(&*Tree::of(&missed.repository, commit)?, folder, Foresight::Sources);
        }
        Err(needed.refusal(&missed.repository))
    }
}
