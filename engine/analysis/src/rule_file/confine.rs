//! Finds out whether a stranger's rule file would read something outside its project.

use std::io;
use std::path::{Path, PathBuf};

use hornbeam_datalog::Sources;

use super::{RuleFile, prelude};
use crate::Silent;
use crate::sources::read_text;

impl RuleFile {
    /// A file that the rules at `path` include or take as input, and that is not `allowed`. No such file is opened. Any
    /// other fault is left for the run to report.
    pub(crate) fn forbidden_read(path: &Path, allowed: impl Fn(&Path) -> bool) -> Option<PathBuf> {
        let mut forbidden = None;
        let mut include = |file: &Path| {
            if !allowed(file) {
                forbidden.get_or_insert(file.to_owned());
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            read_text(file).map_err(|error| io::Error::other(error.to_string()))
        };
        let mut sources = Sources::default();
        sources.add(path.to_string_lossy(), read_text(path).ok()?);
        prelude::add(&mut sources, &mut include);
        drop(hornbeam_datalog::compile_with_includes(&mut sources, &mut include));
        forbidden.or_else(|| {
            let rules = RuleFile::beside_inputs(path, &Silent).ok()?;
            rules.inputs.iter().map(|(_, format)| rules.facts.join(&format.file)).find(|file| !allowed(file))
        })
    }
}
