//! Compares two states of a project in a git repository.

mod blame;
mod edits;
mod findings;
mod layout;
mod moves;
mod pairs;
mod partial;
mod policy;
mod roles;
mod rows;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tempfile::TempDir;

use crate::extraction::Purpose;
use crate::sources::git::{Repository, Tree, refusal};
use crate::sources::{Root, unreadable_path};
use crate::{Database, Error, Listener, Project, Selection, SkipReason, Warning};
use edits::Edits;
pub use rows::RowChanges;

/// The results of this many trees stay in the database: both sides of the last two comparisons.
const KEPT_STATES: usize = 4;

/// A base commit, and a later commit or the working tree. Nothing is checked out.
pub struct Revisions {
    /// The project's folder as it was given, and as an absolute path.
    path: PathBuf,
    folder: PathBuf,
    base: Arc<Tree>,
    head: Option<Arc<Tree>>,
    /// Without `head`, what a sparse checkout keeps off the disk.
    left_out: Option<Arc<Tree>>,
    /// Holds the base's version of the files that steer the analysis.
    copies: Mutex<Option<TempDir>>,
}

impl Revisions {
    /// Finds the revisions in the repository around the folder `path`. Without `head`, that side is the working tree.
    /// `base` may be `A..B`, or `A...B` to start from their merge base. The first commit is compared with nothing.
    pub fn open(path: &Path, base: &str, head: Option<&str>) -> Result<Revisions, Error> {
        let absolute = std::path::absolute(path).map_err(|error| unreadable_path(path, error))?;
        if absolute.is_file() {
            return Err(refusal(format!("{} is a file", path.display()), "give --path a folder"));
        }
        // The folder may exist only in the commits.
        let (existing, folder) = resolve_existing(&absolute);
        let repository = Arc::new(Repository::around(&existing)?);
        let or_head = |name: &str| if name.is_empty() { "HEAD" } else { name }.to_owned();
        let (base, head) = match (base.split_once("..."), base.split_once(".."), head) {
            (_, Some(_), Some(head)) => {
                let problem = format!("`{base}` names both sides, so `{head}` is one too many");
                return Err(refusal(problem, "write BASE HEAD or BASE...HEAD"));
            }
            (Some((left, right)), ..) => {
                (Some(repository.merge_base(&or_head(left), &or_head(right))?), Some(or_head(right)))
            }
            (_, Some((left, right)), _) => (repository.resolve_base(&or_head(left))?, Some(or_head(right))),
            _ => (repository.resolve_base(base)?, head.map(str::to_owned)),
        };
        let head = head.map(|head| Tree::of(&repository, &repository.resolve(&head)?)).transpose()?;
        let base = base.map_or_else(|| Ok(Tree::empty(&repository)), |base| Tree::of(&repository, &base))?;
        let left_out = if head.is_none() { Tree::left_out(&repository)? } else { None };
        if existing != folder && !head.iter().chain(&left_out).chain([&base]).any(|tree| tree.is_folder(&folder)) {
            return Err(unreadable_path(path, std::io::ErrorKind::NotFound.into()));
        }
        Ok(Revisions { path: path.to_owned(), folder, base, head, left_out, copies: Mutex::default() })
    }

    /// Extracts both sides. The database then holds the head.
    pub fn extract(&self, database: &Database, selection: &Selection) -> Result<Comparison, Error> {
        self.require_policy()?;
        let database = Database { spares_results: true, ..database.clone() };
        let quiet = Database { listener: Arc::new(OfTheBase(database.listener.clone())), ..database.clone() };
        let root = |revision, left_out| Root {
            folder: self.folder.clone(),
            revision,
            base: Some(self.base.clone()),
            left_out,
            ..Root::default()
        };
        let base =
            quiet.update(root(Some(self.base.clone()), None), &self.path, selection, Purpose::Past(None))?.project;
        let head = database
            .update(
                root(self.head.clone(), self.left_out.clone()),
                &self.path,
                selection,
                Purpose::Head(&base.manifest),
            )?
            .project;
        partial::note_needs([&base, &head]);
        partial::require([&base, &head])?;
        if [&base, &head].iter().all(|side| side.manifest.files.is_empty() && side.skips().is_empty()) {
            return Err(Error::NoSource { path: self.path.clone() });
        }
        Ok(Comparison { edits: Edits::between(&base.manifest, &head.manifest), base, head })
    }
}

/// The longest part of the absolute `path` that exists, and all of it, both without links.
fn resolve_existing(path: &Path) -> (PathBuf, PathBuf) {
    let found = path.ancestors().find_map(|part| Some((part.canonicalize().ok()?, path.strip_prefix(part).ok()?)));
    let (existing, rest) = found.unwrap_or((path.to_owned(), Path::new("")));
    let whole = existing.components().chain(rest.components()).collect();
    (existing, whole)
}

/// Both sides of a change, extracted.
pub struct Comparison {
    base: Project,
    head: Project,
    edits: Edits,
}

impl Comparison {
    /// The project after the change.
    pub fn head(&self) -> &Project {
        &self.head
    }

    /// Why the comparison is incomplete, besides what the head's own skips say.
    pub fn losses(&self) -> Vec<String> {
        let (before, after) = (self.base.skips(), self.head.skips());
        let lost = before.iter().filter(|skip| skip.reason.is_loss() && !after.contains(skip));
        let lost = lost.map(|skip| format!("{} in the base: {}", skip.path, skip.reason));
        // A few control characters in a comment make a file look binary.
        let binary = after.iter().filter(|skip| skip.reason == SkipReason::Binary && !before.contains(skip));
        lost.chain(binary.map(|skip| format!("{}: binary, unlike in the base", skip.path))).collect()
    }

    /// Fails if linking has missed a file that a partial clone lacks.
    fn require_blobs(&self) -> Result<(), Error> {
        partial::require([&self.base, &self.head])
    }

    fn tidy(&self) {
        self.head.database.store.keep_latest_states(KEPT_STATES);
    }
}

/// Passes on the progress of work on an earlier commit, and only those warnings that bear on the comparison.
struct OfTheBase(Arc<dyn Listener>);

impl Listener for OfTheBase {
    fn started(&self, phase: &str, steps: Option<usize>) {
        self.0.started(phase, steps);
    }

    fn stepped(&self) {
        self.0.stepped();
    }

    fn finished(&self, phase: &str, took: Duration) {
        self.0.finished(&format!("{phase} (base)"), took);
    }

    fn warned(&self, warning: Warning) {
        if matches!(warning, Warning::GaveUp { .. } | Warning::Waiting { .. } | Warning::DatabaseCopied { .. }) {
            self.0.warned(warning);
        }
    }
}
