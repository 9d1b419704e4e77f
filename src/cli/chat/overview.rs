//! The commands that tell how things stand, and those of the index and the memory.

use std::time::SystemTime;

use super::screen::Ink;
use super::showing::{is_open, named};
use super::{Chat, Turn};
use crate::cli::{Failure, output};
use crate::pipeline::RunError;
use crate::review::desk;
use crate::review::markdown::{self, code, inline};
use crate::store::state::day_of;
use crate::telemetry::text::count;
use crate::toolchain::data_dir;
use crate::toolchain::linters::Linter;
use crate::toolchain::semgrep::Semgrep;

pub(super) const HELP: &str = "\
| Write | To |
| --- | --- |
| /refactor [stages] [paths] | Improve the code at HEAD, and queue what is proven |
| /coverage, /audit [paths] | Add tests, or fix scanner findings |
| /analyze [folder] | Write the architecture dossier |
| apply [names] | Write the shown patch to your files. Names are ids, paths, rules, or all |
| discard [names] | Drop it for good, or one site of it, as in discard Order.java:12 |
| next, /show [id] | Leave it for later, or see all of one finding |
| /restore [names] | Undo a discard |
| /explain [id] | See the evidence and the proof |
| /revise [id] WISH | Have the patch rewritten and proven again. This one needs a model |
| /rebase | Prove the findings again on HEAD |
| abort | Snooze what is pending, and empty the queue |
| /status, /scanner | See where each finding stands, or which scanners are on |
| /init, /reindex | Learn the project's profile, or read its files again |
| /memory, /reset | List what is remembered, or forget it and the conversation |
| /help, /quit | See this table, or leave. Ctrl-D leaves too |

Anything else is a question or a wish, in which @file and @folder name code.
Tab completes, and Ctrl-C stops an answer or a run.";

impl Chat<'_> {
    pub(super) fn status(&self) -> Turn {
        let model =
            self.connect().map_or_else(|why| format!("none. {why}"), |models| models.summary());
        self.screen.say(&format!("**Model:** {}", inline(&model)))?;
        let (repo, bench) = (self.place.repo()?, self.place.bench()?);
        let (commit, branch) = repo.head()?;
        let changes =
            if repo.has_uncommitted_changes() { ", with uncommitted changes" } else { "" };
        let branch = code(branch.as_deref().unwrap_or("HEAD"));
        let mut parts = vec![format!("**Checkout:** {branch} at {}{changes}", commit.short())];
        parts.extend(bench.queues.iter().map(desk::status));
        parts.extend(bench.queues.is_empty().then(|| "The queue is empty.".to_owned()));
        let stale = bench
            .items()
            .filter(|(_, it)| is_open(it) && !bench.changed_under(&it.note.id).is_empty());
        parts.extend(stale.map(|(_, it)| format!("A file has changed under {}.", named(it))));
        let snoozed = self.place.ledger()?.state().map_err(RunError::from)?.snoozed;
        let today = day_of(SystemTime::now());
        let snoozed = snoozed.values().filter(|until| **until > today).count();
        parts.extend((snoozed > 0).then(|| format!("Snoozed: {}.", count(snoozed, "site"))));
        self.screen.say(&parts.join("\n\n"))
    }

    pub(super) fn scanners(&self) -> Turn {
        let (scan, data) = (self.config()?.scan, data_dir());
        let semgrep = match Semgrep::find(&data).map(|it| it.version()) {
            Some(Ok(version)) => [version, String::new()],
            Some(Err(cause)) => ["broken".to_owned(), inline(&cause.to_string())],
            None => [
                "no".to_owned(),
                "`/audit` or `burnish setup` fetches it, with Python 3.10 or later.".to_owned(),
            ],
        };
        let [version, remedy] = semgrep;
        let mut rows = vec![["Semgrep".to_owned(), "on".to_owned(), inline(&version), remedy]];
        for linter in [Linter::Pmd, Linter::SpotBugs, Linter::Checkstyle] {
            let (is_on, is_there) =
                (Linter::switched_on(&scan).any(|it| it == linter), linter.is_installed(&data));
            let remedy = match (is_on, is_there) {
                (false, _) => format!("Set `scan.{} = true` in burnish.toml.", linter.key()),
                (true, false) => "`/audit` fetches it, with Maven or Gradle.".to_owned(),
                (true, true) => String::new(),
            };
            let [switch, version] =
                [if is_on { "on" } else { "off" }, if is_there { linter.version() } else { "no" }];
            rows.push([linter.name().to_owned(), switch.to_owned(), version.to_owned(), remedy]);
        }
        let mut parts =
            vec![markdown::table(["Scanner", "Switch", "Installed", "Remedy"], rows.into_iter())];
        for (kind, paths) in
            [("Your Semgrep rules", &scan.semgrep_rules), ("SARIF", &scan.sarif_files)]
        {
            let is_there = |path: &String| self.place.folder.root().join(path).exists();
            let missing = |path| {
                if is_there(path) {
                    ""
                } else {
                    ", which is missing. Add it, or take it out of burnish.toml"
                }
            };
            parts.extend(
                paths.iter().map(|path| format!("{kind}: {}{}.", code(path), missing(path))),
            );
        }
        self.screen.say(&parts.join("\n\n"))
    }

    pub(super) fn reindex(&mut self) -> Turn {
        self.index = None;
        let repository = self.repository()?;
        let sources = repository.files.paths().filter(|it| it.ends_with(".java")).count();
        let (others, parsed) =
            (repository.files.paths().count() - sources, repository.project.homes().len());
        let (sources, others) = (count(sources, "Java file"), count(others, "other text file"));
        self.screen.say(&format!("Read {sources}, of which {parsed} parsed, and {others}."))
    }

    pub(super) fn init(&mut self) -> Turn {
        self.reindex()?;
        let repository = self.repository()?;
        self.memory.learn_profile(&repository);
        output::text(&self.memory.listing())
    }

    pub(super) fn reset(&self) -> Turn {
        self.memory.clear().map_err(|cause| {
            let folder = data_dir();
            Failure::could_not_run(format!(
                "The memory could not be cleared: {cause}.\nCheck who owns {}.",
                folder.display()
            ))
        })?;
        self.screen.line(
            Ink::Faint,
            "The memory and the conversation are cleared. The queue is as it was.",
        )
    }
}
