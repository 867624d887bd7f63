//! What `hornbeam watch` needs from the operating system.

mod ending;
mod events;
#[cfg_attr(not(unix), path = "no_socket.rs")]
pub mod socket;

pub use ending::Ending;
pub use events::{Event, Events, Stamps};
