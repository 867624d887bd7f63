//! The form of every file in the store: the line `hornbeam FORMAT VERSION CHECKSUM`, then a postcard payload.

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

/// Every later format must still begin with `hornbeam` and its number, so that this code can refuse it.
pub const FORMAT: u32 = 1;

#[derive(Debug, PartialEq)]
pub enum Unopened {
    Damaged,
    Outdated,
    Newer(u32),
}

pub fn seal(payload: &impl Serialize, version: &str) -> postcard::Result<Vec<u8>> {
    let body = postcard::to_stdvec(payload)?;
    Ok([header(&body, version).as_bytes(), &body].concat())
}

/// The line that goes before `body`.
pub fn header(body: &[u8], version: &str) -> String {
    format!("hornbeam {FORMAT} {version} {}\n", checksum(body))
}

pub fn open<Payload: DeserializeOwned>(bytes: &[u8], version: &str) -> Result<Payload, Unopened> {
    postcard::from_bytes(body(bytes, version)?).map_err(|_| Unopened::Damaged)
}

pub fn body<'bytes>(bytes: &'bytes [u8], version: &str) -> Result<&'bytes [u8], Unopened> {
    let end = bytes.iter().position(|&byte| byte == b'\n').ok_or(Unopened::Damaged)?;
    let header = String::from_utf8_lossy(&bytes[..end]);
    let body = &bytes[end + 1..];
    let words: Vec<&str> = header.split(' ').collect();
    let ["hornbeam", format, rest @ ..] = words.as_slice() else { return Err(Unopened::Damaged) };
    match (format.parse().map_err(|_| Unopened::Damaged)?, rest) {
        (FORMAT, &[_, sum]) if sum != checksum(body) => Err(Unopened::Damaged),
        (FORMAT, &[written, _]) if written == version => Ok(body),
        (..FORMAT, _) | (FORMAT, [_, _]) => Err(Unopened::Outdated),
        (FORMAT, _) => Err(Unopened::Damaged),
        (newer, _) => Err(Unopened::Newer(newer)),
    }
}

fn checksum(body: &[u8]) -> String {
    format!("{:016x}", xxh3_64(body))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_truncation_or_changed_byte_opens() {
        let sealed = seal(&vec![1u32, 2, 3], "v").unwrap();
        assert_eq!(open(&sealed, "v"), Ok(vec![1u32, 2, 3]));
        for index in 0..sealed.len() {
            assert_eq!(open::<Vec<u32>>(&sealed[..index], "v"), Err(Unopened::Damaged));
            let mut changed = sealed.clone();
            changed[index] ^= 1;
            assert!(open::<Vec<u32>>(&changed, "v").is_err(), "byte {index}");
        }
    }

    #[test]
    fn a_newer_format_is_recognised_whatever_follows_its_number() {
        assert_eq!(open::<()>(b"hornbeam 2\nanything", "v"), Err(Unopened::Newer(2)));
    }
}
