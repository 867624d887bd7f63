//! `hornbeam schema`: the documented relations, written as their declarations, or the rules that derive them.

use std::io::{self, Write};

use hornbeam_analysis::Relation;

use crate::Status;
use crate::arguments::Schema;
use crate::console::{BOLD, Console};
use crate::failure::Failure;
use crate::wording::counted;

/// A heading, and whether the relations below it are public, derived, and extension points.
const GROUPS: [(&str, [bool; 3]); 5] = [
    ("Results", [true, true, false]),
    ("Extension points, to which a rule file may add rows", [true, true, true]),
    ("Base facts", [true, false, false]),
    ("Internal results, which may change", [false, true, false]),
    ("Internal base facts, which may change", [false, false, false]),
];

pub fn run(arguments: &Schema, console: &Console) -> Result<Status, Failure> {
    if let Some(folder) = &arguments.write_rules {
        let files = counted(hornbeam_analysis::write_built_in_rules(folder)?, "rule file");
        console.note(&format!("wrote {files}; run them with --builtin-rules {}", folder.display()));
        return Ok(Status::Done);
    }
    let only = arguments.relation.as_deref().map(Relation::named).transpose()?;
    let is_listed = |relation: &&Relation| match only {
        Some(only) => relation.name == only.name,
        None => relation.is_public || arguments.all,
    };
    console.print_styled(|out| {
        let mut gap = "";
        for (heading, traits) in GROUPS {
            let listed = Relation::all().iter().filter(is_listed);
            let mut group = listed.filter(|r| [r.is_public, r.is_derived, r.is_extension_point()] == traits).peekable();
            if group.peek().is_some() {
                writeln!(out, "{gap}// {heading}")?;
                gap = "\n";
            }
            group.try_for_each(|relation| declaration(relation, out))?;
        }
        Ok(())
    })?;
    Ok(Status::Done)
}

fn declaration(relation: &Relation, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out)?;
    relation.documentation.lines().try_for_each(|line| writeln!(out, "/// {line}"))?;
    let columns: Vec<_> =
        relation.columns.iter().map(|column| format!("{}: {}", column.name, column.type_name)).collect();
    writeln!(out, ".decl {BOLD}{}{BOLD:#}({})", relation.name, columns.join(", "))
}
