//! Brings the database up to date with a project's files.

mod refresh;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::SystemTime;

use hornbeam_facts::store::Stored;
use rayon::prelude::*;

use crate::database::description::Description;
use crate::database::trust;
use crate::manifest::Manifest;
use crate::models::BuiltInModels;
use crate::project::Kept;
use crate::sources::{Candidate, Root, nanoseconds, walk};
use crate::{Database, Error, Place, Project, Selection, Skip, Warning, scan};
use refresh::{Cache, Outcome};

/// What [`Database::extract`] did.
#[non_exhaustive]
pub struct Extraction {
    /// The project as it now is.
    pub project: Project,
    /// The number of files that were parsed.
    pub extracted: usize,
    /// The number of files whose facts were there already.
    pub cached: usize,
}

/// Why a tree is extracted.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    Facts,
    Analysis,
    /// It has text that is not saved. The manifest, which other processes read, is left as it is.
    Unsaved,
    /// It is an earlier commit of a comparison, with this base unless it is the base. The manifest is left as it is.
    Past(Option<&'a Manifest>),
    /// It is compared with this base, whose entries stay.
    Head(&'a Manifest),
}

impl Database {
    /// The project as it was last extracted. If another version did that, or it has moved, it is extracted again.
    pub fn open(&self) -> Result<Project, Error> {
        let described = Description::read(&self.store).filter(|(root, _)| root.exists());
        let problem = match self.store.manifest::<Manifest>()? {
            // The two were moved together.
            Stored::Intact(manifest)
                if let Some((root, selection)) = &described
                    && !manifest.root.path().exists() =>
            {
                return self.extract_for_analysis(root, selection);
            }
            Stored::Intact(manifest) => {
                self.announce_copy(true);
                return Ok(Project::new(self.clone(), manifest));
            }
            Stored::Absent => return Err(Error::NoDatabase { folder: self.store.folder().to_owned() }),
            Stored::Damaged => "is damaged",
            Stored::Outdated => "was made by another version of Hornbeam",
        };
        let Some((root, selection)) = described else {
            return Err(self.unusable(problem.to_owned()));
        };
        self.listener.warned(Warning::DatabaseRenewed { root: root.clone() });
        self.extract_for_analysis(&root, &selection)
    }

    /// Extracts the folder or file at `path`, in place of whatever the database held. Only changed files are parsed.
    pub fn extract(&self, path: &Path, selection: &Selection) -> Result<Extraction, Error> {
        self.update(Root::of(path)?, path, selection, Purpose::Facts)
    }

    /// Extracts like [`Database::extract`], and keeps what it parses in memory, for an analysis that follows at once.
    pub fn extract_for_analysis(&self, path: &Path, selection: &Selection) -> Result<Project, Error> {
        Ok(self.update(Root::of(path)?, path, selection, Purpose::Analysis)?.project)
    }

    /// `path` names `root` in errors.
    pub(crate) fn update(
        &self,
        root: Root,
        path: &Path,
        selection: &Selection,
        purpose: Purpose,
    ) -> Result<Extraction, Error> {
        let base = match purpose {
            Purpose::Facts | Purpose::Analysis | Purpose::Unsaved => None,
            Purpose::Past(base) => base,
            Purpose::Head(base) => Some(base),
        };
        let scanned_at = nanoseconds(SystemTime::now());
        let listing = self.phase("list", None, || walk(&root, selection))?;
        listing.warnings.into_iter().for_each(|warning| self.listener.warned(warning));
        if listing.candidates.is_empty() && listing.skips.is_empty() && root.base.is_none() {
            return Err(Error::NoSource { path: path.to_owned() });
        }

        let folder = self.store.folder().to_owned();
        let trusts_copy = trust::trusts_copy(&folder);
        self.announce_copy(trusts_copy);
        let writer = self.store.lock(trusts_copy, || self.listener.warned(Warning::Waiting { folder }))?;
        let previous = self.previous_manifest(&root)?;
        let cache = Cache {
            store: &self.store,
            writer: &writer,
            root: &root,
            wants_blobs: root.revision.is_none() && root.folder.ancestors().any(|folder| folder.join(".git").exists()),
            keeps_units: !matches!(purpose, Purpose::Facts),
            base,
            stamps: match &root.revision {
                Some(_) => base.or(previous.as_ref()),
                None => previous.as_ref().filter(|previous| previous.root.path() == root.path()),
            },
            counts: previous
                .iter()
                .chain(base)
                .flat_map(|known| &known.files)
                .map(|file| (file.key, &file.counts))
                .collect(),
        };
        // With an earlier run's results at hand, the models may never be needed.
        let parses_models = matches!(purpose, Purpose::Analysis) && previous.is_none();
        let (outcomes, models) = self.bounded_phase("extract", Some(listing.candidates.len()), || {
            let languages = listing.candidates.iter().map(|file| file.language);
            let models = || parses_models.then(|| BuiltInModels::parse(languages));
            let (models, outcomes) = rayon::join(models, || cache.refresh_all(&listing.candidates, &*self.listener));
            outcomes.map(|outcomes| (outcomes, models))
        })??;

        let read = |path| scan::read_package(&root, path, previous.as_ref().or(base));
        let packages: Vec<_> = self.threads.install(|| listing.packages.into_par_iter().map(read).collect());
        for record in packages.iter() {
            if let Err(reason) = &record.package {
                self.listener.warned(Warning::UnreadPackage { file: record.path.clone(), reason: reason.clone() });
            }
        }
        let mut manifest = Manifest {
            root,
            selection: selection.clone(),
            scanned_at,
            files: Vec::new(),
            properties: Vec::new(),
            skips: listing.skips,
            failed: BTreeMap::new(),
            foreign: listing.foreign,
            packages,
        };
        let (mut cached, mut kept) = (0, Kept { models, ..Kept::default() });
        for (Candidate { path, .. }, outcome) in listing.candidates.into_iter().zip(outcomes) {
            match outcome {
                Outcome::Stored { record, was_cached, unit } => {
                    kept.units.push(unit.map(|unit| *unit));
                    cached += usize::from(was_cached);
                    manifest.files.push(record);
                }
                Outcome::Skipped { reason, failed_on } => {
                    manifest.failed.extend(failed_on.map(|key| (path.clone(), key)));
                    manifest.skips.push(Skip { path, reason });
                }
            }
        }
        for path in listing.properties {
            match scan::read_properties(&manifest.root, &path, previous.as_ref()) {
                Ok(file) => {
                    let places = file.malformed.iter().map(|&line| Place { file: path.clone(), line });
                    places.for_each(|place| self.listener.warned(Warning::MalformedProperty { place }));
                    manifest.properties.push(file);
                }
                Err(reason) => manifest.skips.push(Skip { path, reason }),
            }
        }
        manifest.skips.sort_by(|left, right| left.path.cmp(&right.path));
        if !matches!(purpose, Purpose::Past(_) | Purpose::Unsaved) {
            writer.describe(&Description::of(&manifest, self.store.folder()))?;
            let sides = base.into_iter().chain([&manifest]);
            writer.commit(&manifest, sides.flat_map(|side| &side.files).map(|file| file.key))?;
        }
        let extracted = manifest.files.len() - cached;
        let project = Project { kept: kept.into(), ..Project::new(self.clone(), manifest) };
        Ok(Extraction { project, extracted, cached })
    }

    fn previous_manifest(&self, root: &Root) -> Result<Option<Manifest>, Error> {
        match self.store.manifest::<Manifest>()? {
            Stored::Intact(previous) => {
                if previous.root.path() != root.path() {
                    self.listener.warned(Warning::RootReplaced { old: previous.root.path(), new: root.path() });
                }
                return Ok(Some(previous));
            }
            Stored::Damaged => self.listener.warned(Warning::ManifestRebuilt),
            Stored::Absent | Stored::Outdated => {}
        }
        Ok(None)
    }
}
