//! `hornbeam solve`: runs a Datalog program that stands alone, with Soufflé's conventions for files.

use std::path::Path;

use hornbeam_analysis::{Database, RuleFile};

use crate::Status;
use crate::arguments::Solve;
use crate::console::Console;
use crate::failure::Failure;
use crate::files::write_in_folder;

pub fn run(arguments: &Solve, database: &Database, console: &Console) -> Result<Status, Failure> {
    let rules = RuleFile::standalone(&arguments.program, &arguments.fact_dir, console)?;
    if rules.outputs().is_empty() {
        console.warn(&format!("{} has no `.output`, so nothing is written", arguments.program.display()));
    }
    for answer in rules.run(database, arguments.budget.limits())? {
        let name = &answer.output.name;
        if answer.output.is_size {
            console.print(|out| writeln!(out, "{name}\t{}", answer.rows.len()))?;
        } else if let Some(file) = answer.file().filter(|_| arguments.output_dir != Path::new("-")) {
            write_in_folder(&arguments.output_dir.join(file), |out| answer.write(out))?;
        } else {
            console.print(|out| {
                writeln!(out, "---------------\n{name}\n===============")?;
                answer.write(out)?;
                writeln!(out, "===============")
            })?;
        }
    }
    Ok(Status::Done)
}
