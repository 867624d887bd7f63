//! Writes solved relations as files, with the scripts that load them.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read};
use std::path::Path;

use hornbeam_facts::export::{self, Delimited, Exported, SCHEMA_OPENING, SQL_OPENING};

use crate::{Error, Relation, Results, Warning};

const SCHEMA: &str = "schema.dl";
const SQL: &str = "load.sql";

/// The files that [`Results::export`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportFormat {
    /// `NAME.csv`, with `schema.dl` and a `load.sql` for DuckDB. Text that a spreadsheet would run is guarded.
    Csv,
    /// The same, without the guard.
    ExactCsv,
    /// `NAME.facts`, with a `schema.dl` that declares and loads them.
    Souffle,
}

impl ExportFormat {
    fn file_name(self, relation: &Relation) -> String {
        format!("{}.{}", relation.name, if self == ExportFormat::Souffle { "facts" } else { "csv" })
    }
}

impl Results {
    /// Writes each solved relation to a file in `folder`, with the scripts that load them. Returns the number of rows.
    /// It replaces no file but those of an earlier export.
    pub fn export(&self, folder: &Path, format: ExportFormat) -> Result<usize, Error> {
        self.refuse_foreign_files(folder, format)?;
        let create = || fs::create_dir_all(folder).and_then(|()| std::path::absolute(folder));
        let absolute = create().map_err(|source| Error::Io { action: "create", path: folder.to_owned(), source })?;
        let write = |name: &str, content: &dyn Fn(&Path) -> io::Result<()>| {
            let path = folder.join(name);
            content(&path).map_err(|source| Error::Io { action: "write", path, source })
        };
        self.database.phase("export", Some(self.relations.len()), || {
            let (mut exported, mut total, mut guarded) = (Vec::new(), 0, Vec::new());
            // Should this run be cut short, the next one still knows whose the files are.
            write(SCHEMA, &|path| fs::write(path, SCHEMA_OPENING))?;
            for &relation in &self.relations {
                let (rows, name) = (self.whole_rows(&relation.into()), format.file_name(relation));
                write(&name, &|path| match format {
                    ExportFormat::Csv => rows.write_guarded_csv(&mut File::create(path)?),
                    ExportFormat::ExactCsv => rows.write_csv(&mut File::create(path)?),
                    ExportFormat::Souffle => {
                        Delimited::facts(&rows).write(&rows, &mut BufWriter::new(File::create(path)?))
                    }
                })?;
                let is_guarded = format == ExportFormat::Csv && !rows.guarded_columns().is_empty();
                guarded.extend(is_guarded.then_some(name));
                exported.push(Exported::new(&relation.name, &relation.documentation, &rows, is_guarded));
                total += rows.len();
                self.database.listener.stepped();
            }
            if format == ExportFormat::Souffle {
                write(SCHEMA, &|path| fs::write(path, export::souffle_dl(&exported)))?;
            } else {
                write(SCHEMA, &|path| fs::write(path, export::schema_dl(&exported)))?;
                write(SQL, &|path| fs::write(path, export::load_sql(&exported, &absolute)))?;
            }
            if !guarded.is_empty() {
                self.database.listener.warned(Warning::CellsGuarded { places: guarded });
            }
            Ok(total)
        })
    }

    fn refuse_foreign_files(&self, folder: &Path, format: ExportFormat) -> Result<(), Error> {
        let mut files = vec![(SCHEMA.to_owned(), SCHEMA_OPENING.to_owned())];
        if format == ExportFormat::Souffle {
            // These have no header to be known by.
            let opening = if begins_with(&folder.join(SCHEMA), SCHEMA_OPENING) { "" } else { SCHEMA_OPENING };
            files.extend(self.relations.iter().map(|relation| (format.file_name(relation), opening.to_owned())));
        } else {
            let header = |relation: &Relation| Vec::from_iter(relation.columns.iter().map(|it| &*it.name)).join(",");
            files.extend(self.relations.iter().map(|relation| (format.file_name(relation), header(relation))));
            files.push((SQL.to_owned(), SQL_OPENING.to_owned()));
        }
        let mut files = files.into_iter().map(|(name, opening)| (folder.join(name), opening));
        match files.find(|(path, opening)| path.symlink_metadata().is_ok() && !begins_with(path, opening)) {
            Some((path, _)) => Err(Error::ForeignFile { path }),
            None => Ok(()),
        }
    }
}

/// Whether `path` is a plain file that starts with `opening`, or is empty.
fn begins_with(path: &Path, opening: &str) -> bool {
    let mut start = Vec::new();
    path.symlink_metadata().is_ok_and(|file| file.is_file())
        && File::open(path).and_then(|file| file.take(opening.len() as u64).read_to_end(&mut start)).is_ok()
        && (start.is_empty() || start == opening.as_bytes())
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{Database, Options, Selection, Silent, TaintQuestion};

    #[test]
    fn every_relation_exports_and_the_schema_declares_it() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.js"), "const box = {item: input()};\nrun(box.item);\n").unwrap();
        let database = Database::new(folder.path().join("db"), None, Arc::new(Silent)).unwrap();
        let project = database.extract(folder.path(), &Selection::default()).unwrap().project;
        let taint = TaintQuestion { sources: vec!["input".into()], sinks: vec!["run".into()], ..Default::default() };
        let results =
            project.solve(&Vec::from_iter(Relation::all()), &Options { taint, ..Options::default() }).unwrap();
        results.export(folder.path(), ExportFormat::Csv).unwrap();

        let schema = fs::read_to_string(folder.path().join("schema.dl")).unwrap();
        let declared = hornbeam_datalog::parse_declarations("schema.dl", &schema).unwrap().relations;
        let declared: Vec<_> = declared.iter().map(|relation| (&relation.name, relation.columns.len())).collect();
        let expected: Vec<_> =
            Relation::all().iter().map(|relation| (&relation.name, relation.columns.len())).collect();
        assert_eq!(declared, expected);
    }
}
