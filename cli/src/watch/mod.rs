//! What `hornbeam watch` needs from the operating system.

mod events;

pub use events::{Event, Events, Stamps};
