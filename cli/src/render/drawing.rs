//! Graphs in Graphviz's and Mermaid's languages.

use std::collections::BTreeSet;
use std::io::{self, Write};

use crate::wording::printable;

#[derive(Default)]
pub struct Drawing {
    /// The lines of each node's label.
    pub nodes: Vec<Vec<String>>,
    /// From, to, and a label that may be empty.
    pub edges: BTreeSet<(usize, usize, String)>,
}

impl Drawing {
    pub fn dot(&self, name: &str, out: &mut dyn Write) -> io::Result<()> {
        let quoted = |text: &str| printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        writeln!(out, "digraph \"{}\" {{\n  rankdir={};\n  node [shape=box];", quoted(name), self.direction())?;
        for (number, lines) in self.nodes.iter().enumerate() {
            let ending = if lines.len() > 1 { "\\l" } else { "" };
            let label = String::from_iter(lines.iter().map(|line| quoted(line) + ending));
            writeln!(out, "  n{number} [label=\"{label}\"];")?;
        }
        for (from, to, label) in &self.edges {
            let label = if label.is_empty() { String::new() } else { format!(" [label=\"{}\"]", quoted(label)) };
            writeln!(out, "  n{from} -> n{to}{label};")?;
        }
        writeln!(out, "}}")
    }

    pub fn mermaid(&self, out: &mut dyn Write) -> io::Result<()> {
        // Mermaid reads labels as HTML and Markdown, in which `<module>` would vanish.
        let escape = |letter: char| match letter {
            '"' | '#' | '&' | '<' | '>' | '`' | '*' | '\\' | '%' | '$' => format!("#{};", letter as u32),
            _ => letter.to_string(),
        };
        let quoted = |text: &String| String::from_iter(printable(text).chars().map(escape));
        writeln!(out, "flowchart {}", self.direction())?;
        for (number, lines) in self.nodes.iter().enumerate() {
            let label = Vec::from_iter(lines.iter().map(quoted)).join("<br>");
            writeln!(out, "  n{number}[\"{}\"]", if label.is_empty() { " " } else { &label })?;
        }
        for (from, to, label) in &self.edges {
            let label = if label.is_empty() { String::new() } else { format!("|\"{}\"|", quoted(label)) };
            writeln!(out, "  n{from} -->{label} n{to}")?;
        }
        Ok(())
    }

    /// Code reads downwards.
    fn direction(&self) -> &'static str {
        if self.nodes.iter().any(|lines| lines.len() > 1) { "TB" } else { "LR" }
    }
}
