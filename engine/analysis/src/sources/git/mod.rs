//! Reads a repository through git's plumbing, which changes nothing in it.
//!
//! A repository's configuration and attributes can name programs. `rev-parse`, `rev-list`, `merge-base`, `ls-tree`,
//! `ls-files --cached`, `config` and `cat-file` run no filter, hook or diff driver. That leaves a pager, the file system
//! monitor and the fetch of a partial clone's missing objects, which are all switched off here.

mod absent;
mod tree;

use std::env;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use crate::Error;
pub use absent::{Foresight, Needed};
pub use tree::{Kind, Tree, absent};

/// A commit of the repository.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Commit {
    /// Its full hash.
    pub id: String,
    /// The first line of its message.
    pub subject: String,
}

#[derive(Debug)]
pub struct Repository {
    program: PathBuf,
    /// Absolute, and free of links.
    pub top: PathBuf,
    /// One `cat-file --batch`, started when the first object is read.
    objects: Mutex<Option<(Child, BufReader<ChildStdout>)>>,
}

pub fn refusal(problem: impl Into<String>, help: impl Into<String>) -> Error {
    Error::Git { problem: problem.into(), help: help.into() }
}

impl Repository {
    /// The repository that holds `folder`, which is absolute and free of links.
    pub fn around(folder: &Path) -> Result<Repository, Error> {
        // A relative entry of `PATH` leads into the analysed code.
        let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        let programs = folders.iter().map(|folder| folder.join(format!("git{}", env::consts::EXE_SUFFIX)));
        let program = programs.into_iter().find(|path| path.is_absolute() && path.is_file());
        let program = program.ok_or_else(|| refusal("git is not on the PATH", "install git"))?;
        let mut repository = Repository { program, top: folder.to_owned(), objects: Mutex::default() };
        let prefix = repository.text(&["rev-parse", "--show-prefix"]).map_err(|cause| {
            let problem = format!("cannot use {} as part of a git repository: {cause}", folder.display());
            refusal(problem, "run this inside a repository, or name one with --path DIR")
        })?;
        prefix.matches('/').for_each(|_| _ = repository.top.pop());
        Ok(repository)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(["--no-pager", "--no-replace-objects", "--no-optional-locks", "-c", "core.fsmonitor=false"]);
        command.args(arguments).current_dir(&self.top).stdin(Stdio::null());
        // Before git 2.45 only the empty list of protocols stops a fetch.
        command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "");
        // Hooks are given these, and they would win over the folder.
        command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        command
    }

    /// What git prints, or its complaint.
    fn output(&self, arguments: &[&str]) -> Result<Vec<u8>, String> {
        Repository::finish(&mut self.command(arguments))
    }

    fn finish(command: &mut Command) -> Result<Vec<u8>, String> {
        let output = command.output().map_err(|error| format!("cannot run git: {error}"))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        output.status.success().then_some(output.stdout).ok_or_else(|| complaint.trim().replace("fatal: ", ""))
    }

    fn text(&self, arguments: &[&str]) -> Result<String, String> {
        Ok(String::from_utf8_lossy(&self.output(arguments)?).trim_end().to_owned())
    }

    fn is_shallow(&self) -> bool {
        self.text(&["rev-parse", "--is-shallow-repository"]).is_ok_and(|answer| answer == "true")
    }

    /// Whether the index has the file at the absolute `path`.
    pub fn tracks(&self, path: &Path) -> bool {
        let inside = path.strip_prefix(&self.top).unwrap_or(path).to_string_lossy().replace(MAIN_SEPARATOR, "/");
        self.output(&["rev-parse", "--verify", "--quiet", &format!(":0:{inside}")]).is_ok()
    }

    /// The index's records for what is below `folder`: a mode, a hash, a stage, a tab and a path from there.
    pub fn staged(&self, folder: &Path) -> Result<Vec<u8>, String> {
        Repository::finish(self.command(&["ls-files", "--cached", "--stage", "-z"]).current_dir(folder))
    }

    /// Whether the index has anything below the folder `name` of `holder`, in any letter case.
    pub fn tracks_below(&self, holder: &Path, name: &str) -> bool {
        let listing = ["ls-files", "--cached", "--", &format!(":(icase){name}")];
        Repository::finish(self.command(&listing).current_dir(holder)).is_ok_and(|paths| !paths.is_empty())
    }

    fn verify(&self, name: &str) -> Result<String, String> {
        self.text(&["rev-parse", "--verify", "--quiet", "--end-of-options", name])
    }

    /// Like [`Repository::resolve`], but gives nothing for the state before the first commit: a `HEAD` that has no
    /// commit yet, the parent of a commit that has none, or the empty tree.
    pub fn resolve_base(&self, revision: &str) -> Result<Option<String>, Error> {
        let is_unborn = || revision == "HEAD" && self.text(&["symbolic-ref", "--quiet", "HEAD"]).is_ok();
        let content = |name: &str| self.object(&self.verify(name).ok()?).ok();
        // A commit at the edge of a shallow clone still names its parents.
        let is_root = |commit: Vec<u8>| {
            !commit.split(|&byte| byte == b'\n').nth(1).is_some_and(|line| line.starts_with(b"parent "))
        };
        let child = ["~", "~1", "^", "^1"].iter().find_map(|step| revision.strip_suffix(step));
        self.resolve(revision).map(Some).or_else(|error| {
            let is_nothing = is_unborn() && self.verify(revision).is_err()
                || child.and_then(|child| content(&format!("{child}^{{commit}}"))).is_some_and(is_root)
                || content(&format!("{revision}^{{tree}}")).is_some_and(|tree| tree.is_empty());
            if is_nothing { Ok(None) } else { Err(error) }
        })
    }

    /// The hash of the commit that `revision` names.
    pub fn resolve(&self, revision: &str) -> Result<String, Error> {
        let verify = |name: &str| self.verify(name);
        let object = verify(revision).ok().filter(|id| id.bytes().all(|digit| digit.is_ascii_hexdigit()));
        if let Some(id) = object.as_ref().and_then(|id| verify(&format!("{id}^{{commit}}")).ok()) {
            return Ok(id);
        }
        let remote = format!("origin/{revision}");
        Err(if object.is_some_and(|id| self.object(&id).is_ok()) {
            refusal(format!("`{revision}` is not a commit"), "name a branch, a tag or a commit")
        } else if verify(&remote).is_ok() {
            refusal(format!("there is no revision `{revision}`"), format!("did you mean `{remote}`?"))
        } else if self.is_shallow() {
            let help = format!("fetch it with `{}`", fetch_command(revision));
            refusal(format!("this shallow clone does not have `{revision}`"), help)
        } else {
            let help = "`git branch --all` and `git log --oneline` list revisions, and `git fetch` gets new ones";
            refusal(format!("there is no revision `{revision}` in {}", self.top.display()), help)
        })
    }

    /// The hash of the commit at which two revisions part.
    pub fn merge_base(&self, left: &str, right: &str) -> Result<String, Error> {
        self.text(&["merge-base", &self.resolve(left)?, &self.resolve(right)?]).map_err(|_| {
            if self.is_shallow() {
                let problem = format!("this shallow clone does not have the merge base of `{left}` and `{right}`");
                refusal(problem, "fetch it with `git fetch --unshallow origin`")
            } else {
                let problem = format!("`{left}` and `{right}` have no common ancestor");
                refusal(problem, "name them without `...` to compare them as they are")
            }
        })
    }

    /// The commits that lead to `head` and not to `base`, each with its parents and before them.
    pub fn history(&self, base: Option<&str>, head: &str) -> Result<Vec<(String, Vec<String>)>, Error> {
        if self.is_shallow() {
            // Otherwise the oldest commit that is there would be blamed for all before it.
            base.map(|base| self.merge_base(base, head)).transpose()?;
        }
        let range = base.map_or_else(|| head.to_owned(), |base| format!("{base}..{head}"));
        let listed = self.text(&["rev-list", "--topo-order", "--parents", &range, "--"]);
        let listed = listed.map_err(|cause| refusal(format!("cannot list the commits: {cause}"), "run `git fsck`"))?;
        let commits = listed.lines().map(|line| line.split(' ').map(str::to_owned));
        Ok(commits.filter_map(|mut ids| Some((ids.next()?, ids.collect()))).collect())
    }

    pub fn commit(&self, id: &str) -> Commit {
        let object = self.object(id).unwrap_or_default();
        let text = String::from_utf8_lossy(&object);
        let subject = text.split_once("\n\n").and_then(|(_, message)| message.lines().next());
        Commit { id: id.to_owned(), subject: subject.unwrap_or_default().to_owned() }
    }

    fn object(&self, id: &str) -> io::Result<Vec<u8>> {
        let mut objects = self.objects.lock().unwrap_or_else(PoisonError::into_inner);
        let (child, answers) = match &mut *objects {
            Some(running) => running,
            idle => {
                let mut command = self.command(&["cat-file", "--batch"]);
                let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
                let answers = BufReader::new(child.stdout.take().expect("it is piped"));
                idle.insert((child, answers))
            }
        };
        child.stdin.as_mut().expect("it is piped").write_all(format!("{id}\n").as_bytes())?;
        let mut header = String::new();
        answers.read_line(&mut header)?;
        let size = header.split_whitespace().nth(2).and_then(|size| size.parse::<usize>().ok());
        let size = size.ok_or_else(|| io::Error::other(format!("git cannot read the object {id}")))?;
        let mut content = vec![0; size + 1];
        answers.read_exact(&mut content)?;
        content.pop();
        Ok(content)
    }
}

impl Drop for Repository {
    fn drop(&mut self) {
        if let Some((mut child, _)) = self.objects.get_mut().unwrap_or_else(PoisonError::into_inner).take() {
            // This closes its input, which ends it.
            child.wait().ok();
        }
    }
}

/// What brings `revision` into a shallow clone, under that name.
fn fetch_command(revision: &str) -> String {
    let is_hash = revision.bytes().all(|digit| digit.is_ascii_hexdigit());
    let is_name = revision.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter));
    match revision.strip_prefix("origin/") {
        _ if is_hash && revision.len() >= 40 => format!("git fetch --depth=1 origin {revision}"),
        _ if is_hash || !is_name => "git fetch --unshallow origin".to_owned(),
        Some(branch) => format!("git fetch --depth=1 origin {branch}:refs/remotes/origin/{branch}"),
        None => format!("git fetch --depth=1 origin {revision}:{revision}"),
    }
}
