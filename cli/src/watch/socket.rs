//! Lets other commands on the same database run inside `watch`, which has the results in memory.
//!
//! `watch` greets whoever connects. The client sends one line of JSON, and gets what the command printed and then its
//! status. If any of that fails, the client has printed nothing, and runs the command itself.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, thread};

use serde_json::json;

use crate::Status;
use crate::console::{Stream, Transcript};

const FILE_NAME: &str = "watch.sock";

/// How long either side waits for one that may have been suspended.
const PATIENCE: Duration = Duration::from_secs(2);

const STREAMS: [Stream; 3] = [Stream::Output, Stream::StyledOutput, Stream::Messages];
const STATUSES: [Status; 4] = [Status::Done, Status::Findings, Status::Unusable, Status::Incomplete];

/// Equal in two processes that would give the same answer.
fn greeting() -> io::Result<String> {
    let executable = fs::metadata(env::current_exe()?)?;
    let git = BTreeMap::from_iter(env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"GIT_")));
    Ok(format!("{} {} {:?} {git:?}\n", env!("CARGO_PKG_VERSION"), executable.len(), executable.modified()?))
}

/// A connection to a socket that belongs to this user alone.
fn connect(database: &Path) -> io::Result<UnixStream> {
    let path = database.join(FILE_NAME);
    let found = fs::symlink_metadata(&path)?;
    if !found.file_type().is_socket()
        || found.mode() & 0o077 != 0
        || found.uid() != tempfile::tempfile()?.metadata()?.uid()
    {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    UnixStream::connect(path)
}

/// Has the `watch` of `database` run this process's command line, if there is one that can.
pub fn ask(database: &Path) -> Option<(Transcript, Status)> {
    let arguments = env::args_os().map(|argument| argument.into_string().ok()).collect::<Option<Vec<_>>>()?;
    // Such a path, like `/dev/stdin`, means something else in another process.
    if arguments.iter().any(|argument| argument.contains("/dev/") || argument.contains("/proc/")) {
        return None;
    }
    let mut stream = BufReader::new(connect(database).ok()?);
    let mut heard = String::new();
    stream.get_ref().set_read_timeout(Some(PATIENCE)).ok()?;
    stream.read_line(&mut heard).ok().filter(|_| greeting().is_ok_and(|own| own == heard))?;
    stream.get_ref().set_read_timeout(None).ok()?;
    let request = json!([env::current_dir().ok()?.to_str()?, arguments]);
    stream.get_mut().write_all(format!("{request}\n").as_bytes()).ok()?;
    let mut reply = Vec::new();
    stream.read_to_end(&mut reply).ok()?;
    let (mut transcript, mut rest) = (Transcript::new(), &reply[..]);
    while let Some(&kind) = STREAMS.get(usize::from(*rest.first()?)) {
        let (length, after) = rest[1..].split_first_chunk()?;
        let (bytes, after) = after.split_at_checked(u64::from_le_bytes(*length) as usize)?;
        transcript.push((kind, bytes.to_vec()));
        rest = after;
    }
    Some((transcript, *STATUSES.get(usize::from(*rest.get(1)?))?))
}

/// A command line, and the folder that its paths start from.
pub struct Request {
    pub folder: PathBuf,
    pub arguments: Vec<String>,
    stream: UnixStream,
}

impl Request {
    fn receive(mut stream: UnixStream, greeting: &str) -> io::Result<Request> {
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(PATIENCE))?;
        stream.write_all(greeting.as_bytes())?;
        let mut line = String::new();
        BufReader::new(&stream).read_line(&mut line)?;
        let (folder, arguments) = serde_json::from_str(&line)?;
        Ok(Request { folder, arguments, stream })
    }

    pub fn answer(mut self, transcript: Transcript, status: Status) {
        let mut reply = Vec::new();
        for (kind, bytes) in transcript {
            reply.push(kind as u8);
            reply.extend((bytes.len() as u64).to_le_bytes());
            reply.extend(bytes);
        }
        reply.extend([u8::MAX, status as u8]);
        // The client may have been interrupted.
        self.stream.write_all(&reply).ok();
    }
}

/// Passes on each request from now on, and gives the path of the socket, which the caller is to remove.
pub fn listen(database: &Path, pass_on: impl Fn(Request) + Send + 'static) -> io::Result<PathBuf> {
    if connect(database).is_ok() {
        return Err(io::Error::other("another `watch` already does"));
    }
    // It is made in a private folder, so that nobody else can connect before its mode is set.
    let private = tempfile::Builder::new().permissions(Permissions::from_mode(0o700)).tempdir_in(database)?;
    let made = database.join(private.path().file_name().unwrap_or_default()).join("s");
    let (listener, greeting) = (UnixListener::bind(&made)?, greeting()?);
    let path = std::path::absolute(database.join(FILE_NAME))?;
    fs::set_permissions(&made, Permissions::from_mode(0o600))?;
    fs::rename(made, &path)?;
    thread::spawn(move || {
        listener
            .incoming()
            .map_while(Result::ok)
            .flat_map(|stream| Request::receive(stream, &greeting))
            .for_each(pass_on);
    });
    Ok(path)
}
