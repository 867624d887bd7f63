//! What tells that a file has changed without reading it.

use std::fs::Metadata;
use std::time::{SystemTime, UNIX_EPOCH};

use hornbeam_facts::store::Key;
use serde::{Deserialize, Serialize};

/// What the file system says about a file. Times are in nanoseconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    pub size: u64,
    modified: i128,
    /// Unlike `modified`, no tool can set this back.
    status_changed: i128,
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Stamp {
        let modified = metadata.modified().map_or(i128::MAX, nanoseconds);
        #[cfg(unix)]
        let status_changed = {
            use std::os::unix::fs::MetadataExt;
            i128::from(metadata.ctime()) * SECOND + i128::from(metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let status_changed = modified;
        Stamp { size: metadata.len(), modified, status_changed }
    }

    /// A file of a commit has no times. Its hash stands in for them, as a moment long past.
    pub fn of_blob(id: &str, size: u64) -> Stamp {
        let hash = i128::from_le_bytes(Key::of(&[id.as_bytes()]).bytes());
        Stamp { size, modified: hash | i128::MIN, status_changed: i128::MIN }
    }

    /// The same for `content`, which git would name by this hash.
    pub fn of_content(content: &[u8]) -> Stamp {
        let mut hasher = sha1_smol::Sha1::from(format!("blob {}\0", content.len()));
        hasher.update(content);
        Stamp::of_blob(&hasher.digest().to_string(), content.len() as u64)
    }

    /// Whether any edit after `scanned_at` must change the stamp. Some file systems count time in steps of two seconds.
    pub fn was_settled(&self, scanned_at: i128) -> bool {
        self.modified.max(self.status_changed) < scanned_at - 2 * SECOND
    }
}

const SECOND: i128 = 1_000_000_000;

pub fn nanoseconds(time: SystemTime) -> i128 {
    match time.duration_since(UNIX_EPOCH) {
        Ok(after) => after.as_nanos() as i128,
        Err(before) => -(before.duration().as_nanos() as i128),
    }
}
