//! The command line's grammar and help.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use hornbeam_analysis::Selection;

pub const DEFAULT_DATABASE: &str = ".hornbeam";

const AFTER_HELP: &str = "\
Start with:
  hornbeam facts PATH    read a Java or JavaScript project
  hornbeam query         see what is known about it

Exit codes: 0 done, 1 findings, 2 wrong usage or unusable input, 3 incomplete";

#[derive(Debug, Parser)]
#[command(name = "hornbeam", version, about, after_help = AFTER_HELP)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// The folder that caches the project's facts
    #[arg(long, global = true, value_name = "DIR", default_value = DEFAULT_DATABASE, help_heading = "General")]
    pub db: PathBuf,
    /// The number of threads [default: one for each core]
    #[arg(long, short, global = true, value_name = "N", help_heading = "General")]
    pub jobs: Option<NonZeroUsize>,
    /// Print how long each phase took, on standard error
    #[arg(long, global = true, help_heading = "General")]
    pub timings: bool,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Extract a folder or file into the database, redoing only the files that changed
    Facts(Facts),
    /// Print a file's intermediate representation or control-flow graph
    Ir(Ir),
}

#[derive(Debug, Args)]
pub struct Facts {
    #[command(flatten)]
    pub sources: Sources,
    /// How to print the totals
    #[arg(long, value_enum, default_value_t)]
    pub format: ReportFormat,
    #[command(flatten)]
    pub strictness: Strictness,
}

#[derive(Debug, Args)]
pub struct Ir {
    /// A source file
    pub file: PathBuf,
    /// Print basic blocks and their edges
    #[arg(long)]
    pub cfg: bool,
    #[command(flatten)]
    pub strictness: Strictness,
}

#[derive(Debug, Args)]
pub struct Sources {
    /// A project's folder, or one source file
    #[arg(default_value = ".")]
    pub path: PathBuf,
    /// Leave out the paths that match, written as in .gitignore (repeatable)
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Analyse the paths that match although they are ignored, in node_modules, minified or oversized (repeatable)
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,
}

impl Sources {
    pub fn selection(&self) -> Selection {
        Selection { exclude: self.exclude.clone(), include: self.include.clone() }
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub struct Strictness {
    /// Count a syntax error in the analysed code as an incomplete run (exit code 3)
    #[arg(long)]
    pub strict: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    #[default]
    Text,
    Json,
}
