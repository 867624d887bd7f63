//! The inputs of the rules that come from the manifest and the options, and not from the IR.

use hornbeam_runtime::{Interner, Table};

use crate::relation::Dependencies;
use crate::sources::{ConfiguredRoles, entry_points};
use crate::{Criterion, Options, Project, packages};

impl Project {
    /// The rows of those inputs that are `needed`.
    pub(crate) fn inputs(
        &self,
        options: &Options,
        needed: &Dependencies,
        interner: &Interner,
    ) -> Vec<(&'static str, Table)> {
        let symbol = |text: &str| interner.symbol(text);
        let mut tables = Vec::new();
        if needed.contains("property") {
            let rows = self.manifest.properties.iter().flat_map(|file| {
                file.properties.iter().map(|it| [symbol(&file.path), it.line, symbol(&it.key), symbol(&it.value)])
            });
            tables.push(("property", Table::from_rows(4, rows)));
        }
        if needed.contains("file_mark") {
            let files = self.manifest.files.iter();
            let rows = files.flat_map(|file| file.marks.names().map(|mark| [symbol(&file.path), symbol(mark)]));
            tables.push(("file_mark", Table::from_rows(2, rows)));
        }
        if needed.contains("configured_role") {
            let roles = ConfiguredRoles::new(&self.manifest.selection);
            let files = self.manifest.files.iter();
            let rows = files.filter_map(|file| Some([symbol(&file.path), symbol(&roles.of(&file.path)?.to_string())]));
            tables.push(("configured_role", Table::from_rows(2, rows)));
        }
        if needed.contains("package_entry") {
            let records = self.manifest.packages.iter();
            let rows =
                records.filter_map(|it| Some((&it.path, it.package.as_ref().ok()?))).flat_map(|(path, package)| {
                    let files =
                        entry_points(path, package).into_iter().filter(|file| self.manifest.file(file).is_some());
                    files.map(move |file| [symbol(path), symbol(&file)])
                });
            tables.push(("package_entry", Table::from_rows(2, rows)));
        }
        if packages::INPUTS.iter().any(|input| needed.contains(input)) {
            let all = packages::INPUTS.into_iter().zip(packages::tables(&self.manifest, interner));
            tables.extend(all.filter(|(input, _)| needed.contains(input)));
        }
        if needed.contains("threat") {
            tables.push(("threat", Table::from_rows(1, options.threats.iter().map(|it| [symbol(&it.to_string())]))));
        }
        if needed.contains("context_policy") {
            tables.push(("context_policy", Table::from_rows(1, options.context.row().map(|policy| [symbol(policy)]))));
        }
        if needed.contains("skipped_rule") {
            tables.push(("skipped_rule", Table::from_rows(1, options.skipped_rules().map(|rule| [symbol(rule)]))));
        }
        for (input, given) in options.taint.inputs().into_iter().filter(|(input, _)| needed.contains(input)) {
            tables.push((input, Table::from_rows(1, given.iter().map(|name| [symbol(name)]))));
        }
        if let Some(place) = &options.asked_line {
            tables.push(("asked_line", Table::from_rows(2, [[symbol(&place.file), place.line]])));
        }
        if let Some(Criterion { place, is_forward, is_thin }) = &options.slice {
            let words = [is_forward.then_some("forward"), is_thin.then_some("thin")];
            tables.push(("slice_option", Table::from_rows(1, words.into_iter().flatten().map(|word| [symbol(word)]))));
            tables.push(("slice_start", Table::from_rows(2, [[symbol(&place.file), place.line]])));
        }
        tables
    }
}
