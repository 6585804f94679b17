//! The project that a command reads, and whether a problem lies in its file or in an argument.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::Args;

use super::Failure;
use super::output::{counted, note};
use crate::analysis::Stopped;
use crate::battle;
use crate::formula::{Number, did_you_mean, unknown};
use crate::project::{Edit, Id, Node, Place, Problem, Project, Source, typed_value};

/// An argument of the form `KEY=VALUE`.
#[derive(Clone)]
pub(super) struct Assignment {
    pub key: String,
    pub value: String,
}

impl FromStr for Assignment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
            None => Err("expected a name, `=` and a value"),
            Some(("", _)) => Err("there is no name before the `=`"),
            Some((_, "")) => Err("there is no value after the `=`"),
            Some((key, value)) => Ok(Self { key: key.to_owned(), value: value.to_owned() }),
        }
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.value)
    }
}

#[derive(Args)]
pub(super) struct ProjectArgs {
    /// The project's file
    pub project: PathBuf,
    #[command(flatten)]
    pub changes: Changes,
}

/// Other values for one command. The file is left alone.
#[derive(Args)]
pub(super) struct Changes {
    /// Apply one of the project's variants, before any --set
    #[arg(long, value_name = "ID")]
    pub variant: Option<String>,
    /// Use another value, and leave the file alone; can be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<Assignment>,
}

impl ProjectArgs {
    pub fn read(&self) -> Result<Input, Failure> {
        Input::read(&self.project, &self.changes)
    }

    /// Refuses to write to `path` if that would destroy the project.
    pub fn protect_from(&self, path: &Path) -> Result<(), Failure> {
        match (fs::canonicalize(&self.project), fs::canonicalize(path)) {
            (Ok(project), Ok(written)) if project == written => {
                let cause = format!("{} is the project itself", path.display());
                Err(Failure::of_argument("--out", cause))
            }
            _ => Ok(()),
        }
    }

    /// The arguments that give this same project for a shell, or else the project in `variant`.
    pub fn spelled(&self, variant: Option<&str>) -> String {
        let variant = variant.or(self.changes.variant.as_deref()).into_iter();
        let variant = variant.map(|id| format!(" --variant {}", quoted(id)));
        let set = self.changes.set.iter().map(|set| format!(" --set {}", quoted(&set.to_string())));
        quoted(&self.project.to_string_lossy()) + &variant.chain(set).collect::<String>()
    }
}

/// One word for a shell.
pub(super) fn quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "_-./=%:".contains(c)) {
        return word.to_owned();
    }
    if cfg!(windows) {
        // `cmd` knows no single quotes.
        return format!("\"{}\"", word.replace('"', "\"\""));
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

/// A project with the arguments' changes applied.
pub(super) struct Input {
    source: Source,
    pub project: Project,
    /// Each place that `--set` has written to, with that argument.
    overwritten: Vec<(Place, String)>,
}

impl Input {
    pub fn read(path: &Path, changes: &Changes) -> Result<Self, Failure> {
        let source = Source::open(path)?;
        let mut input = Self { project: source.project().clone(), source, overwritten: Vec::new() };
        if let Some(id) = &changes.variant {
            require("variant", id, input.project.model().variants.keys())?;
            input.project = input.project.with_variant(id).map_err(|p| input.refuse(&[p]))?;
        }
        for set in &changes.set {
            let argument = format!("--set {set}");
            let changed = input.project.with_value(&set.key, &set.value);
            input.project = changed.map_err(|p| Failure::of_argument(&argument, p.message))?;
            let values = input.project.values(Some(&set.key)).unwrap_or_default();
            input.overwritten.extend(values.into_iter().map(|v| (v.place, argument.clone())));
        }
        Ok(input)
    }

    /// The project for a command that applies variants itself. None is applied, and each ends with
    /// the values of `--set` that it would otherwise undo.
    pub fn before_variants(&self, changes: &Changes) -> Result<Project, Failure> {
        let mut project = self.source.project().with_player(self.project.player());
        for Assignment { key, value } in &changes.set {
            project = project.with_value(key, value)?;
            let node = Node::text(typed_value(value).map_err(Failure::new)?);
            let mut edits = Vec::new();
            for (id, variant) in project.model().variants.iter() {
                let varied = project.with_variant(id)?;
                if varied.with_value(key, value)? != varied {
                    let place = variant.place.child("set").child(&**key);
                    edits.push(Edit::Set { place: place.clone(), node: node.clone() });
                    edits.push(Edit::Move { place, to: usize::MAX });
                }
            }
            project = project.apply_all(&edits)?;
        }
        Ok(project)
    }

    /// The project as its file had it when the command started.
    pub fn written(&self) -> &Project {
        self.source.project()
    }

    /// Saves a search's answer in the file or its `--variant`, with all that was saved meanwhile.
    pub fn save(&self, values: &[(String, Number)], to: &ProjectArgs) -> Result<(), Failure> {
        let edits = self.written().edits_to_set(values, to.changes.variant.as_deref())?;
        if self.source.save_in_place(&self.written().apply_all(&edits)?, &to.project)? {
            note(
                "warning: the file changed meanwhile; those changes are kept, but the answer was found without them",
            );
        }
        Ok(())
    }

    /// Saves edits that no figure depends on, with all that was saved meanwhile.
    pub fn save_edits(&self, edits: &[Edit], file: &Path) -> Result<(), Failure> {
        Ok(self.source.save_in_place(&self.written().apply_all(edits)?, file).map(drop)?)
    }

    /// Prints the project's warnings, and refuses it if it has errors. Its variants aren't tried.
    pub fn checked(self) -> Result<Self, Failure> {
        let problems = battle::check_without_variants(&self.project).to_vec();
        self.unless_wrong(problems)
    }

    pub fn checked_with_variants(self) -> Result<Self, Failure> {
        let problems = battle::check(&self.project);
        self.unless_wrong(problems)
    }

    fn unless_wrong(self, problems: Vec<Problem>) -> Result<Self, Failure> {
        let (errors, warnings): (Vec<_>, Vec<_>) =
            problems.into_iter().partition(Problem::is_error);
        self.explain_first(&warnings, "warning").into_iter().for_each(note);
        if errors.is_empty() { Ok(self) } else { Err(self.refuse(&errors)) }
    }

    pub fn require_encounter(&self, id: &str) -> Result<(), Failure> {
        require("encounter", id, self.project.model().encounters.keys())
    }

    /// The encounter that `--encounter` names, or else the project's only one.
    pub fn encounter(&self, id: Option<&str>) -> Result<&Id, Failure> {
        let all = &self.project.model().encounters;
        id.map(|id| self.require_encounter(id)).transpose()?;
        let mut fitting = all.keys().filter(|own| id.is_none_or(|id| id == &***own));
        match (fitting.next(), fitting.count()) {
            (Some(only), 0) => Ok(only),
            (Some(first), others) => {
                let cause = format!("name one of the {} encounters, such as `{first}`", others + 1);
                Err(Failure::of_argument("--encounter", cause))
            }
            (None, _) => Err(Failure::of_argument("--encounter", "the project has no encounter")),
        }
    }

    pub fn refuse(&self, problems: &[Problem]) -> Failure {
        Failure(self.explain_first(problems, "error"))
    }

    /// Finding a problem's line takes a pass over the file, so the rest are only counted.
    fn explain_first(&self, problems: &[Problem], noun: &str) -> Vec<String> {
        const MAX_EXPLAINED: usize = 100;
        let (first, rest) = problems.split_at(problems.len().min(MAX_EXPLAINED));
        let more = counted(rest.len() as u64, &format!("more {noun}"));
        let more = (!rest.is_empty()).then(|| format!("and {more}"));
        first.iter().map(|problem| self.explain(problem)).chain(more).collect()
    }

    pub fn stopped(&self, stopped: impl Into<Stopped>) -> Failure {
        self.refuse(&stopped.into().problems())
    }

    /// A problem at the argument that set its place, or else at its line of the file.
    pub fn explain(&self, problem: &Problem) -> String {
        let place = &problem.place;
        if let Some((_, argument)) = self.overwritten.iter().rfind(|(set, _)| set == place) {
            let severity = if problem.is_error() { "" } else { "warning: " };
            return format!("{argument}: {severity}{}\n  in {place}", problem.message);
        }
        // A span counts in the variant's text, which isn't the one on that line.
        let is_as_written = self.project.text_at(place) == self.source.project().text_at(place);
        let span = problem.span.clone().filter(|_| is_as_written);
        self.source.explain(&Problem { span, ..problem.clone() })
    }
}

/// Refuses the option `--<what> <id>` unless `id` is among `known`.
pub(super) fn require<'a>(
    what: &str,
    id: &str,
    known: impl IntoIterator<Item = &'a Id>,
) -> Result<(), Failure> {
    let known: Vec<&str> = known.into_iter().map(|id| &**id).collect();
    if known.contains(&id) {
        return Ok(());
    }
    let mut cause = unknown(what, id, known.iter().copied());
    if known.is_empty() {
        cause.push_str("; the project has none");
    } else if did_you_mean(id, known.iter().copied()).is_none() {
        cause.push_str(&format!("; the project has `{}`", known.join("`, `")));
    }
    Err(Failure::of_argument(format!("--{what} {id}"), cause))
}
