//! Errors and warnings about a program, and how they are shown.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::{Sources, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    pub span: Span,
    pub severity: Severity,
    pub message: String,
    /// Other places that explain this one.
    pub labels: Vec<(Span, String)>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self { span, severity: Severity::Error, message: message.into(), labels: Vec::new(), help: None }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    /// Refuses a part of Soufflé's language by name.
    pub(crate) fn unsupported(span: Span, feature: &str) -> Self {
        Self::error(span, format!("unsupported feature: {feature}"))
    }

    pub fn with_label(mut self, span: Span, label: impl Into<String>) -> Self {
        self.labels.push((span, label.into()));
        self
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Offers the candidate that `name` is most likely a misspelling of, if any is close.
    pub fn with_suggestion<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match closest_name(name, candidates) {
            Some(closest) => self.with_help(format!("did you mean `{closest}`?")),
            None => self,
        }
    }

    fn report<'a>(&'a self, sources: &'a Sources) -> Group<'a> {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.message));
        let others = sources.files().filter(|&file| file != self.span.file);
        for file in std::iter::once(self.span.file).chain(others) {
            let primary =
                (file == self.span.file).then(|| AnnotationKind::Primary.span(self.span.start..self.span.end));
            let labels = self.labels.iter().filter(|(span, _)| span.file == file);
            let labels = labels.map(|(span, label)| AnnotationKind::Context.span(span.start..span.end).label(label));
            let annotations: Vec<_> = primary.into_iter().chain(labels).collect();
            if !annotations.is_empty() {
                let snippet = Snippet::source(sources.text(file)).path(sources.name(file));
                group = group.element(snippet.annotations(annotations));
            }
        }
        group.elements(self.help.iter().map(|help| Level::HELP.message(help)))
    }
}

impl Sources {
    /// Shows each diagnostic with the lines that it is about.
    pub fn render(&self, diagnostics: &[Diagnostic], colour: bool) -> String {
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let reports = diagnostics.iter().map(|diagnostic| renderer.render(&[diagnostic.report(self)]) + "\n");
        reports.collect::<Vec<_>>().join("\n")
    }
}

/// The candidate that `name` is most likely a misspelling of, or lacks the qualifier of.
pub fn closest_name<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lowercase = name.to_lowercase();
    let distance_to = |candidate: &str| strsim::osa_distance(&lowercase, &candidate.to_lowercase());
    let distance = |candidate: &str| match candidate.rsplit_once('.') {
        Some((_, last)) => distance_to(candidate).min(distance_to(last)),
        None => distance_to(candidate),
    };
    let ranked = candidates.into_iter().filter(|&candidate| candidate != name).map(|other| (distance(other), other));
    ranked.min().filter(|&(distance, _)| distance <= name.len().div_ceil(3)).map(|(_, candidate)| candidate)
}

/// Orders by place and drops the repeats that alternatives and component instances cause.
pub(crate) fn tidy(diagnostics: &mut Vec<Diagnostic>) {
    diagnostics.sort();
    diagnostics.dedup_by(|a, b| a.span == b.span && a.message == b.message);
}

/// `value`, unless there are errors.
pub(crate) fn unless_errors<T>(value: T, mut errors: Vec<Diagnostic>) -> Result<T, Vec<Diagnostic>> {
    tidy(&mut errors);
    if errors.is_empty() { Ok(value) } else { Err(errors) }
}
