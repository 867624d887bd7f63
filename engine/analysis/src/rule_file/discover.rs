//! Finds the rule files and models that lie among sample code, and all files that those of a run read.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::RuleFile;
use crate::{Error, Options, Silent};

impl Options {
    /// The models and rule files, with the files that those include or take as input.
    pub fn files(&self) -> BTreeSet<PathBuf> {
        let files = RefCell::new(BTreeSet::from_iter(self.models.iter().chain(&self.rules).cloned()));
        for rules in &self.rules {
            RuleFile::forbidden_read(rules, |file| {
                files.borrow_mut().insert(file.to_owned());
                true
            });
        }
        files.into_inner()
    }

    /// Adds the models and rule files in and below `folder`, but for the rule files that another one includes.
    /// Returns those that are left out because they add nothing to the checks.
    pub fn add_files_in(&mut self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let mut paths = Vec::new();
        for entry in WalkBuilder::new(folder).parents(false).sort_by_file_path(Path::cmp).build() {
            let unlisted =
                |error| Error::Io { action: "list", path: folder.to_owned(), source: io::Error::other(error) };
            paths.extend(Some(entry.map_err(unlisted)?.into_path()).filter(|path| path.is_file()));
        }
        let with = |ending: &'static str| {
            paths.iter().filter(move |path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending)))
        };
        let is_same = |left: &Path, right: &Path| left.canonicalize().ok() == right.canonicalize().ok();
        let given = self.models.clone();
        self.models.extend(with("model").filter(|path| !given.iter().any(|other| is_same(path, other))).cloned());

        // What is wrong with a file is reported when it is compiled to be run.
        let compiled = Vec::from_iter(with("dl").map(|path| (path, RuleFile::beside_inputs(path, &Silent).ok())));
        let includes = |rules: &Option<RuleFile>, path: &Path| {
            rules.iter().flat_map(|rules| rules.files().skip(1)).any(|file| is_same(file, path))
        };
        let mut idle = Vec::new();
        for (path, rules) in &compiled {
            if compiled.iter().any(|(other, its_rules)| includes(its_rules, path) && !includes(rules, other)) {
                continue;
            }
            match rules {
                Some(rules) if rules.points.is_empty() && rules.hidden_points().is_empty() => {
                    idle.push((*path).clone())
                }
                _ => self.rules.push((*path).clone()),
            }
        }
        Ok(idle)
    }
}
