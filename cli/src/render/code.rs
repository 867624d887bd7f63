//! Lines of a project's source, read as they are needed.

use std::collections::HashMap;

use hornbeam_analysis::Project;

pub struct Lines<'project> {
    project: &'project Project,
    files: HashMap<String, Vec<String>>,
}

impl Lines<'_> {
    pub fn new(project: &Project) -> Lines<'_> {
        Lines { project, files: HashMap::new() }
    }

    /// Nothing if the file has changed since it was extracted.
    pub fn get(&mut self, file: &str, line: u32) -> Option<&str> {
        let read = || self.project.source(file).unwrap_or_default().lines().map(str::to_owned).collect();
        let lines = self.files.entry(file.to_owned()).or_insert_with(read);
        lines.get((line as usize).checked_sub(1)?).map(String::as_str)
    }
}
