//! `hornbeam ir`: prints what a frontend makes of one file.

use hornbeam_analysis::LoweredFile;

use crate::arguments::Ir;
use crate::console::Console;
use crate::failure::Failure;
use crate::{Status, coverage};

pub fn run(arguments: &Ir, console: &Console) -> Result<Status, Failure> {
    let lowered = LoweredFile::read(&arguments.file)?;
    let file = arguments.file.display();
    let errors: Vec<_> = lowered.syntax_errors().iter().map(|line| format!("{file}:{line}: syntax error")).collect();
    errors.iter().for_each(|error| console.warn(error));
    if arguments.cfg {
        console.print(|out| write!(out, "{}", lowered.control_flow()))?;
    } else {
        console.print(|out| write!(out, "{}", lowered.instructions()))?;
    }
    Ok(coverage::status(if arguments.strictness.strict { &errors } else { &[] }, console))
}
