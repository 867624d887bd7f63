//! The flags of `test`.

use clap::Args;

use super::{Analysis, Sources, Strictness};

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  hornbeam test samples                   run the checks that the comments name
  hornbeam test samples --rules team.dl   with a rule file from elsewhere

A sample says what is expected on the line itself, or alone on the line above:
  statement.execute(query);   // expect: sql-injection
  statement.execute(\"END\");   // expect: clean

The .dl and .model files in PATH are used too. Any finding that no comment expects fails the test.")]
pub struct Test {
    #[command(flatten)]
    pub sources: Sources,
    /// Test this built-in rule or group (repeatable) [default: security, and the rules that comments name]
    #[arg(long, value_name = "RULE_OR_GROUP", value_delimiter = ',')]
    pub select: Vec<String>,
    /// Do not test this rule or group (repeatable)
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    pub ignore: Vec<String>,
    #[command(flatten)]
    pub strictness: Strictness,
    #[command(flatten)]
    pub analysis: Analysis,
}
