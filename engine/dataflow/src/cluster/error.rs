//! Why processes could not work together.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

/// A fault of a cluster, or of the file that lists it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClusterError {
    #[error("cannot read {}: {source}", path.display())]
    Unreadable { path: PathBuf, source: io::Error },
    #[error("{}:{line}: {problem}", path.display())]
    Hosts { path: PathBuf, line: usize, problem: String },
    #[error("{} has no address for process {process}: it lists {listed}", path.display())]
    NotListed { path: PathBuf, process: usize, listed: usize },
    #[error("cannot read {}: {source}", path.display())]
    UnreadableSecret { path: PathBuf, source: io::Error },
    #[error("the secret in {} has fewer than {shortest} bytes", path.display())]
    ShortSecret { path: PathBuf, shortest: usize },
    #[error("{address} is not on loopback, so the processes need a shared secret")]
    NoSecret { address: SocketAddr },
    #[error("{from} did not prove that it has the same secret as this process")]
    Unproven { from: SocketAddr },
    #[error("{from} has a secret, and this process has none")]
    SecretExpected { from: SocketAddr },
    #[error("process {process} ({address}) did not come within {wait:?}, and a caller was turned away: {refusal}")]
    TurnedAway { process: usize, address: SocketAddr, wait: Duration, refusal: Box<ClusterError> },
    #[error("cannot listen on {address}: {source}")]
    Listen { address: SocketAddr, source: io::Error },
    #[error("process {process} ({address}) did not come within {wait:?}")]
    Absent { process: usize, address: SocketAddr, wait: Duration },
    #[error("{from} sent bytes that are not those of a Hornbeam process")]
    Stranger { from: SocketAddr },
    #[error("process {process} runs version {theirs} of Hornbeam, and this one runs {ours}")]
    Version { process: usize, theirs: String, ours: String },
    #[error("{from} runs as process {process}, which is not the one expected there")]
    Misnumbered { from: SocketAddr, process: usize },
    #[error("processes {} and {} differ in their {what}", processes[0], processes[1])]
    Mismatch { processes: [usize; 2], what: String },
    #[error("lost process {process} ({address}): {cause}")]
    Lost { process: usize, address: SocketAddr, cause: String },
    #[error("process {process} stopped: {reason}")]
    Stopped { process: usize, reason: String },
}
