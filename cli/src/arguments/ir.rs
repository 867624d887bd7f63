//! The arguments of `ir`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::Strictness;

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  hornbeam ir app.js                               the instructions of each function
  hornbeam ir app.js --function main --format dot  the control-flow graph of one")]
pub struct Ir {
    /// A source file
    pub file: PathBuf,
    /// Print basic blocks and their edges
    #[arg(long)]
    pub cfg: bool,
    /// Print the blocks of only the functions of this name
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// How to print them; dot and mermaid draw the blocks
    #[arg(long, value_enum, default_value_t)]
    pub format: IrFormat,
    #[command(flatten)]
    pub strictness: Strictness,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum IrFormat {
    #[default]
    Text,
    Dot,
    Mermaid,
}
