//! What `hornbeam watch` needs from the operating system.

mod ending;
mod events;
mod folders;
#[cfg_attr(not(unix), path = "no_socket.rs")]
pub mod socket;
mod watcher;

pub use ending::Ending;
pub use events::{Event, Events, Stamps, TICK};
