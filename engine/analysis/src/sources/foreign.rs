//! Files that hold code which no frontend reads. They are listed, so that nobody takes them to be analysed.

use std::sync::LazyLock;

use hornbeam_extractor::source_tree::SourceTree;
use regex::bytes::Regex;

use super::{Root, characters};
use crate::skip::LARGEST_FILE_BYTES;

/// What a file that no frontend reads is to the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foreign {
    /// A part of the program itself: Java or JavaScript within markup.
    Component,
    /// A page that the program fills in or serves.
    Template,
    /// Source in a language that Hornbeam does not know.
    OtherLanguage,
}

const PAGES: [&str; 3] = ["html", "htm", "xhtml"];

/// An inline script or handler, or a tag of a template language.
static CODE_IN_PAGE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i-u)<script[^>]*>\s*(?:[^\s<]|<!)|\son[a-z]+\s*=|javascript:|\{\{|\{%|<%|[$#]\{|\sth:[a-z]")
        .expect("the pattern is valid")
});

pub fn extension(path: &str) -> String {
    path.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

impl Foreign {
    pub fn of_path(path: &str) -> Option<Foreign> {
        match extension(path).as_str() {
            "vue" | "svelte" | "astro" | "marko" | "riot" | "jsp" | "jspf" | "jspx" | "tagx" => {
                Some(Foreign::Component)
            }
            "ejs" | "eta" | "pug" | "jade" | "hbs" | "handlebars" | "mustache" | "njk" | "liquid" | "twig" | "mdx"
            | "jinja" | "jinja2" | "j2" | "mako" | "ftl" | "ftlh" | "vm" => Some(Foreign::Template),
            page if PAGES.contains(&page) => Some(Foreign::Template),
            "c" | "cc" | "cpp" | "cs" | "go" | "groovy" | "ipynb" | "kt" | "php" | "rb" | "rs" | "scala" | "coffee"
            | "pyx" | "cgi" | "fcgi" => Some(Foreign::OtherLanguage),
            _ => None,
        }
    }
}

impl Root {
    /// Whether the file at `path`, which no frontend reads, holds code. A page that cannot be searched may.
    pub(super) fn holds_foreign_code(&self, path: &str) -> bool {
        if !PAGES.contains(&extension(path).as_str()) {
            return Foreign::of_path(path).is_some();
        }
        let content = self.stamp(path).ok().filter(|stamp| stamp.size <= LARGEST_FILE_BYTES);
        let content = content.and_then(|_| self.read(path).ok());
        content.is_none_or(|bytes| CODE_IN_PAGE.is_match(characters(&bytes).as_bytes()))
    }
}
