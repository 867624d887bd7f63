//! `hornbeam ir`: prints what a frontend makes of one file.

use std::io::{self, Write};

use hornbeam_analysis::{Block, LoweredFile};

use crate::arguments::{Ir, IrFormat};
use crate::console::Console;
use crate::failure::Failure;
use crate::render::drawing::Drawing;
use crate::wording::printable;
use crate::{Status, coverage};

pub fn run(arguments: &Ir, console: &Console) -> Result<Status, Failure> {
    let lowered = LoweredFile::read(&arguments.file)?;
    let file = arguments.file.display();
    let errors: Vec<_> = lowered.syntax_errors().iter().map(|line| format!("{file}:{line}: syntax error")).collect();
    errors.iter().for_each(|error| console.warn(error));
    let blocks = lowered.blocks(arguments.function.as_deref())?;
    console.print(|out| match arguments.format {
        IrFormat::Text if arguments.cfg || arguments.function.is_some() => list(&blocks, out),
        IrFormat::Text => {
            lowered.instructions().to_string().lines().try_for_each(|it| writeln!(out, "{}", printable(it)))
        }
        IrFormat::Dot => draw(&blocks).dot("cfg", out),
        IrFormat::Mermaid => draw(&blocks).mermaid(out),
    })?;
    Ok(coverage::status(if arguments.strictness.strict { &errors } else { &[] }, console))
}

fn list(blocks: &[Block], out: &mut dyn Write) -> io::Result<()> {
    for Block { function, number, instructions, successors, .. } in blocks {
        function.iter().try_for_each(|heading| writeln!(out, "{}", printable(heading)))?;
        let successors = Vec::from_iter(successors.iter().map(|successor| format!("B{successor}"))).join(", ");
        writeln!(out, "  B{number} -> {}", if successors.is_empty() { "exit" } else { &successors })?;
        instructions.iter().try_for_each(|instruction| writeln!(out, "    {}", printable(instruction)))?;
    }
    Ok(())
}

fn draw(blocks: &[Block]) -> Drawing {
    let mut drawing = Drawing::default();
    for (node, Block { function, number, instructions, successors, .. }) in blocks.iter().enumerate() {
        let (heading, first) = (function.clone().unwrap_or_else(|| format!("B{number}")), node - *number as usize);
        drawing.nodes.push([&[heading], &instructions[..]].concat());
        drawing.edges.extend(successors.iter().map(|&successor| (node, first + successor as usize, String::new())));
    }
    drawing
}
