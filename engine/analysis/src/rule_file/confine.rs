//! Finds out whether a stranger's rule file would read something outside its project.

use std::io;
use std::path::{Path, PathBuf};

use hornbeam_datalog::Sources;
use hornbeam_rules::RuleSet;

use super::RuleFile;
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
        RuleSet::built_in().program.add_interface(&mut sources, &mut include);
        drop(hornbeam_datalog::compile_with_includes(&mut sources, &mut include));
        forbidden.or_else(|| {
            let rules = RuleFile::beside_inputs(path, &Silent).ok()?;
            let wanted = Vec::from_iter(rules.outputs.iter().map(|it| it.relation).chain(rules.points.clone()));
            let needed = rules.program.dependencies(&wanted);
            rules
                .inputs
                .iter()
                .filter(|(id, _)| needed[id.0])
                .map(|(_, format)| rules.facts.join(&format.file))
                .find(|file| !allowed(file))
        })
    }
}
