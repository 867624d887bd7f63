//! The command line's grammar and help.

mod analysis;
mod check;
mod cluster;
mod diff;
mod engine;
mod slice;
mod sources;
mod test;
mod why;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use hornbeam_analysis::Limits;

pub use analysis::Analysis;
pub use check::{Check, FindingFormat};
pub use cluster::Cluster;
pub use diff::Diff;
use engine::Size;
pub use slice::Slice;
pub use sources::Sources;
pub use test::Test;
pub use why::Why;

pub const DEFAULT_DATABASE: &str = ".hornbeam";

const AFTER_HELP: &str = "\
Start with:
  hornbeam check PATH    look for vulnerabilities in a Java, JavaScript, TypeScript or Python project
  hornbeam facts PATH    read a project, to ask your own questions
  hornbeam query         see what is known about it

Exit codes: 0 done, 1 findings, 2 wrong usage or unusable input, 3 incomplete";

const WATCH_EXAMPLES: &str = "\
Examples:
  hornbeam watch                               report on the current folder after each edit
  hornbeam watch --format json                 print one line of JSON for each update
  hornbeam watch --format html -o report.html  keep a report up to date";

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
    /// Print the time and tuples of each rule, on standard error
    #[arg(long, global = true, help_heading = "General")]
    pub profile: bool,
    /// What runs the rules; the results are the same
    #[arg(long, global = true, value_enum, default_value_t, help_heading = "General")]
    pub engine: engine::Engine,
}

impl Arguments {
    /// Whether a running `watch` may answer. Whoever names an engine or wants a profile means the rules to run.
    pub fn suits_watch(&self) -> bool {
        let is_plain = hornbeam_analysis::Engine::from(self.engine) == hornbeam_analysis::Engine::Auto && !self.profile;
        match &self.command {
            Command::Query(Query { cluster, .. }) | Command::Check { cluster, .. } => {
                is_plain && cluster.hosts.is_none()
            }
            Command::Diff(_) => is_plain,
            _ => false,
        }
    }
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Extract a folder or file into the database, redoing only the files that changed
    Facts(Facts),
    /// Print a summary, a relation, the answers to a goal, or the outputs of a rule file
    Query(Query),
    /// Extract a project, run the checks on it, and report their findings
    Check {
        #[command(flatten)]
        check: Check,
        // Apart from the rest, which other commands take too.
        #[command(flatten)]
        cluster: Cluster,
    },
    /// Stay alive, and report the findings that each edit introduces or fixes
    #[command(after_help = WATCH_EXAMPLES)]
    Watch(Check),
    /// Report the findings that a change introduces and fixes, between two git revisions
    Diff(Diff),
    /// Run the checks on sample code, and compare their findings with its `expect:` comments
    Test(Test),
    /// Write relations as files for DuckDB or Soufflé, with their schema
    Export(Export),
    /// Run a Datalog program that stands alone, with Soufflé's conventions for files
    Solve(Solve),
    /// Print how a row is derived, down to facts and their lines of code
    Why(Why),
    /// Print the code that a line depends on, or that depends on it
    Slice(Slice),
    /// List the relations, or describe one
    Schema(Schema),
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
pub struct Query {
    /// A relation, such as call_graph, a rule file, such as mine.dl, or a goal, such as 'call_graph(_, _, "App.main", callee, _, _, _)'
    pub what: Vec<String>,
    /// How to print the rows; dot and mermaid draw a relation that is a graph
    #[arg(long, value_enum, default_value_t)]
    pub format: RowFormat,
    /// Write each relation to a file of its own in this folder
    #[arg(long, value_name = "DIR", requires = "what")]
    pub out: Option<PathBuf>,
    /// Draw only what is near the nodes of this name, such as App.main or app.js:12
    #[arg(long, value_name = "NODE")]
    pub around: Option<String>,
    /// How many edges count as near
    #[arg(long, value_name = "N", default_value_t = 1, requires = "around")]
    pub depth: usize,
    #[command(flatten)]
    pub strictness: Strictness,
    #[command(flatten)]
    pub analysis: Analysis,
    #[command(flatten)]
    pub cluster: Cluster,
}

#[derive(Debug, Args)]
pub struct Solve {
    /// A file of rules
    pub program: PathBuf,
    /// The folder with a NAME.facts for each .input relation
    #[arg(long, short = 'F', value_name = "DIR", default_value = ".")]
    pub fact_dir: PathBuf,
    /// The folder that gets a NAME.csv for each .output relation, or - for standard output
    #[arg(long, short = 'D', value_name = "DIR", default_value = ".")]
    pub output_dir: PathBuf,
    #[command(flatten)]
    pub budget: Budget,
    #[command(flatten)]
    pub cluster: Cluster,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Limits (exit code 3)")]
pub struct Budget {
    /// Stop when a rule file's relations that depend on each other have more rows than this
    #[arg(long, value_name = "N", default_value_t = Limits::default().rows)]
    max_rows: usize,
    /// Stop when a rule file's recursion has not settled after this many rounds
    #[arg(long, value_name = "N", default_value_t = Limits::default().rounds)]
    max_rounds: usize,
    /// Give up precision, or stop, to finish solving in this time [default: 1800, and 300 for a rule file]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..))]
    timeout: Option<u64>,
    /// The same for memory, such as 512M or 4G [default: three quarters of the machine's, and 2G for a rule file]
    #[arg(long, value_name = "SIZE")]
    max_memory: Option<Size>,
}

impl Budget {
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        (limits.rows, limits.rounds) = (self.max_rows, self.max_rounds);
        if let Some(time) = self.timeout.map(Duration::from_secs) {
            (limits.time, limits.analysis_time) = (time, time);
        }
        if let Some(Size(bytes)) = self.max_memory {
            (limits.memory, limits.analysis_memory) = (bytes, bytes);
        }
        limits
    }
}

#[derive(Debug, Args)]
pub struct Export {
    /// The relations to write [default: the public base facts]
    #[arg(value_name = "RELATION")]
    pub relations: Vec<String>,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Write every public relation: the base facts and the results
    #[arg(long)]
    pub all: bool,
    /// The form of the files
    #[arg(long, value_enum, default_value_t)]
    pub format: ExportFormat,
    #[command(flatten)]
    pub strictness: Strictness,
    #[command(flatten)]
    pub analysis: Analysis,
}

#[derive(Debug, Args)]
pub struct Schema {
    /// The relation to describe
    pub relation: Option<String>,
    /// List the internal relations too, which may change in any release
    #[arg(long, conflicts_with = "relation")]
    pub all: bool,
}

#[derive(Debug, Args)]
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum RowFormat {
    #[default]
    Table,
    Csv,
    Json,
    Dot,
    Mermaid,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum ExportFormat {
    #[default]
    Csv,
    Souffle,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum IrFormat {
    #[default]
    Text,
    Dot,
    Mermaid,
}
