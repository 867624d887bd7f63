//! Connects every pair of processes. Each dials those before it in the hosts file, and is dialled by those after it.
//!
//! Both ends of a connection first send one line: `hornbeam VERSION PROCESS HOSTS`.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::ClusterError;
use super::hosts::Hosts;

const OPENING: &[u8] = b"hornbeam ";
const LONGEST_GREETING: usize = 256;
const BETWEEN_TRIES: Duration = Duration::from_millis(20);

/// A process greets as soon as it has connected, so a caller that stays silent is not one.
const LONGEST_SILENCE: Duration = Duration::from_secs(5);

pub struct Meeting<'a> {
    pub hosts: &'a Hosts,
    pub process: usize,
    pub version: &'a str,
    pub wait: Duration,
}

impl Meeting<'_> {
    /// A connection to each other process. The port is closed again once all have come.
    pub fn hold(&self) -> Result<Vec<Option<TcpStream>>, ClusterError> {
        let (start, address) = (Instant::now(), self.hosts.addresses[self.process]);
        let left = |process: usize| {
            let left = self.wait.checked_sub(start.elapsed()).filter(|left| !left.is_zero());
            left.ok_or(ClusterError::Absent { process, address: self.hosts.addresses[process], wait: self.wait })
        };
        let listener = TcpListener::bind(address).and_then(|bound| bound.set_nonblocking(true).map(|()| bound));
        let listener = listener.map_err(|source| ClusterError::Listen { address, source })?;

        let mut streams = Vec::from_iter(self.hosts.addresses.iter().map(|_| None));
        for (process, place) in streams.iter_mut().enumerate().take(self.process) {
            while place.is_none() {
                sleep(BETWEEN_TRIES);
                *place = self.dial(process, left(process)?)?;
            }
        }
        while let Some(missing) = (self.process + 1..streams.len()).find(|&process| streams[process].is_none()) {
            let patience = left(missing)?.min(LONGEST_SILENCE);
            let Ok((stream, from)) = listener.accept() else {
                sleep(BETWEEN_TRIES);
                continue;
            };
            let Some(process) = self.greet(&stream, from, patience)? else { continue };
            match streams.get_mut(process).filter(|_| process > self.process) {
                Some(place @ None) => *place = Some(stream),
                _ => return Err(ClusterError::Misnumbered { from, process }),
            }
        }
        Ok(streams)
    }

    fn dial(&self, process: usize, patience: Duration) -> Result<Option<TcpStream>, ClusterError> {
        let from = self.hosts.addresses[process];
        // Dialling a local port on which nobody listens can connect a socket to itself.
        let stream = TcpStream::connect_timeout(&from, patience).ok();
        let Some(stream) = stream.filter(|stream| stream.local_addr().is_ok_and(|own| own != from)) else {
            return Ok(None);
        };
        match self.greet(&stream, from, patience)? {
            Some(other) if other != process => Err(ClusterError::Misnumbered { from, process: other }),
            answer => Ok(answer.map(|_| stream)),
        }
    }

    /// The number of the process at the other end, or nothing if that sends no byte, like a health check.
    fn greet(&self, mut stream: &TcpStream, from: SocketAddr, wait: Duration) -> Result<Option<usize>, ClusterError> {
        let hosts = format!("{:016x}", self.hosts.digest);
        let own = format!("hornbeam {} {} {hosts}\n", self.version, self.process);
        if stream.set_nonblocking(false).and_then(|()| stream.set_read_timeout(Some(wait))).is_err() {
            return Ok(None);
        }
        // If this fails, so does the reading.
        stream.write_all(own.as_bytes()).ok();
        let (mut line, mut byte) = (Vec::new(), [0]);
        while line.len() < LONGEST_GREETING
            && (OPENING.starts_with(&line) || line.starts_with(OPENING))
            && !line.ends_with(b"\n")
            && stream.read_exact(&mut byte).is_ok()
        {
            line.extend(byte);
        }
        if line.is_empty() {
            return Ok(None);
        }
        let stranger = || ClusterError::Stranger { from };
        let line = line.strip_prefix(OPENING).and_then(|line| str::from_utf8(line).ok()?.strip_suffix('\n'));
        let words = Vec::from_iter(line.ok_or_else(stranger)?.split(' '));
        let [version, process, ref rest @ ..] = words[..] else { return Err(stranger()) };
        let process = process.parse().map_err(|_| stranger())?;
        if version != self.version {
            return Err(ClusterError::Version { process, theirs: version.into(), ours: self.version.into() });
        }
        if rest != [hosts.as_str()] {
            let processes = [process.min(self.process), process.max(self.process)];
            return Err(ClusterError::Mismatch { processes, what: "hosts files".into() });
        }
        Ok(Some(process))
    }
}
