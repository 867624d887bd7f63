//! The files that steer the analysis, as the base has them, so that a change cannot switch off its own gate.

use std::cell::RefCell;
use std::path::{Component, Path, PathBuf};
use std::sync::PoisonError;
use std::{fs, io};

use super::{Revisions, resolve_existing};
use crate::sources::git::refusal;
use crate::sources::{decode, read_text};
use crate::{Baseline, Configuration, Error, Options, RuleFile, SkipReason};

impl Revisions {
    /// The base's version of the file that the user `named`, or else the base's own `hornbeam.toml` if it has one. What
    /// that one names must be in the base, inside the project.
    pub fn configuration(&self, named: Option<&Path>) -> Result<Option<Configuration>, Error> {
        let found = self.find_configuration(named);
        self.require_policy().and(found)
    }

    fn find_configuration(&self, named: Option<&Path>) -> Result<Option<Configuration>, Error> {
        if let Some(path) = named {
            return Configuration::parse(path, &self.text(path)?).map(Some);
        }
        let path = self.path.strip_prefix(".").unwrap_or(&self.path).join("hornbeam.toml");
        if self.base.entry(&self.locate(&path)).is_none() {
            return Ok(None);
        }
        let confined = |file: &Path| {
            self.base.read(&self.locate(file), &self.folder).map_err(|error| {
                let problem = format!("cannot read {} from the project in the base commit: {error}", file.display());
                refusal(problem, "the base's hornbeam.toml applies; --config FILE or --no-config replaces it")
            })
        };
        let found = Configuration::parse(&path, &decoded(&path, &confined(&path)?)?)?;
        // All are tried before one fails, so that a partial clone learns of all that it lacks.
        let named = found.models.iter().chain(&found.rules).chain(&found.baseline);
        Vec::from_iter(named.map(|file| confined(file))).into_iter().try_for_each(|content| content.map(drop))?;
        found.rules.iter().try_for_each(|file| self.copy_rules(file, true).map(drop))?;
        Ok(Some(found))
    }

    /// The baseline at `path`, in the base's version if it has one.
    pub fn baseline(&self, path: &Path) -> Result<Baseline, Error> {
        let text = self.text(path);
        self.require_policy()?;
        Baseline::parse(path, &text?)
    }

    /// Whether the base has the file at `path`, and the one on disk is not the same.
    pub fn overrides(&self, path: &Path) -> bool {
        self.committed(path).is_some_and(|content| fs::read(path).ok() != Some(content))
    }

    /// Replaces each model and rule file that the base has by that version. The copies last as long as `self`.
    pub fn pin(&self, options: &mut Options) -> Result<(), Error> {
        // A model's name is part of the key of cached results, so it is kept where the content is the same.
        for model in options.models.iter_mut().filter(|model| self.overrides(model)) {
            *model = self.copy(&self.locate(model), &self.committed(model).unwrap_or_default())?;
        }
        for rules in options.rules.iter_mut().filter(|rules| self.committed(rules).is_some()) {
            let copy = self.copy_rules(rules, false);
            *rules = self.require_policy().and(copy)?;
        }
        self.require_policy()
    }

    /// Where `path` would be in a checkout. Within the project, the working tree's links have no say.
    fn locate(&self, path: &Path) -> PathBuf {
        if let Ok(inside) = path.strip_prefix(&self.path) {
            return self.folder.join(inside);
        }
        let joined = std::env::current_dir().and_then(fs::canonicalize).unwrap_or_default().join(path);
        match (joined.parent(), joined.file_name()) {
            (Some(folder), Some(name)) if !joined.starts_with(&self.base.repository.top) => {
                resolve_existing(folder).1.join(name)
            }
            _ => joined,
        }
    }

    fn committed(&self, path: &Path) -> Option<Vec<u8>> {
        self.base.read(&self.locate(path), &self.base.repository.top).ok()
    }

    fn text(&self, path: &Path) -> Result<String, Error> {
        self.committed(path).map_or_else(|| read_text(path), |content| decoded(path, &content))
    }

    /// The folder in which the repository's files are copied.
    fn mirror(&self) -> Result<PathBuf, Error> {
        let mut copies = self.copies.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = match &mut *copies {
            Some(folder) => folder,
            none => none.insert(tempfile::Builder::new().prefix("hornbeam-base-").tempdir().map_err(unwritable)?),
        };
        Ok(folder.path().to_owned())
    }

    /// Writes `content` at the place of the absolute `path` in the mirror.
    fn copy(&self, path: &Path, content: &[u8]) -> Result<PathBuf, Error> {
        let path = without_dots(path);
        let outside = || unwritable(io::Error::other(format!("{} is outside the repository", path.display())));
        let copy = self.mirror()?.join(path.strip_prefix(&self.base.repository.top).map_err(|_| outside())?);
        copy.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&copy, content))
            .map_err(unwritable)?;
        Ok(copy)
    }

    /// Copies a rule file with all that it includes or takes as input. Rules that are not `confined` to the project may
    /// also read what the base lacks.
    fn copy_rules(&self, path: &Path, confined: bool) -> Result<PathBuf, Error> {
        let (top, mirror) = (&self.base.repository.top, self.mirror()?);
        let copy = self.copy(&self.locate(path), &self.committed(path).unwrap_or_default())?;
        let wanted = RefCell::new(PathBuf::new());
        let provide = |file: &Path| {
            wanted.replace(file.strip_prefix(&mirror).unwrap_or(file).to_owned());
            let file = without_dots(file);
            let Ok(original) = file.strip_prefix(&mirror).map(|inside| top.join(inside)) else { return !confined };
            let content = self.base.read(&original, if confined { &self.folder } else { top });
            let content = content.ok().or_else(|| fs::read((!confined).then_some(&original)?).ok());
            content.is_some_and(|content| self.copy(&original, &content).is_ok())
        };
        if RuleFile::forbidden_read(&copy, provide).is_none() {
            return Ok(copy);
        }
        let (path, wanted) = (path.display(), wanted.borrow());
        let problem =
            format!("{path} reads {}, which is not a file of the project in the base commit", wanted.display());
        Err(refusal(problem, "commit it to the base, or name rules outside the repository with --rules"))
    }
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    path.components().for_each(|part| if part == Component::ParentDir { _ = plain.pop() } else { plain.push(part) });
    plain
}

fn decoded(path: &Path, content: &[u8]) -> Result<String, Error> {
    decode(content).ok_or_else(|| Error::UnusableFile { path: path.to_owned(), reason: SkipReason::Binary })
}

fn unwritable(source: io::Error) -> Error {
    Error::Io { action: "copy the base's rules and models to", path: std::env::temp_dir(), source }
}
