//! The flags of every command that analyses.

use std::path::PathBuf;

use clap::Args;
use hornbeam_analysis::{Options, TaintQuestion};

use super::Budget;

#[derive(Debug, Args)]
#[command(next_help_heading = "Analysis (each flag is repeatable)")]
pub struct Analysis {
    /// Taint the result of any function or method of this name
    #[arg(long, value_name = "NAME")]
    source: Vec<String>,
    /// Taint any parameter of this name
    #[arg(long, value_name = "NAME")]
    source_param: Vec<String>,
    /// Report taint that reaches an argument of any function or method of this name
    #[arg(long, value_name = "NAME")]
    sink: Vec<String>,
    /// Trust the result of any function or method of this name
    #[arg(long, value_name = "NAME")]
    sanitizer: Vec<String>,
    /// Add the library models in this file to the built-in ones
    #[arg(long, value_name = "FILE")]
    models: Vec<PathBuf>,
    /// Add the checks, sources, sinks and sanitisers in this rule file to the built-in ones
    #[arg(long, value_name = "FILE")]
    rules: Vec<PathBuf>,
    #[command(flatten)]
    pub budget: Budget,
}

impl Analysis {
    pub fn options(&self) -> Options {
        let taint = TaintQuestion {
            sources: self.source.clone(),
            source_parameters: self.source_param.clone(),
            sinks: self.sink.clone(),
            sanitizers: self.sanitizer.clone(),
        };
        Options {
            models: self.models.clone(),
            rules: self.rules.clone(),
            taint,
            limits: self.budget.limits(),
            ..Options::default()
        }
    }
}
