//! The flags of every command that analyses.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hornbeam_analysis::{ContextPolicy, Options};

use super::Budget;

#[derive(Debug, Args)]
#[command(next_help_heading = "Analysis (names and files are repeatable)")]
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
    /// Let a tainted condition taint what is chosen, written or stored under it
    #[arg(long)]
    implicit_flows: bool,
    /// Add the library models in this file to the built-in ones
    #[arg(long, value_name = "FILE")]
    models: Vec<PathBuf>,
    /// Add the checks, sources, sinks and sanitisers in this rule file to the built-in ones
    #[arg(long, value_name = "FILE")]
    rules: Vec<PathBuf>,
    /// Tell the runs of a function apart in points-to, which gives smaller sets and fewer call targets
    #[arg(long, value_name = "POLICY", default_value = "insensitive", value_parser = policies())]
    context: ContextPolicy,
    #[command(flatten)]
    pub budget: Budget,
}

fn policies() -> impl TypedValueParser<Value = ContextPolicy> {
    let named = |name: String| ContextPolicy::ALL.iter().find(|(other, _)| *other == name).map(|(_, policy)| *policy);
    PossibleValuesParser::new(ContextPolicy::ALL.iter().map(|(name, _)| name))
        .map(move |name| named(name).unwrap_or_default())
}

impl Analysis {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.taint.sources.clone_from(&self.source);
        options.taint.source_parameters.clone_from(&self.source_param);
        options.taint.sinks.clone_from(&self.sink);
        options.taint.sanitizers.clone_from(&self.sanitizer);
        options.models.clone_from(&self.models);
        options.rules.clone_from(&self.rules);
        options.follows_implicit_flows = self.implicit_flows;
        options.context = self.context;
        options.limits = self.budget.limits();
        options
    }
}
