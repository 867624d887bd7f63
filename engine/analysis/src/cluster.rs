//! Runs rules together with other processes, which must all make the same requests of the same input.

use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use hornbeam_dataflow::Cluster;
use hornbeam_rules::RuleSet;

use crate::database::term;
use crate::{Database, Engine, Error, Options, Project, RuleFile, Silent, manifest};

/// A process's place in a cluster.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Membership {
    /// A file with one `HOST:PORT` for each process.
    pub hosts: PathBuf,
    /// A file with at least 32 random bytes, which the processes prove to each other that they share. What they send
    /// is then encrypted. It may be absent only if all are on loopback.
    pub secret: Option<PathBuf>,
    /// Which of them this is, from 0.
    pub process: usize,
    /// How long to wait for another process to come, or for one that has fallen silent.
    pub wait: Duration,
    /// What else all processes must have alike, each with a plural that names it.
    pub terms: Vec<(&'static str, String)>,
}

impl Membership {
    /// Each argument is the field of that name. It has no secret.
    pub fn new(hosts: PathBuf, process: usize, wait: Duration, terms: Vec<(&'static str, String)>) -> Membership {
        Membership { hosts, secret: None, process, wait, terms }
    }
}

impl Database {
    /// The same database, with all rules run on dataflow across a cluster, once its other processes have come.
    ///
    /// A cluster cannot outlive a lost process or a mismatch. `fatal` is then called, on any thread, to end this one.
    pub fn join(
        self,
        membership: &Membership,
        fatal: impl Fn(Error) -> Infallible + Send + Sync + 'static,
    ) -> Result<Database, Error> {
        let Membership { hosts, secret, process, wait, terms } = membership;
        let version = format!("{}-{}", env!("CARGO_PKG_VERSION"), manifest::version());
        let (threads, fatal) =
            (self.threads.current_num_threads(), Box::new(move |error| fatal(Error::Cluster(error))));
        let cluster = self.phase("connect", None, || {
            Cluster::join(hosts, secret.as_deref(), *process, threads, &version, *wait, fatal)
        })?;
        cluster.agree(&Vec::from_iter(terms.iter().map(|(what, text)| term(what, [text]))));
        Ok(Database { cluster: Some(Arc::new(cluster)), engine: Engine::Dataflow, ..self })
    }

    /// Leaves the cluster, given this process's exit code and its reason if it failed.
    ///
    /// Returns the code of the first process, or nothing if this one failed and some other did not.
    pub fn leave(self, code: u8, failure: Option<&str>) -> Option<u8> {
        self.cluster.map_or(Some(code), |cluster| cluster.finish(code, failure))
    }
}

impl Project {
    /// Compares the source and `options` with those of the other processes, if there are any.
    ///
    /// Facts are compared in any case as the rules come to read them, but this is sooner and names the cause.
    pub fn agree_with_cluster(&self, options: &Options) -> Result<(), Error> {
        let Some(cluster) = &self.database.cluster else { return Ok(()) };
        let read = |path: &PathBuf| {
            std::fs::read(path).map_err(|source| Error::Io { action: "read", path: path.clone(), source })
        };
        let models = options.models.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let rules = RuleFile::extensions(&options.rules, None, &Silent)?;
        let files = self.manifest.files.iter().map(|file| (&file.path, file.key));
        let files = files.chain(self.manifest.properties.iter().map(|file| (&file.path, file.key)));
        let files = files.chain(self.manifest.packages.iter().map(|file| (&file.path, file.key)));
        cluster.agree(&[
            term("source files", files.map(|(path, key)| [path.as_bytes(), &key.bytes()].concat())),
            term("built-in rules", RuleSet::built_in().digest.map(u128::to_le_bytes)),
            term("models", models),
            term("context policies", [format!("{:?}", options.context)]),
            term("taint flags", [format!("{:?}", options.taint)]),
            term("threats", [format!("{:?}", options.threats)]),
            term("selected checks", [format!("{:?}", options.checks)]),
        ]);
        self.database.agree_on_rules(&rules);
        Ok(())
    }
}
