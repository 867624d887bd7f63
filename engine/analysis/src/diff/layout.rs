//! Recognises a change to comments and layout alone, whose head has the results of its base at other positions.
//!
//! The built-in rules use positions only to ask what comes first, and what is on one line. So both must stay as they were.

use std::collections::BTreeSet;

use hornbeam_extractor::ir::{Annotation, AnnotationValue, FunctionKind, Op, Span, Unit};
use hornbeam_rules::RuleSet;

use super::Comparison;
use crate::Options;
use crate::lock::locked;
use crate::manifest::{FileRecord, Manifest};
use crate::reads::are_alike;

impl Comparison {
    /// The files that differ, if only their comments and layout do and nothing else that rules read. The base must have
    /// been solved.
    pub(super) fn laid_out_anew(&self, options: &Options) -> Option<BTreeSet<&str>> {
        let (base, head) = (&self.base.manifest, &self.head.manifest);
        // Other rules may count lines.
        let has_own_rules = !options.rules.is_empty() || RuleSet::built_in().digest.is_some();
        if has_own_rules || !paths(base).eq(paths(head)) || !others(base).eq(others(head)) {
            return None;
        }
        let changed = Vec::from_iter(base.files.iter().zip(&head.files).filter(|(old, new)| old.key != new.key));
        let stored = |file: &FileRecord| self.head.database.store.entry::<Unit>(file.key);
        let is_alike = |&(old, new): &(&FileRecord, &FileRecord)| {
            old.marks == new.marks
                && !new.marks.addresses_hornbeam
                && stored(old).zip(stored(new)).is_some_and(|(old, new)| differ_in_layout(old, new))
        };
        let links_alike = || locked(&self.base.kept).reads.as_ref().is_some_and(|reads| are_alike(reads, &head.root));
        (!changed.is_empty() && changed.iter().all(is_alike) && links_alike())
            .then(|| changed.iter().map(|(_, new)| new.path.as_str()).collect())
    }
}

fn paths(manifest: &Manifest) -> impl Iterator<Item = &str> {
    manifest.files.iter().map(|file| file.path.as_str())
}

fn others(manifest: &Manifest) -> impl Iterator<Item = (&str, [u8; 16])> {
    let properties = manifest.properties.iter().map(|file| (file.path.as_str(), file.key.bytes()));
    properties.chain(manifest.packages.iter().map(|file| (file.path.as_str(), file.key.bytes())))
}

/// A position that [`take_spans`] does not know makes the units differ, which costs only time.
fn differ_in_layout(mut old: Unit, mut new: Unit) -> bool {
    let wholes =
        [&old, &new].map(|unit| unit.functions.iter().find(|it| it.kind == FunctionKind::Module).map(|it| it.span));
    let mut spans = Vec::from_iter(take_spans(&mut old).into_iter().zip(take_spans(&mut new)));
    // That of the whole file takes in the comments at its ends.
    spans.retain(|&(old, new)| [Some(old), Some(new)] != wholes);
    let ends = |span: Span| [(span.line, span.column), (span.end_line, span.end_column)];
    let points = Vec::from_iter(spans.into_iter().flat_map(|(old, new)| ends(old).into_iter().zip(ends(new))));
    old == new && keeps_order(points.iter().map(|(old, new)| (old.0, new.0)).collect()) && keeps_order(points)
}

fn keeps_order<T: Ord>(mut pairs: Vec<(T, T)>) -> bool {
    pairs.sort_unstable();
    pairs.windows(2).all(|two| two[0].0.cmp(&two[1].0) == two[0].1.cmp(&two[1].1))
}

/// Clears the positions in `unit`, and gives them. A line alone is given as a span before its first column.
fn take_spans(unit: &mut Unit) -> Vec<Span> {
    let (mut spans, mut lines) = (Vec::new(), Vec::new());
    unit.lines = 0;
    spans.extend(unit.imports.iter_mut().map(|import| &mut import.span));
    spans.extend(unit.variables.iter_mut().map(|variable| &mut variable.span));
    for class in &mut unit.classes {
        spans.push(&mut class.span);
        class.annotations.iter_mut().for_each(|it| of_annotation(it, &mut spans));
        for field in &mut class.fields {
            spans.push(&mut field.span);
            field.annotations.iter_mut().for_each(|it| of_annotation(it, &mut spans));
        }
    }
    for function in &mut unit.functions {
        spans.push(&mut function.span);
        match function.kind {
            FunctionKind::Module => function.name_line = 0,
            _ => lines.push(&mut function.name_line),
        }
        spans.extend(function.statements.iter_mut().map(|(_, span)| span));
        let of_parameters = function.parameters.iter_mut().flat_map(|parameter| &mut parameter.annotations);
        function.annotations.iter_mut().chain(of_parameters).for_each(|it| of_annotation(it, &mut spans));
        for instruction in &mut function.body {
            spans.push(&mut instruction.span);
            if let Op::Call(call) = &mut instruction.op {
                lines.push(&mut call.name_line);
            }
        }
    }
    let lines = lines.into_iter().map(std::mem::take).map(|line| Span { line, end_line: line, ..Span::default() });
    spans.into_iter().map(std::mem::take).chain(lines).collect()
}

fn of_annotation<'a>(annotation: &'a mut Annotation, spans: &mut Vec<&'a mut Span>) {
    spans.push(&mut annotation.span);
    for (_, value) in &mut annotation.arguments {
        if let AnnotationValue::Annotation(inner) = value {
            of_annotation(inner, spans);
        }
    }
}
