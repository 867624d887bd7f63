//! The flags of `diff`.

use clap::Args;

use super::Check;

#[derive(Debug, Args)]
#[command(
    mut_arg("path", |path| path.long("path").value_name("DIR").help("The project's folder in the repository")),
    mut_arg("write_baseline", |flag| flag.hide(true)),
    after_help = "\
Examples:
  hornbeam diff HEAD                               what the uncommitted edits introduce
  hornbeam diff origin/main...HEAD                 what this branch introduces
  hornbeam diff origin/main...HEAD --each-commit   and in which commit
  hornbeam diff HEAD~1 HEAD --query call_graph     which calls the last commit adds and removes"
)]
pub struct Diff {
    /// The revision before the change, or BASE...HEAD to start from their merge base
    pub base: String,
    /// The revision after the change [default: the working tree]
    pub head: Option<String>,
    /// Exit with 1 if the change adds a `hornbeam: ignore` comment
    #[arg(long)]
    pub fail_on_new_ignores: bool,
    /// Name the commit that introduced each finding
    #[arg(long)]
    pub each_commit: bool,
    /// Print the rows that the change adds to and removes from a relation, a goal or a rule file's outputs
    #[arg(long, value_name = "RELATION_OR_FILE", conflicts_with_all = ["each_commit", "fail_on_new_ignores"])]
    pub query: Option<String>,
    #[command(flatten)]
    pub check: Check,
}
