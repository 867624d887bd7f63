//! `hornbeam watch`: checks a project again after each edit, and reports what has changed.

use std::env;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Instant;

use clap::Parser;
use hornbeam_analysis::{Baseline, Database, Finding, LiveProject, Report, Snapshot};
use serde_json::json;

use crate::arguments::{Arguments, Check, Command, FindingFormat};
use crate::console::{BOLD, Console};
use crate::failure::Failure;
use crate::files::write_file;
use crate::render::findings::{Run, json, text};
use crate::watch::socket::{self, Request};
use crate::watch::{Ending, Event, Events, Stamps, TICK};
use crate::wording::{counted, printable};
use crate::{Status, allocator, configuration, coverage};

/// Other commands are served only if `has_usual_rules`, since they would expect those.
pub fn run(arguments: &Check, database: Database, has_usual_rules: bool, console: &Console) -> Result<Status, Failure> {
    refuse_unfit_flags(arguments)?;
    let ending = Ending::new()
        .map_err(|error| Failure::new(format!("cannot handle signals: {error}"), "use `hornbeam check`"))?;
    let started = Instant::now();
    let live = LiveProject::new(database, &arguments.sources.path);
    let database = live.database().clone();
    let mut watch = Watch { arguments, live, console, settings: Stamps::default(), last: None, problem: None };
    watch.update(started)?;
    let mut events = Events::new(&arguments.sources.path, database.folder(), console);
    watch.steer(&mut events);
    let sender = events.sender.clone();
    let listen = || socket::listen(database.folder(), move |request| drop(sender.send(Event::Asked(request))));
    match has_usual_rules.then(listen) {
        Some(Ok(path)) => drop(ending.socket.set(path)),
        Some(Err(error)) => console.warn(&format!("cannot answer other commands on this database: {error}")),
        None => {}
    }
    console.note(&format!("watching {}; Ctrl-C ends it", arguments.sources.path.display()));
    let mut is_loaded = false;
    while !console.is_unread() {
        is_loaded = is_loaded || watch.load(&mut events);
        match events.next() {
            Event::Written(since) if !watch.is_current() => watch.catch_up(since),
            Event::Tick if watch.settings.have_changed() => watch.catch_up(Instant::now()),
            Event::Asked(request) => watch.serve(request),
            Event::Tick => {
                allocator::release_free_memory();
                continue;
            }
            Event::Written(_) => {}
        }
        watch.steer(&mut events);
        is_loaded = false;
    }
    Ok(Status::Done)
}

fn refuse_unfit_flags(arguments: &Check) -> Result<(), Failure> {
    if arguments.gate.write_baseline.is_some() {
        let help = "write it once with `hornbeam check --write-baseline FILE`, and give it to `watch` with --baseline";
        return Err(Failure::new("under `watch`, --write-baseline would accept every new finding", help));
    }
    if !matches!(arguments.format, FindingFormat::Text | FindingFormat::Json) && arguments.output.is_none() {
        let help = "add --output FILE, which is written again after each update";
        return Err(Failure::new("this format cannot be printed as a stream of updates", help));
    }
    Ok(())
}

struct Watch<'run> {
    arguments: &'run Check,
    live: LiveProject,
    console: &'run Console,
    /// The configuration, and the rules, models and baseline.
    settings: Stamps,
    /// What was last reported.
    last: Option<(Snapshot, Report)>,
    /// Why the latest update failed, if it did.
    problem: Option<String>,
}

impl Watch<'_> {
    fn is_current(&self) -> bool {
        let is_extracted = || self.last.as_ref().is_some_and(|(project, _)| project.is_current());
        self.problem.is_none() && !self.settings.have_changed() && is_extracted()
    }

    fn steer(&self, events: &mut Events) {
        self.last.iter().for_each(|(project, _)| events.follow(project, self.console));
    }

    /// Uses the time until the next event. Says whether nothing is left to do.
    fn load(&self, events: &mut Events) -> bool {
        let (settings, mut looked) = (&self.settings, Instant::now());
        self.live.database().load_dataflows(|| {
            let is_due = looked.elapsed() >= TICK;
            looked = if is_due { Instant::now() } else { looked };
            events.is_waiting() || is_due && settings.have_changed()
        })
    }

    /// A failure is reported once, and the next update is compared with the last one that succeeded.
    fn catch_up(&mut self, since: Instant) {
        let failure = self.update(since).err();
        if let Some(failure) = failure.as_ref().filter(|failure| self.problem.as_ref() != Some(&failure.message)) {
            self.console.error(failure);
            self.console.note("still watching; the last results stand until this is mended");
        }
        self.problem = failure.map(|failure| failure.message);
    }

    /// Runs another process's command with what is in memory. A request that is dropped is run by its sender.
    fn serve(&mut self, request: Request) {
        let (Ok(arguments), Ok(home)) = (Arguments::try_parse_from(&request.arguments), env::current_dir()) else {
            return;
        };
        // The other commands read the files themselves. An edit may be so recent that its event has yet to come.
        if matches!(arguments.command, Command::Query(_)) {
            if !self.is_current() {
                self.catch_up(Instant::now());
            }
            // A `diff` may have left another revision in the database. If this fails, `query` says what is stale.
            if let Some((project, _)) = &self.last {
                self.live.database().extract(&project.root(), project.selection()).ok();
            }
        }
        if arguments.suits_watch() && env::set_current_dir(&request.folder).is_ok() {
            let console = Arc::new(Console::new(arguments.timings, false).recording());
            let status = crate::complete(&arguments, &console, Some(self.live.database()));
            request.answer(console.transcript(), status);
            if let Err(error) = env::set_current_dir(&home) {
                self.console.warn(&format!("cannot return to {}: {error}", home.display()));
            }
        }
    }

    fn update(&mut self, since: Instant) -> Result<(), Failure> {
        let console = self.console;
        console.start_update();
        let (project, report) = self.check()?;
        let incomplete_reasons = coverage::incomplete_reasons(&project, self.arguments.strictness, console);
        coverage::status(&incomplete_reasons, console);
        let run = Run { project: &project, report: &report, incomplete_reasons: &incomplete_reasons };
        self.write_report(&run)?;
        let earlier = self.last.as_ref().map_or(&report, |(_, earlier)| earlier);
        let (introduced, fixed) = match self.last {
            Some(_) => report.since(earlier),
            None => (report.findings.clone(), Vec::new()),
        };
        let unread = self.last.as_ref().is_none_or(|(earlier, _)| earlier.unread() != project.unread());
        let update = Update { run, earlier, introduced, fixed, tells_unread: unread, since };
        match self.arguments.format {
            FindingFormat::Json => console.print(|out| update.write_json(out))?,
            _ => console.print_styled(|out| update.write_text(out))?,
        }
        console.print_timings();
        self.last = Some((project, report));
        Ok(())
    }

    fn check(&mut self) -> Result<(Snapshot, Report), Failure> {
        let Check { sources, gate, analysis, .. } = self.arguments;
        self.settings = Stamps::default();
        if !sources.settings.no_config {
            self.settings.add(&sources.settings.config.clone().unwrap_or_else(|| sources.path.join("hornbeam.toml")));
        }
        let configuration = configuration::load(sources, self.console)?;
        let options = gate.checks.options(analysis, &configuration);
        if options.taint != Default::default() && !options.taint.is_complete() {
            let help = "give --source NAME or --source-param NAME, and --sink NAME";
            return Err(Failure::new("a taint question needs both a source and a sink", help));
        }
        let baseline = gate.shown.baseline(&configuration);
        options.rules.iter().chain(baseline).for_each(|file| self.settings.add(file));
        options.files().iter().for_each(|file| self.settings.add(file));
        let mut check = || {
            options.validate()?;
            let baseline = baseline.map(|path| Baseline::load(path)).transpose()?;
            let project = self.live.snapshot(&sources.selection(&configuration))?;
            coverage::report(&project, self.console);
            let report = project.report(&options, &gate.shown.triage(&configuration, baseline))?;
            Ok((project, report))
        };
        let (project, report) = check().map_err(|error| configuration.locate(error))?;
        if report.rules.is_empty() {
            self.console.warn("no check is selected, so nothing was looked for");
        }
        Ok((project, report))
    }

    /// Keeps the file of `--output` as `check` would write it.
    fn write_report(&self, run: &Run) -> Result<(), Failure> {
        let Some(path) = &self.arguments.output else { return Ok(()) };
        run.left_out(self.arguments.format).inspect(|left_out| self.console.warn(left_out));
        write_file(path, |out| run.write(self.arguments.format, out))
    }
}

struct Update<'a> {
    run: Run<'a>,
    earlier: &'a Report,
    introduced: Vec<Finding>,
    fixed: Vec<Finding>,
    /// Whether text is to say what was not read, which it does only when that changes.
    tells_unread: bool,
    /// When the first edit was noticed.
    since: Instant,
}

impl Update<'_> {
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let list = |findings: &[Finding], report| Vec::from_iter(findings.iter().map(|it| json::finding(it, report)));
        let line = json!({
            "introduced": list(&self.introduced, self.run.report),
            "fixed": list(&self.fixed, self.earlier),
            "total": self.run.report.findings.len(),
            "below_confidence": self.run.report.unsure.len(),
            "unread": json::unread(self.run.project),
            "complete": self.run.incomplete_reasons.is_empty(),
            "incomplete_reasons": self.run.incomplete_reasons,
            "milliseconds": self.since.elapsed().as_micros() as f64 / 1000.0,
        });
        writeln!(out, "{line}")
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.introduced.iter().try_for_each(|finding| text::one_finding(finding, self.run.report, out))?;
        for Finding { place, rule, message, .. } in &self.fixed {
            writeln!(out, "{}", printable(&format!("{place}: fixed {rule}: {message}")))?;
        }
        if self.tells_unread {
            text::unread(&self.run, out)?;
        }
        if let Some(note) = self.run.set_aside() {
            writeln!(out, "{note}")?;
        }
        let (introduced, fixed, took) = (self.introduced.len(), self.fixed.len(), self.since.elapsed().as_millis());
        let total = counted(self.run.report.findings.len(), "finding");
        writeln!(out, "{BOLD}{introduced} introduced, {fixed} fixed, {total} in all ({took} ms).{BOLD:#}")
    }
}
