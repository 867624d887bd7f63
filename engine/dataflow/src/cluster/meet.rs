//! Connects every pair of processes. Each dials those before it in the hosts file, and is dialled by those after it.
//!
//! Both ends of a connection first send one line: `hornbeam VERSION PROCESS HOSTS`. With a secret the line ends in
//! `sealed`, and the proof follows.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::ClusterError;
use super::hosts::Hosts;
use super::seal::{Keys, Secret};

const OPENING: &[u8] = b"hornbeam ";
const SEALED: &str = " sealed";
const LONGEST_GREETING: usize = 256;
const BETWEEN_TRIES: Duration = Duration::from_millis(20);

/// A process greets as soon as it has connected, so a caller that stays silent is not one.
const LONGEST_SILENCE: Duration = Duration::from_secs(5);

type Connection = (TcpStream, Option<Keys>);

pub struct Meeting<'a> {
    pub hosts: &'a Hosts,
    pub secret: Option<Secret>,
    pub process: usize,
    pub version: &'a str,
    pub wait: Duration,
}

impl Meeting<'_> {
    /// A connection to each other process. The port is closed again once all have come.
    pub fn hold(&self) -> Result<Vec<Option<Connection>>, ClusterError> {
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
        let mut refusal = None;
        while let Some(missing) = (self.process + 1..streams.len()).find(|&process| streams[process].is_none()) {
            let explain = |absent| match refusal.take().map(Box::new) {
                Some(refusal) => {
                    let address = self.hosts.addresses[missing];
                    ClusterError::TurnedAway { process: missing, address, wait: self.wait, refusal }
                }
                None => absent,
            };
            let patience = left(missing).map_err(explain)?.min(LONGEST_SILENCE);
            let Ok((stream, from)) = listener.accept() else {
                sleep(BETWEEN_TRIES);
                continue;
            };
            let (process, keys) = match self.greet(&stream, from, false, patience) {
                Ok(Some(caller)) => caller,
                Ok(None) => continue,
                // Without the secret, a caller cannot end the run.
                Err(error @ (ClusterError::Stranger { .. } | ClusterError::Unproven { .. }))
                    if self.secret.is_some() =>
                {
                    refusal = Some(error);
                    continue;
                }
                Err(error) => return Err(error),
            };
            match streams.get_mut(process).filter(|_| process > self.process) {
                Some(place @ None) => *place = Some((stream, keys)),
                _ => return Err(ClusterError::Misnumbered { from, process }),
            }
        }
        Ok(streams)
    }

    fn dial(&self, process: usize, patience: Duration) -> Result<Option<Connection>, ClusterError> {
        let from = self.hosts.addresses[process];
        // Dialling a local port on which nobody listens can connect a socket to itself.
        let stream = TcpStream::connect_timeout(&from, patience).ok();
        let Some(stream) = stream.filter(|stream| stream.local_addr().is_ok_and(|own| own != from)) else {
            return Ok(None);
        };
        match self.greet(&stream, from, true, patience)? {
            Some((other, _)) if other != process => Err(ClusterError::Misnumbered { from, process: other }),
            answer => Ok(answer.map(|(_, keys)| (stream, keys))),
        }
    }

    /// The number of the process at the other end, or nothing if that sends no byte, like a health check.
    fn greet(
        &self,
        stream: &TcpStream,
        from: SocketAddr,
        is_caller: bool,
        wait: Duration,
    ) -> Result<Option<(usize, Option<Keys>)>, ClusterError> {
        let (hosts, sealed) = (format!("{:016x}", self.hosts.digest), if self.secret.is_some() { SEALED } else { "" });
        let own = format!("hornbeam {} {} {hosts}{sealed}\n", self.version, self.process);
        if stream.set_nonblocking(false).is_err() {
            return Ok(None);
        }
        let mut stream = Hurried { stream, deadline: Instant::now() + wait };
        // If this fails, so does the reading.
        stream.write_all(own.as_bytes()).ok();
        let (mut theirs, mut byte) = (Vec::new(), [0]);
        while theirs.len() < LONGEST_GREETING
            && (OPENING.starts_with(&theirs) || theirs.starts_with(OPENING))
            && !theirs.ends_with(b"\n")
            && stream.read_exact(&mut byte).is_ok()
        {
            theirs.extend(byte);
        }
        if theirs.is_empty() {
            return Ok(None);
        }
        let stranger = || ClusterError::Stranger { from };
        let line = theirs.strip_prefix(OPENING).and_then(|line| str::from_utf8(line).ok()?.strip_suffix('\n'));
        let line = line.ok_or_else(stranger)?;
        let words = Vec::from_iter(line.strip_suffix(SEALED).unwrap_or(line).split(' '));
        let [version, process, ref rest @ ..] = words[..] else { return Err(stranger()) };
        let process = process.parse().map_err(|_| stranger())?;
        let greetings = if is_caller { [own.as_bytes(), &theirs] } else { [&theirs, own.as_bytes()] }.concat();
        let unproven = ClusterError::Unproven { from };
        let keys = match (&self.secret, line.ends_with(SEALED)) {
            (Some(secret), true) => Some(secret.prove(stream, is_caller, &greetings).map_err(|_| unproven)?),
            (Some(_), false) => return Err(unproven),
            (None, true) => return Err(ClusterError::SecretExpected { from }),
            (None, false) => None,
        };
        if version != self.version {
            return Err(ClusterError::Version { process, theirs: version.into(), ours: self.version.into() });
        }
        if rest != [hosts.as_str()] {
            let processes = [process.min(self.process), process.max(self.process)];
            return Err(ClusterError::Mismatch { processes, what: "hosts files".into() });
        }
        Ok(Some((process, keys)))
    }
}

/// A connection with one deadline for all reading, so that a slow caller cannot hold the port.
struct Hurried<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for Hurried<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A timeout of zero is an error.
        self.stream.set_read_timeout(Some(self.deadline.saturating_duration_since(Instant::now())))?;
        self.stream.read(buffer)
    }
}

impl Write for Hurried<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
