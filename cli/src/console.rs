//! Standard output for results; standard error for progress, warnings and timings.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use hornbeam_analysis::{Listener, Warning};
use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::Failure;
use crate::wording::{did_you_mean, for_log, for_terminal, printable};

pub const BOLD: Style = Style::new().bold();
pub const BUFFER_BYTES: usize = 1 << 16;

#[derive(Clone, Copy)]
pub enum Stream {
    Output,
    StyledOutput,
    Messages,
}

/// What a command printed, in order and with its styles.
pub type Transcript = Vec<(Stream, Vec<u8>)>;

pub struct Console {
    started: Mutex<Instant>,
    /// Present during a phase, if standard error is a terminal.
    bar: Mutex<Option<ProgressBar>>,
    /// Present if the user asked for them.
    timings: Option<Mutex<Vec<(String, Duration)>>>,
    wants_profile: bool,
    /// What the analyses have given up to stay within their budgets.
    concessions: Mutex<Vec<String>>,
    /// Under `watch`, the warnings and notes of the previous update and of this one.
    said: Mutex<Option<[BTreeSet<String>; 2]>>,
    is_unread: AtomicBool,
    /// Present if another process is to print it all.
    transcript: Option<Mutex<Transcript>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Console {
    pub fn new(with_timings: bool, wants_profile: bool) -> Console {
        Console {
            started: Mutex::new(Instant::now()),
            bar: Mutex::new(None),
            timings: with_timings.then(Mutex::default),
            wants_profile,
            concessions: Mutex::default(),
            said: Mutex::default(),
            is_unread: AtomicBool::new(false),
            transcript: None,
        }
    }

    pub fn recording(self) -> Console {
        let console = Console { transcript: Some(Mutex::default()), ..self };
        if console.timings.is_some() {
            console.note("answered by `watch`");
        }
        console
    }

    pub fn transcript(&self) -> Transcript {
        self.transcript.as_ref().map(|transcript| std::mem::take(&mut *locked(transcript))).unwrap_or_default()
    }

    pub fn replay(&self, transcript: Transcript) -> Result<(), Failure> {
        transcript.into_iter().try_for_each(|(stream, bytes)| match stream {
            Stream::Output => self.print(|out| out.write_all(&bytes)),
            Stream::StyledOutput => self.print_styled(|out| out.write_all(&bytes)),
            Stream::Messages => anstream::stderr().write_all(&bytes).or(Ok(())),
        })
    }

    fn record(&self, stream: Stream, render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        let mut bytes = Vec::new();
        render(&mut bytes).map_err(|error| Failure::writing(Path::new("standard output"), &error))?;
        if let Some(transcript) = &self.transcript {
            locked(transcript).push((stream, bytes));
        }
        Ok(())
    }

    /// Begins another run in the same process. What the one before it warned of is not repeated.
    pub fn start_update(&self) {
        *locked(&self.started) = Instant::now();
        locked(&self.concessions).clear();
        self.timings.iter().for_each(|timings| locked(timings).clear());
        let mut said = locked(&self.said);
        let [_, latest] = said.take().unwrap_or_default();
        *said = Some([latest, BTreeSet::new()]);
    }

    /// Whether the reader of standard output has gone.
    pub fn is_unread(&self) -> bool {
        self.is_unread.load(Relaxed)
    }

    fn is_repeated(&self, message: &str) -> bool {
        locked(&self.said).as_mut().is_some_and(|[previous, latest]| {
            latest.insert(message.to_owned());
            previous.contains(message)
        })
    }

    pub fn concessions(&self) -> Vec<String> {
        locked(&self.concessions).clone()
    }

    /// Prints results. A reader that has seen enough, like `head`, is no failure.
    pub fn print(&self, render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        if self.transcript.is_some() {
            return self.record(Stream::Output, render);
        }
        if !io::stdout().is_terminal() {
            return self.print_verbatim(render);
        }
        self.print_verbatim(|out| {
            let mut bytes = Vec::new();
            render(&mut bytes)?;
            out.write_all(for_terminal(&String::from_utf8_lossy(&bytes)).as_bytes())
        })
    }

    fn print_verbatim(&self, render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        let start = Instant::now();
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
        let written = render(&mut out).and_then(|()| out.flush());
        self.finished("print", start.elapsed());
        self.is_unread.fetch_or(written.is_err(), Relaxed);
        match written {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Failure::writing(Path::new("standard output"), &error))
            }
            _ => Ok(()),
        }
    }

    /// Prints text whose styles are kept only where they will be shown.
    pub fn print_styled(&self, render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        if self.transcript.is_some() {
            return self.record(Stream::StyledOutput, render);
        }
        let is_coloured = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        self.print_verbatim(|out| {
            if is_coloured { out.write_all(loggable(render)?.as_bytes()) } else { unstyled(out, render) }
        })
    }

    pub fn error(&self, failure: &Failure) {
        // An error may quote several lines of a rule or a model.
        let lines: Vec<_> = failure.message.lines().map(printable).collect();
        self.say("error", AnsiColor::Red, &lines.join("\n"));
        if let Some(help) = &failure.help {
            self.say("help", AnsiColor::Cyan, &printable(help));
        }
    }

    pub fn warn(&self, message: &str) {
        self.say("warning", AnsiColor::Yellow, &printable(message));
    }

    pub fn note(&self, message: &str) {
        self.say("note", AnsiColor::Cyan, &printable(message));
    }

    fn say(&self, label: &str, colour: AnsiColor, message: &str) {
        if matches!(label, "warning" | "note") && self.is_repeated(message) {
            return;
        }
        let (style, message) = (colour.on_default().bold(), for_log(message));
        if self.transcript.is_some() {
            return drop(self.record(Stream::Messages, |out| writeln!(out, "{style}{label}:{style:#} {message}")));
        }
        // With standard error closed, there is nowhere left to complain.
        let write = || drop(writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}"));
        match &*locked(&self.bar) {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn print_timings(&self) {
        let Some(timings) = &self.timings else { return };
        for (phase, took) in locked(timings).iter().chain([&("total".to_owned(), locked(&self.started).elapsed())]) {
            self.say("time", AnsiColor::Green, &format!("{:>8.3} s  {phase}", took.as_secs_f64()));
        }
    }
}

/// Renders to `out` without styles.
pub fn unstyled(out: &mut dyn Write, render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut styled = Vec::new();
    render(&mut styled)?;
    let plain = loggable(|plain| anstream::adapter::strip_bytes(&styled).try_for_each(|text| plain.write_all(text)))?;
    out.write_all(plain.as_bytes())
}

fn loggable(render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<String> {
    let mut text = Vec::new();
    render(&mut text)?;
    Ok(for_log(&String::from_utf8_lossy(&text)).into_owned())
}

impl Listener for Console {
    fn started(&self, phase: &str, steps: Option<usize>) {
        if self.transcript.is_some() || !io::stderr().is_terminal() {
            return;
        }
        let (bar, template) = match steps {
            Some(steps) => (ProgressBar::new(steps as u64), "{prefix:>8} {bar:40} {human_pos}/{human_len} {elapsed}"),
            None => (ProgressBar::new_spinner(), "{prefix:>8} {spinner} {elapsed} {msg}"),
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        bar.set_prefix(phase.to_owned());
        bar.enable_steady_tick(Duration::from_millis(100));
        *locked(&self.bar) = Some(bar);
    }

    fn stepped(&self) {
        if let Some(bar) = &*locked(&self.bar) {
            bar.inc(1);
        }
    }

    fn working_on(&self, relation: &str) {
        if let Some(bar) = &*locked(&self.bar) {
            bar.set_message(relation.to_owned());
        }
    }

    fn finished(&self, phase: &str, took: Duration) {
        if let Some(bar) = locked(&self.bar).take() {
            bar.finish_and_clear();
        }
        if let Some(timings) = &self.timings {
            locked(timings).push((phase.to_owned(), took));
        }
    }

    fn wants_profile(&self) -> bool {
        self.wants_profile
    }

    fn profiled(&self, report: &dyn Display) {
        if self.timings.is_some() || self.wants_profile {
            self.say("time", AnsiColor::Green, &format!("the rules, slowest first\n{report}"));
        }
    }

    fn maintained(&self, unchanged: usize, repaired: usize, evaluated: usize) {
        if self.timings.is_some() {
            let counts = format!(
                "groups of rules: {unchanged} unchanged, {repaired} repaired by dataflow, {evaluated} evaluated"
            );
            self.say("time", AnsiColor::Green, &counts);
        }
    }

    fn loaded(&self, groups: usize, took: Duration) {
        if self.timings.is_some() {
            let line = format!("groups of rules: {groups} loaded into dataflows in {:.3} s", took.as_secs_f64());
            self.say("time", AnsiColor::Green, &line);
        }
    }

    fn warned(&self, warning: Warning) {
        if let Warning::RuleFile { report } = &warning {
            let lines: Vec<_> = report.trim_start_matches("warning: ").lines().map(printable).collect();
            return self.say("warning", AnsiColor::Yellow, &lines.join("\n"));
        }
        if let Warning::GaveUp { .. } = warning {
            locked(&self.concessions).push(warning.to_string());
        }
        if let Warning::CellsGuarded { .. } = warning {
            return self.note(&warning.to_string());
        }
        let near = match &warning {
            Warning::UnmatchedConstant { near, .. } | Warning::UnmatchedName { near, .. } => did_you_mean(near),
            Warning::UnknownIgnore { near, .. } => did_you_mean(near),
            _ => None,
        };
        self.warn(&near.map_or_else(|| warning.to_string(), |near| format!("{warning}; {near}")));
    }
}
