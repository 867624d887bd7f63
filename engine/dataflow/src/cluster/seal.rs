//! Proves that both ends of a connection know the cluster's secret, and encrypts what they then send.
//!
//! This is the Noise protocol with the secret as its pre-shared key. Each message goes after its length in two bytes.

use std::io::{self, Cursor, Read, Write};
use std::path::Path;
use std::sync::Arc;

use snow::params::HashChoice;
use snow::resolvers::{CryptoResolver, DefaultResolver};
use snow::{Builder, StatelessTransportState};

use super::ClusterError;

const PATTERN: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";

/// Whoever records a handshake can test guesses at leisure, so a password will not do.
const SHORTEST_SECRET: usize = 32;

/// What a message has besides its text.
const TAG: usize = 16;
const LONGEST_TEXT: usize = u16::MAX as usize - TAG;

pub struct Secret([u8; 32]);

/// The keys of one connection.
#[derive(Clone)]
pub struct Keys(Arc<StatelessTransportState>);

impl Secret {
    /// White space at the ends of the file does not count.
    pub fn read(path: &Path) -> Result<Secret, ClusterError> {
        let bytes =
            std::fs::read(path).map_err(|source| ClusterError::UnreadableSecret { path: path.into(), source })?;
        match bytes.trim_ascii() {
            text if text.len() >= SHORTEST_SECRET => Ok(Secret::of(text)),
            _ => Err(ClusterError::ShortSecret { path: path.into(), shortest: SHORTEST_SECRET }),
        }
    }

    fn of(text: &[u8]) -> Secret {
        let (mut hash, mut key) =
            (DefaultResolver.resolve_hash(&HashChoice::Blake2s).expect("it is built in"), [0; 32]);
        hash.input(text);
        hash.result(&mut key);
        Secret(key)
    }

    /// Fails unless the other end has the same secret, and has seen the same `greetings`.
    pub fn prove(&self, mut stream: impl Read + Write, is_caller: bool, greetings: &[u8]) -> io::Result<Keys> {
        let builder = Builder::new(PATTERN.parse().expect("the pattern is valid"));
        let builder = builder.psk(0, &self.0).and_then(|builder| builder.prologue(greetings));
        let handshake = builder.and_then(|it| if is_caller { it.build_initiator() } else { it.build_responder() });
        let (mut handshake, mut buffer) = (handshake.map_err(refused)?, [0; 64]);
        while !handshake.is_handshake_finished() {
            if handshake.is_my_turn() {
                let length = handshake.write_message(&[], &mut buffer).map_err(refused)?;
                send(&mut stream, &buffer[..length])?;
            } else {
                handshake.read_message(&receive(&mut stream)?, &mut []).map_err(refused)?;
            }
        }
        let keys = Keys(Arc::new(handshake.into_stateless_transport_mode().map_err(refused)?));
        // The caller's first message could be a recording. Only one under the new keys shows that it is not.
        keys.seal(0, &[], &mut stream)?;
        keys.open(0, &mut stream)?;
        Ok(keys)
    }
}

impl Keys {
    fn seal(&self, number: u64, text: &[u8], out: &mut impl Write) -> io::Result<()> {
        let mut message = vec![0; text.len() + TAG];
        self.0.write_message(number, text, &mut message).map_err(refused)?;
        send(out, &message)
    }

    fn open(&self, number: u64, from: &mut impl Read) -> io::Result<Vec<u8>> {
        let message = receive(from)?;
        let mut text = vec![0; message.len()];
        let length = self.0.read_message(number, &message, &mut text).map_err(refused)?;
        text.truncate(length);
        Ok(text)
    }
}

fn refused(_: snow::Error) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "a message was not sealed with the shared secret")
}

fn send(out: &mut impl Write, message: &[u8]) -> io::Result<()> {
    out.write_all(&[&(message.len() as u16).to_be_bytes(), message].concat())
}

fn receive(from: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 2];
    from.read_exact(&mut length)?;
    let mut message = vec![0; u16::from_be_bytes(length).into()];
    from.read_exact(&mut message).map(|()| message)
}

/// One direction of a connection. Without keys its bytes pass as they are. Messages are numbered, so each direction
/// must have only one of these.
pub struct Sealed<Stream> {
    pub stream: Stream,
    keys: Option<Keys>,
    /// The number of the last message.
    latest: u64,
    unread: Cursor<Vec<u8>>,
}

impl<Stream> Sealed<Stream> {
    pub fn new(stream: Stream, keys: Option<Keys>) -> Self {
        Self { stream, keys, latest: 0, unread: Cursor::default() }
    }
}

impl<Stream: Write> Write for Sealed<Stream> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(keys) = &self.keys else { return self.stream.write(bytes) };
        let text = &bytes[..bytes.len().min(LONGEST_TEXT)];
        self.latest += 1;
        keys.seal(self.latest, text, &mut self.stream).map(|()| text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

impl<Stream: Read> Read for Sealed<Stream> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(keys) = &self.keys else { return self.stream.read(buffer) };
        while self.unread.position() == self.unread.get_ref().len() as u64 {
            self.latest += 1;
            self.unread = Cursor::new(keys.open(self.latest, &mut self.stream)?);
        }
        self.unread.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use std::net::{TcpListener, TcpStream};

    use super::*;

    /// What the caller and the called each come away with, given their secrets and greetings.
    fn shake(caller: [&[u8]; 2], called: [&[u8]; 2]) -> [Option<Keys>; 2] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let calling = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        std::thread::scope(|scope| {
            let other = scope.spawn(|| Secret::of(called[0]).prove(listener.accept().unwrap().0, false, called[1]));
            [Secret::of(caller[0]).prove(calling, true, caller[1]).ok(), other.join().unwrap().ok()]
        })
    }

    #[test]
    fn both_ends_need_the_same_secret_and_greetings() {
        let own: [&[u8]; 2] = [b"secret", b"hello"];
        assert!(shake(own, own).iter().all(Option::is_some));
        assert!(shake(own, [b"Secret", b"hello"]).iter().all(Option::is_none));
        assert!(shake(own, [b"secret", b"hullo"]).iter().all(Option::is_none));
    }

    #[test]
    fn what_is_sent_is_hidden_and_is_refused_if_changed_or_out_of_order() {
        let [caller, called] = shake([b"secret", b""], [b"secret", b""]);
        let (text, mut out) = (b"password".repeat(20_000), Sealed::new(Vec::new(), caller));
        out.write_all(&text).unwrap();
        let read = |wire: &[u8]| {
            let mut found = vec![0; text.len()];
            Sealed::new(wire, called.clone()).read_exact(&mut found).map(|()| found).map_err(|error| error.kind())
        };
        let mut wire = out.stream;
        assert!(!wire.windows(8).any(|window| window == b"password"));
        assert_eq!(read(&wire).as_ref(), Ok(&text));
        assert_eq!(read(&wire[2 + usize::from(u16::MAX)..]), Err(io::ErrorKind::InvalidData));
        wire[100_000] ^= 1;
        assert_eq!(read(&wire), Err(io::ErrorKind::InvalidData));
    }
}
