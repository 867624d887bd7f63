//! Evaluates strata across processes.
//!
//! Every process runs the same command on the same input, and so meets the same strata in the same order. What could
//! differ between them, such as running out of time, is settled in steps that all take together.

mod error;
mod hosts;
mod link;
mod meet;
mod packet;
mod route;
mod seal;
mod shape;
mod stratum;

use std::convert::Infallible;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use hornbeam_eval::meter::Meter;
use hornbeam_runtime::Exhausted;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use error::ClusterError;
use hosts::Hosts;
use link::{Event, Frame, Inlet, Link};
use meet::Meeting;
pub(crate) use route::Spread;
use seal::Secret;
pub(crate) use stratum::Member;

/// Raise this when what processes send each other changes.
const PROTOCOL: u32 = 1;

const GARBLED: &str = "it sent bytes that make no sense";
const LAST_STEP: &str = "finish";

/// When processes run out of different things, the first of these counts.
const SHORTAGES: [Exhausted; 4] = [Exhausted::Rows, Exhausted::Rounds, Exhausted::Memory, Exhausted::Time];

/// Ends the process. Timely cannot go on without one of its workers, and so neither can we.
pub type Fatal = Box<dyn Fn(ClusterError) -> Infallible + Send + Sync>;

/// This process's connections to the others.
pub struct Cluster {
    hosts: Hosts,
    process: usize,
    threads: usize,
    /// To each process but this one.
    links: Vec<Option<Arc<Link>>>,
    alarms: Arc<Alarms>,
}

/// What the threads that watch the links can set off.
struct Alarms {
    links: Vec<Weak<Link>>,
    /// That of the stratum which is being evaluated.
    meter: Mutex<Weak<Meter>>,
    /// Locked by the first failure, so that only one is reported.
    fatal: Mutex<Fatal>,
}

/// A hash that is the same on every machine.
pub fn digest(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("a message is plain data")
}

impl Cluster {
    /// Waits for the processes in the file `hosts`. All use as many threads as the one with the fewest.
    ///
    /// Unless all are on loopback, they need the file `secret`.
    pub fn join(
        hosts: &Path,
        secret: Option<&Path>,
        process: usize,
        threads: usize,
        version: &str,
        wait: Duration,
        fatal: Fatal,
    ) -> Result<Cluster, ClusterError> {
        let (hosts, version) = (Hosts::read(hosts, process)?, &format!("{version}+{PROTOCOL}"));
        let secret = secret.map(Secret::read).transpose()?;
        if let Some(address) = hosts.exposed().filter(|_| secret.is_none()) {
            return Err(ClusterError::NoSecret { address });
        }
        let lost = |process: usize, error: std::io::Error| ClusterError::Lost {
            process,
            address: hosts.addresses[process],
            cause: error.to_string(),
        };
        let (mut links, mut inlets) = (Vec::new(), Vec::new());
        let meeting = Meeting { hosts: &hosts, secret, process, version, wait };
        for (other, connection) in meeting.hold()?.into_iter().enumerate() {
            let opened = connection.map(|(stream, keys)| Link::open(stream, keys, wait)).transpose();
            let (link, inlet) = opened.map_err(|error| lost(other, error))?.unzip();
            links.push(link);
            inlets.extend(inlet.map(|inlet| (other, inlet)));
        }
        let watched = links.iter().flatten().map(Arc::downgrade).collect();
        let alarms = Arc::new(Alarms { links: watched, meter: Mutex::default(), fatal: fatal.into() });
        for (other, inlet) in inlets {
            let (alarms, address) = (alarms.clone(), hosts.addresses[other]);
            let watch = move || alarms.watch(inlet, other, address);
            std::thread::Builder::new().spawn(watch).map_err(|error| lost(other, error))?;
        }
        let cluster = Cluster { hosts, process, threads, links, alarms };
        let threads = cluster.share("threads", &threads).into_iter().min().unwrap_or(threads);
        Ok(Cluster { threads, ..cluster })
    }

    /// The number of this process.
    pub fn process(&self) -> usize {
        self.process
    }

    /// Fails in all processes unless they give the same digests. Each comes with what it stands for, such as `rules`.
    pub fn agree(&self, terms: &[(String, u64)]) {
        let all = self.share("agree", &terms.to_vec());
        if let Some((process, theirs)) = all.iter().enumerate().find(|(_, theirs)| **theirs != all[0]) {
            let first = all[0].iter().zip(theirs).find(|(ours, theirs)| ours != theirs);
            let what = first.filter(|(ours, theirs)| ours.0 == theirs.0).map_or("rules or flags", |(ours, _)| &ours.0);
            self.fail_together(ClusterError::Mismatch { processes: [0, process], what: what.into() });
        }
    }

    /// Takes leave of the others, with this process's exit code and the reason if it failed.
    ///
    /// Returns the code of process 0, or nothing if this process failed and some other did not.
    pub fn finish(&self, code: u8, failure: Option<&str>) -> Option<u8> {
        let own = encode(&(code, failure));
        let all = self.swap(LAST_STEP, |_| own.clone());
        let ends = Vec::from_iter((0..all.len()).map(|process| self.end_of(process, &all[process])));
        let is_alike = ends.iter().all(|end| end.as_ref().is_some_and(|end| end.1.is_some() == failure.is_some()));
        if !is_alike && failure.is_none() {
            self.fail_out_of_step(&all);
        }
        self.close();
        ends[0].as_ref().filter(|_| is_alike).map(|end| end.0)
    }

    /// The exit code and failure of a process, if its message is its last.
    fn end_of(&self, process: usize, (step, body): &(String, Vec<u8>)) -> Option<(u8, Option<String>)> {
        (step == LAST_STEP).then(|| self.decode(process, body))
    }

    /// Gives all processes the same message, and returns each one's.
    fn share<T: Serialize + DeserializeOwned>(&self, step: &str, message: &T) -> Vec<T> {
        let own = encode(message);
        self.deal(step, |_| own.clone())
    }

    /// Gives each process its own encoded message, and returns what each gave this one.
    fn deal<T: DeserializeOwned>(&self, step: &str, message: impl FnMut(usize) -> Vec<u8>) -> Vec<T> {
        let all = self.swap(step, message);
        if all.iter().any(|(theirs, _)| theirs != step) {
            self.fail_out_of_step(&all);
        }
        all.iter().enumerate().map(|(process, (_, body))| self.decode(process, body)).collect()
    }

    /// Every process hears which step every other is at, so all find out at once if they differ.
    fn swap(&self, step: &str, mut message: impl FnMut(usize) -> Vec<u8>) -> Vec<(String, Vec<u8>)> {
        for (process, link) in self.links.iter().enumerate() {
            link.iter().for_each(|link| link.send(Frame::Message, &[encode(&step), message(process)].concat()));
        }
        let receive = |(process, link): (usize, &Option<Arc<Link>>)| {
            let Some(link) = link else { return (step.to_owned(), message(process)) };
            let bytes = link.receive().unwrap_or_else(|| self.lose(process, "it left early"));
            let (step, body) = postcard::take_from_bytes(&bytes).unwrap_or_else(|_| self.lose(process, GARBLED));
            (step, body.to_vec())
        };
        self.links.iter().enumerate().map(receive).collect()
    }

    fn decode<T: DeserializeOwned>(&self, process: usize, bytes: &[u8]) -> T {
        postcard::from_bytes(bytes).unwrap_or_else(|_| self.lose(process, GARBLED))
    }

    fn lose(&self, process: usize, cause: &str) -> ! {
        self.alarms.abort(ClusterError::Lost { process, address: self.hosts.addresses[process], cause: cause.into() })
    }

    fn fail_out_of_step(&self, all: &[(String, Vec<u8>)]) -> ! {
        let failed = all.iter().enumerate().find_map(|(process, message)| {
            Some(ClusterError::Stopped { process, reason: self.end_of(process, message)?.1? })
        });
        let other = all.iter().position(|(step, _)| *step != all[0].0).unwrap_or(self.process);
        let mismatch = ClusterError::Mismatch { processes: [0, other], what: "rules or flags".into() };
        self.fail_together(failed.unwrap_or(mismatch))
    }

    /// For a fault that all processes have seen in the same step.
    fn fail_together(&self, error: ClusterError) -> ! {
        self.close();
        match locked(&self.alarms.fatal)(error) {}
    }

    /// Waits for the others' goodbyes, since ending sooner could reset a connection before ours is read.
    fn close(&self) {
        self.links.iter().flatten().for_each(|link| link.send(Frame::Goodbye, &[]));
        self.links.iter().flatten().for_each(|link| while link.receive().is_some() {});
    }
}

impl Alarms {
    fn watch(&self, mut inlet: Inlet, process: usize, address: std::net::SocketAddr) {
        loop {
            match inlet.next_event() {
                Event::Stop(body) => {
                    let shortage = body.first().and_then(|&code| SHORTAGES.get(usize::from(code)));
                    if let Some((meter, &shortage)) = locked(&self.meter).upgrade().zip(shortage) {
                        meter.stop(shortage);
                    }
                }
                Event::Abort(reason) => self.abort(ClusterError::Stopped { process, reason }),
                Event::Lost(cause) => self.abort(ClusterError::Lost { process, address, cause }),
                Event::Goodbye => return,
            }
        }
    }

    /// For a fault that the others may not have seen.
    fn abort(&self, error: ClusterError) -> ! {
        let fatal = locked(&self.fatal);
        self.links.iter().filter_map(Weak::upgrade).for_each(|link| link.abort(&error.to_string()));
        match fatal(error) {}
    }
}
