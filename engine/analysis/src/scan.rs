//! Decides what a listed file holds now, reading it only if its stamp leaves doubt.

use hornbeam_extractor::Language;
use hornbeam_extractor::ir::Trait;
use hornbeam_extractor::source_tree::SourceTree;
use hornbeam_facts::store::Key;

use crate::SkipReason;
use crate::manifest::{FileRecord, Manifest, PackageRecord, PropertyFile};
use crate::skip::LARGEST_FILE_BYTES;
use crate::sources::{
    Candidate, Marks, Root, Stamp, decode, decode_as_declared, has_lock_name, package_file, properties,
};

/// A file's text and the key under which its IR is cached.
pub struct Source {
    pub key: Key,
    pub text: String,
}

pub fn read(root: &Root, path: &str, language: Language) -> Result<Source, SkipReason> {
    source(&root.read(path).map_err(SkipReason::unreadable)?, language)
}

/// The text of a file, unless it has changed since `record` was made.
pub fn read_unchanged(root: &Root, record: &FileRecord) -> Option<String> {
    read(root, &record.path, record.language).ok().filter(|source| source.key == record.key).map(|source| source.text)
}

/// Whether `bytes` are what `record` was made from.
pub fn fits(bytes: &[u8], record: &FileRecord) -> bool {
    source(bytes, record.language).is_ok_and(|source| source.key == record.key)
}

fn source(bytes: &[u8], language: Language) -> Result<Source, SkipReason> {
    let key = Key::of(&[hornbeam_extractor::VERSION.as_bytes(), language.extensions[0].as_bytes(), bytes]);
    let text = if language.has(Trait::DeclaresEncoding) {
        decode_as_declared(bytes)
    } else {
        decode(bytes).ok_or(SkipReason::Binary)
    };
    Ok(Source { key, text: text? })
}

/// The file is not parsed if `previous` has it with the same content.
pub fn read_properties(root: &Root, path: &str, previous: Option<&Manifest>) -> Result<PropertyFile, SkipReason> {
    if root.stamp(path).map_err(SkipReason::unreadable)?.size > LARGEST_FILE_BYTES {
        return Err(SkipReason::Oversized);
    }
    let bytes = root.read(path).map_err(SkipReason::unreadable)?;
    let (key, known) = (Key::of(&[&bytes]), previous.map_or(&[][..], |previous| &previous.properties));
    if let Ok(index) = known.binary_search_by(|file| file.path.as_str().cmp(path))
        && known[index].key == key
    {
        return Ok(known[index].clone());
    }
    let (properties, malformed) = properties::parse(&decode(&bytes).ok_or(SkipReason::Binary)?);
    Ok(PropertyFile { path: path.to_owned(), key, properties, malformed })
}

/// The file is not parsed if `previous` has it with the same content.
pub fn read_package(root: &Root, path: String, previous: Option<&Manifest>) -> PackageRecord {
    let is_oversized = root.stamp(&path).is_ok_and(|stamp| stamp.size > LARGEST_FILE_BYTES);
    let bytes =
        if is_oversized { Err("it is too large".to_owned()) } else { root.read(&path).map_err(|it| it.to_string()) };
    let key = Key::of(&Vec::from_iter(bytes.as_deref().ok()));
    let known = previous.map_or(&[][..], |previous| &previous.packages);
    let package = match known.binary_search_by(|file| file.path.cmp(&path)) {
        Ok(index) if known[index].key == key => known[index].package.clone(),
        _ => bytes.and_then(|bytes| {
            let kind = package_file(&path).ok_or("it is of no known kind")?.kind;
            (kind.read)(&decode(&bytes).ok_or("it is not text")?)
        }),
    };
    PackageRecord { path, key, package }
}

pub struct Scanned {
    pub stamp: Stamp,
    pub blob: Option<Stamp>,
    pub key: Key,
    pub marks: Marks,
    /// Absent if the file did not have to be read.
    pub text: Option<String>,
}

fn may_be_minified(file: &Candidate) -> bool {
    !file.is_included && file.language.has(Trait::RunsInBrowsers)
}

/// The file's stamp, unless its name or size rules it out.
pub fn stamp(root: &Root, file: &Candidate) -> Result<Stamp, SkipReason> {
    let stem = file.path.rsplit_once('.').map_or("", |(stem, _)| stem);
    if may_be_minified(file) && stem.to_ascii_lowercase().ends_with(".min") {
        return Err(SkipReason::Minified);
    }
    let stamp = root.stamp(&file.path).map_err(SkipReason::unreadable)?;
    if !file.is_included && stamp.size > LARGEST_FILE_BYTES {
        let is_data = root.start_of(&file.path).is_some_and(|start| is_other_format(&start));
        return Err(if is_data { SkipReason::NotCode } else { SkipReason::Oversized });
    }
    Ok(stamp)
}

/// The stamps of `previous` must be those of the same folder, or of commits.
pub fn scan(root: &Root, file: &Candidate, previous: Option<&Manifest>) -> Result<Scanned, SkipReason> {
    scan_stamped(root, file, stamp(root, file)?, previous, false)
}

/// The stamp is taken before the read, so that an edit in between shows as a change next time.
pub fn scan_stamped(
    root: &Root,
    file: &Candidate,
    stamp: Stamp,
    previous: Option<&Manifest>,
    wants_blob: bool,
) -> Result<Scanned, SkipReason> {
    if let Some(previous) = previous
        && let Some(record) = previous.file(&file.path)
        && (record.blob == Some(stamp) || record.stamp == stamp && stamp.was_settled(previous.scanned_at))
        && !(may_be_minified(file) && record.marks.is_minified)
    {
        return Ok(Scanned { stamp, blob: record.blob, key: record.key, marks: record.marks, text: None });
    }
    let bytes = root.read(&file.path).map_err(SkipReason::unreadable)?;
    if is_other_format(&bytes) {
        return Err(SkipReason::NotCode);
    }
    let Source { key, text } = source(&bytes, file.language)?;
    if has_lock_name(&file.path) && names_owner(&text) {
        return Err(SkipReason::LockFile);
    }
    let marks = Marks::of(file.language, &text);
    if may_be_minified(file) && marks.is_minified {
        return Err(SkipReason::Minified);
    }
    let blob = wants_blob.then(|| Stamp::of_content(&bytes));
    Ok(Scanned { stamp, blob, key, marks, text: Some(text) })
}

/// AppleDouble files take the name of the file that they describe, and MPEG transport streams end in `.ts`.
fn is_other_format(bytes: &[u8]) -> bool {
    const PACKET_BYTES: usize = 188;
    // A stream opens with a table, whose packet has a header that no code starts with.
    let is_stream = matches!(bytes, [b'G', 0x40, 0..=0x1F, ..]) && bytes.get(PACKET_BYTES) == Some(&b'G');
    is_stream || bytes.starts_with(&[0, 5, 0x16, 7])
}

/// Whether `text` is no more than `user@host.process:time`.
fn names_owner(text: &str) -> bool {
    text.contains('@') && text.trim_end().chars().all(|letter| letter.is_alphanumeric() || "@.:-_".contains(letter))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::Arc;

    use super::*;
    use crate::{Database, Selection, Silent};

    #[test]
    fn a_file_goes_unread_only_while_its_settled_stamp_holds() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.js");
        fs::write(&path, "f();").unwrap();
        let database = Database::new(folder.path().join("db"), None, Arc::new(Silent)).unwrap();
        let mut manifest = database.extract(&path, &Selection::default()).unwrap().project.manifest;
        let file =
            Candidate { path: "a.js".to_owned(), language: Language::of_path("a.js").unwrap(), is_included: true };
        let mut text_if_scanned_at = |time| {
            manifest.scanned_at = time;
            scan(&manifest.root, &file, Some(&manifest)).unwrap().text
        };
        assert_eq!(text_if_scanned_at(0).as_deref(), Some("f();"));
        assert_eq!(text_if_scanned_at(i128::MAX), None);
        fs::write(&path, "gg();").unwrap();
        assert_eq!(text_if_scanned_at(i128::MAX).as_deref(), Some("gg();"));
    }
}
