//! The flags of `check`.

use std::path::PathBuf;

use clap::Args;

use super::{Analysis, ReportFormat, Sources, Strictness};

#[derive(Debug, Args)]
pub struct Check {
    #[command(flatten)]
    pub sources: Sources,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    pub format: ReportFormat,
    /// Write the findings to this file
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub strictness: Strictness,
    #[command(flatten)]
    pub analysis: Analysis,
}
