//! The connection to one other process, which carries timely's bytes beside our own messages.
//!
//! Timely panics when a socket closes, and waits for ever on one that falls silent. So it is given a [`Tunnel`], which
//! never fails, and a thread of ours watches the socket.

use std::io::{self, BufReader, Cursor, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::Duration;

use timely::communication::allocator::zero_copy::stream::Stream;

use super::locked;
use super::seal::{Keys, Sealed};

const BETWEEN_HEARTBEATS: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
pub enum Frame {
    Heartbeat,
    /// The sender's part in a step that all processes take together.
    Message,
    /// Timely's bytes. An empty one ends those of a stratum.
    Timely,
    /// The sender has run out of budget in this stratum.
    Stop,
    /// The sender gives up, and says why.
    Abort,
    /// The sender is done, and nothing follows.
    Goodbye,
}

const FRAMES: [Frame; 6] = [Frame::Heartbeat, Frame::Message, Frame::Timely, Frame::Stop, Frame::Abort, Frame::Goodbye];

pub struct Link {
    writer: Mutex<Sealed<TcpStream>>,
    messages: Mutex<Receiver<Vec<u8>>>,
    timely: Mutex<Receiver<Vec<u8>>>,
}

/// The reading end of a [`Link`].
pub struct Inlet {
    reader: Sealed<BufReader<TcpStream>>,
    silence: Duration,
    messages: Sender<Vec<u8>>,
    timely: Sender<Vec<u8>>,
}

/// What cannot wait until it is asked for.
pub enum Event {
    Stop(Vec<u8>),
    Abort(String),
    Goodbye,
    Lost(String),
}

impl Link {
    /// The other process counts as lost after `silence`.
    pub fn open(stream: TcpStream, keys: Option<Keys>, silence: Duration) -> io::Result<(Arc<Link>, Inlet)> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(silence))?;
        let (messages, timely) = (channel(), channel());
        let reader = Sealed::new(BufReader::new(stream.try_clone()?), keys.clone());
        let writer = Sealed::new(stream, keys).into();
        let link = Arc::new(Link { writer, messages: messages.1.into(), timely: timely.1.into() });
        let beating = Arc::downgrade(&link);
        std::thread::Builder::new().spawn(move || {
            while beating.upgrade().map(|link| link.send(Frame::Heartbeat, &[])).is_some() {
                sleep(BETWEEN_HEARTBEATS);
            }
        })?;
        Ok((link, Inlet { reader, silence, messages: messages.0, timely: timely.0 }))
    }

    /// A failure is left for the [`Inlet`] to find, which may first read the reason.
    pub fn send(&self, frame: Frame, body: &[u8]) {
        let bytes = framed(frame, body);
        locked(&self.writer).write_all(&bytes).ok();
    }

    /// Sends a last frame, unless the other process has stopped reading.
    pub fn abort(&self, reason: &str) {
        for _ in 0..50 {
            if let Ok(mut writer) = self.writer.try_lock() {
                let timed = writer.stream.set_write_timeout(Some(BETWEEN_HEARTBEATS));
                timed.and_then(|()| writer.write_all(&framed(Frame::Abort, reason.as_bytes()))).ok();
                return;
            }
            sleep(Duration::from_millis(5));
        }
    }

    /// The next message, or nothing after a goodbye.
    pub fn receive(&self) -> Option<Vec<u8>> {
        locked(&self.messages).recv().ok()
    }
}

fn framed(frame: Frame, body: &[u8]) -> Vec<u8> {
    [&[frame as u8][..], &(body.len() as u64).to_le_bytes(), body].concat()
}

impl Inlet {
    /// Queues what arrives, up to the next event.
    pub fn next_event(&mut self) -> Event {
        loop {
            return match self.frame() {
                Ok((Frame::Heartbeat, _)) => continue,
                Ok((frame @ (Frame::Message | Frame::Timely), body)) => {
                    let queue = if matches!(frame, Frame::Message) { &self.messages } else { &self.timely };
                    queue.send(body).ok();
                    continue;
                }
                Ok((Frame::Stop, body)) => Event::Stop(body),
                Ok((Frame::Abort, body)) => Event::Abort(String::from_utf8_lossy(&body).into()),
                Ok((Frame::Goodbye, _)) => Event::Goodbye,
                Err(error) => Event::Lost(match error.kind() {
                    ErrorKind::WouldBlock | ErrorKind::TimedOut => {
                        format!("it was silent for {:?}", self.silence)
                    }
                    ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset => "the connection was closed".into(),
                    _ => error.to_string(),
                }),
            };
        }
    }

    fn frame(&mut self) -> io::Result<(Frame, Vec<u8>)> {
        let (mut kind, mut length, mut body) = ([0], [0; 8], Vec::new());
        self.reader.read_exact(&mut kind)?;
        let frame = FRAMES.get(usize::from(kind[0])).ok_or_else(|| io::Error::other(super::GARBLED))?;
        self.reader.read_exact(&mut length)?;
        // The body grows as it arrives, so a wrong length allocates nothing.
        let length = u64::from_le_bytes(length);
        if (&mut self.reader).take(length).read_to_end(&mut body)? as u64 != length {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        Ok((*frame, body))
    }
}

/// What timely takes for a socket, for the length of one stratum.
pub struct Tunnel {
    link: Arc<Link>,
    unread: Cursor<Vec<u8>>,
}

impl Tunnel {
    pub fn new(link: Arc<Link>) -> Tunnel {
        Tunnel { link, unread: Cursor::default() }
    }
}

impl Read for Tunnel {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            self.unread = Cursor::new(locked(&self.link.timely).recv().unwrap_or_default());
        }
        self.unread.read(buffer)
    }
}

impl Write for Tunnel {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !bytes.is_empty() {
            self.link.send(Frame::Timely, bytes);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Tunnel {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(Tunnel::new(self.link.clone()))
    }

    fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    fn shutdown(&self, _: Shutdown) -> io::Result<()> {
        self.link.send(Frame::Timely, &[]);
        Ok(())
    }
}
