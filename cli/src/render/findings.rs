//! Findings as text, with the source line of each step, and as JSON.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use hornbeam_analysis::{Finding, Place};
use serde_json::json;

use crate::console::BOLD;
use crate::wording::{counted, printable, some_of};

const SEVERITY: Style = AnsiColor::Red.on_default().bold();
const MARGIN: Style = AnsiColor::Blue.on_default();
const LONGEST_LINE: usize = 200;

pub fn text(findings: &[Finding], files: usize, is_complete: bool, out: &mut dyn Write) -> io::Result<()> {
    findings.iter().try_for_each(|finding| one_finding(finding, out))?;
    let total = if findings.is_empty() { "No findings".to_owned() } else { counted(findings.len(), "finding") };
    let caveat = if is_complete { "" } else { ", but the run is incomplete" };
    writeln!(out, "{BOLD}{total}{BOLD:#} in {}{caveat}.", counted(files, "file"))
}

fn one_finding(finding: &Finding, out: &mut dyn Write) -> io::Result<()> {
    let Finding { rule, cwe, severity, message, place, sources, trace, .. } = finding;
    writeln!(
        out,
        "{BOLD}{}{BOLD:#}: {SEVERITY}{severity}{SEVERITY:#} {rule} (CWE-{cwe}): {}",
        shown(place),
        printable(message)
    )?;
    let digits = trace.iter().map(|step| step.place.line.to_string().len()).max().unwrap_or(0);
    for (number, step) in (1..).zip(trace) {
        writeln!(out, "{number:>4}. {}: {}", shown(&step.place), printable(&step.note))?;
        if let Some(code) = &step.code {
            writeln!(out, "      {MARGIN}{:>digits$} |{MARGIN:#} {}", step.place.line, excerpt(code))?;
        }
    }
    let first = trace.first().map(|step| &step.place);
    let others: Vec<String> = sources.iter().filter(|&source| Some(source) != first).map(shown).collect();
    if !others.is_empty() {
        writeln!(out, "      also from {}", some_of(&others))?;
    }
    writeln!(out)
}

fn shown(place: &Place) -> String {
    format!("{}:{}", printable(&place.file), place.line)
}

fn excerpt(code: &str) -> String {
    let code = code.trim().replace('\t', " ");
    match code.char_indices().nth(LONGEST_LINE) {
        Some((end, _)) => format!("{} …", printable(&code[..end])),
        None => printable(&code).into_owned(),
    }
}

pub fn json(findings: &[Finding], incomplete_reasons: &[String], out: &mut dyn Write) -> io::Result<()> {
    let findings = findings.iter().map(|finding| {
        let sources = finding.sources.iter().map(|place| json!({"file": place.file, "line": place.line}));
        let trace = finding.trace.iter();
        let trace = trace.map(|step| json!({"file": step.place.file, "line": step.place.line, "note": step.note}));
        json!({
            "rule": finding.rule,
            "cwe": finding.cwe,
            "severity": finding.severity.to_string(),
            "message": finding.message,
            "file": finding.place.file,
            "line": finding.place.line,
            "fingerprint": finding.fingerprint,
            "sources": sources.collect::<Vec<_>>(),
            "trace": trace.collect::<Vec<_>>(),
        })
    });
    let report = json!({
        "findings": findings.collect::<Vec<_>>(),
        "suppressed": [],
        "complete": incomplete_reasons.is_empty(),
        "incomplete_reasons": incomplete_reasons,
    });
    writeln!(out, "{report:#}")
}
