//! The flags that spread a run over several processes.

use std::path::PathBuf;

use clap::Args;

#[derive(Debug, Args)]
#[command(next_help_heading = "Cluster")]
pub struct Cluster {
    /// Run together with other processes; the file has one HOST:PORT for each
    #[arg(long, value_name = "FILE", requires = "process")]
    pub hosts: Option<PathBuf>,
    /// Which of them this is, from 0; process 0 gives the results
    #[arg(long, value_name = "N", requires = "hosts")]
    pub process: Option<usize>,
    /// The secret that all processes share, with which they encrypt; needed unless all are on loopback
    #[arg(long, value_name = "FILE", requires = "hosts")]
    pub secret_file: Option<PathBuf>,
    /// How long to wait for a process to come, or for one that has fallen silent
    #[arg(long, value_name = "SECONDS", requires = "hosts", default_value_t = 60)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub peer_timeout: u64,
}
