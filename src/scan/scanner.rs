//! Runs the scanners over a tree, and has their matches triaged and merged.

use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::catalogue;
use super::found::Scan;
use super::others::{Merged, Others, merge};
use super::triage::{self, Sighting};
use crate::config::Config;
use crate::finding::{Snapshot, Stage, Unread};
use crate::java::{Cache, File, Project, Setting, Source, in_pool};
use crate::toolchain::semgrep::{FileReport, Gap, Launch, Semgrep, SemgrepError};

/// When neither the configuration nor a build file names a release.
const ASSUMED_LEVEL: u16 = 8;

pub(crate) struct Scanner {
    semgrep: Semgrep,
    pub(super) config: Config,
    pub others: Others,
    setting: Setting,
    cache: Cache,
    /// Semgrep is slow to start, so it sees no text twice.
    reports: Mutex<HashMap<Arc<[u8]>, Arc<FileReport>>>,
    launches: AtomicUsize,
}

impl Scanner {
    pub(crate) fn new(semgrep: Semgrep, config: &Config, setting: Setting) -> Self {
        let (others, cache, reports, launches) = Default::default();
        Self { semgrep, config: config.clone(), others, setting, cache, reports, launches }
    }

    pub(crate) fn beside(self, others: Others) -> Self {
        Self { others, ..self }
    }

    /// Scans the files that both `in_scope` and the configuration allow, in one launch.
    pub(crate) fn scan(
        &self,
        tree: &Snapshot,
        in_scope: &dyn Fn(&str) -> bool,
    ) -> Result<Scan, SemgrepError> {
        let project = self.project_of(tree);
        let files = self.targets(tree, in_scope);
        self.read(files.iter().copied())?;
        let each = |(path, bytes): &(&str, &Arc<[u8]>)| self.interpret(&project, tree, path, bytes);
        let mut whole = Scan::default();
        for scan in in_pool(|| files.par_iter().map(each).collect::<Vec<_>>()) {
            whole.found.extend(scan.found);
            whole.dismissed.extend(scan.dismissed);
            whole.unread.extend(scan.unread);
        }
        Ok(whole)
    }

    /// What `scan` starts when no other scanner is on, for a benchmark to run by itself.
    pub(crate) fn semgrep_alone(
        &self,
        tree: &Snapshot,
        in_scope: &dyn Fn(&str) -> bool,
    ) -> Result<Launch, SemgrepError> {
        let (_, texts) = decoded(self.targets(tree, in_scope).iter().map(|(_, it)| *it).collect());
        let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        self.semgrep.prepare(
            &catalogue::patterns().collect::<Vec<_>>(),
            &self.switched_off(),
            &texts,
        )
    }

    fn targets<'a>(
        &self,
        tree: &'a Snapshot,
        in_scope: &dyn Fn(&str) -> bool,
    ) -> Vec<(&'a str, &'a Arc<[u8]>)> {
        let project = self.project_of(tree);
        let homes = project.homes().iter();
        let tests: BTreeSet<&str> = homes.filter(|it| it.is_test()).map(|it| &*it.path).collect();
        let wanted = |path: &str| {
            self.config.paths.allow(path)
                && in_scope(path)
                && (self.config.scan.tests || !tests.contains(path))
        };
        tree.files().filter(|(path, _)| wanted(path)).collect()
    }

    /// How often it has started Semgrep.
    pub(crate) fn launches(&self) -> usize {
        self.launches.load(Ordering::Relaxed)
    }

    pub(super) fn project_of(&self, tree: &Snapshot) -> Arc<Project> {
        let level = self.config.java.map_or(ASSUMED_LEVEL, |level| level.0);
        self.cache.project_of(tree, level, &self.setting)
    }

    /// Asks about one file of `tree`, on a thread with room for it. `None` if it doesn't parse.
    pub(super) fn ask<T: Send>(
        &self,
        tree: &Snapshot,
        path: &str,
        question: impl FnOnce(&File<'_>) -> T + Send,
    ) -> Option<T> {
        let project = self.project_of(tree);
        in_pool(|| Some(question(&file_at(&project, path)?)))
    }

    /// Shows the scanners those of `files` that they have not seen. Each is a path and a text, and
    /// a path may come with several. Semgrep starts once or not at all.
    pub(super) fn read<'a>(
        &self,
        files: impl Iterator<Item = (&'a str, &'a Arc<[u8]>)>,
    ) -> Result<(), SemgrepError> {
        let files: Vec<_> = files.collect();
        let mut reports = self.reports.lock().unwrap_or_else(PoisonError::into_inner);
        let texts = files.iter().map(|(_, bytes)| *bytes);
        let (keys, texts) = decoded(texts.filter(|it| !reports.contains_key(*it)).collect());
        if !texts.is_empty() {
            let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
            let ours = catalogue::patterns().count();
            let read = match self.launch(&texts) {
                // Later on, going without the user's rules would make their findings look gone.
                Err(SemgrepError::Rule { file, said }) if file >= ours && reports.is_empty() => {
                    self.others.drop_patterns(file - ours, &said);
                    self.launch(&texts)?
                }
                read => read?,
            };
            reports.extend(keys.into_iter().zip(read.into_iter().map(Arc::new)));
        }
        drop(reports);
        self.others.read(&files).map_err(|stop| SemgrepError::Process(stop.into()))
    }

    fn launch(&self, texts: &[&str]) -> Result<Vec<FileReport>, SemgrepError> {
        let mut patterns: Vec<&str> = catalogue::patterns().collect();
        patterns.extend(self.others.patterns());
        self.launches.fetch_add(1, Ordering::Relaxed);
        self.semgrep.scan(&patterns, &self.switched_off(), texts)
    }

    /// The patterns of disabled rules, which would only cost time. Semgrep needs one to run.
    fn switched_off(&self) -> Vec<&'static str> {
        let ids = catalogue::pattern_ids();
        let (on, off): (Vec<&str>, Vec<&str>) = ids.partition(|id| {
            id.split('.').next().is_some_and(|rule| self.config.enables(Stage::Scan, rule))
        });
        off.into_iter().skip(usize::from(on.is_empty())).collect()
    }

    /// `None` if Semgrep has not seen this text.
    pub(super) fn report(&self, bytes: &Arc<[u8]>) -> Option<Arc<FileReport>> {
        self.reports.lock().unwrap_or_else(PoisonError::into_inner).get(bytes).cloned()
    }

    pub(super) fn sightings<'a>(&self, file: &File<'a>, report: &FileReport) -> Vec<Sighting<'a>> {
        triage::sightings(file, &report.matches, &|rule| {
            self.config.enables(Stage::Scan, rule.name)
        })
    }

    /// What every scanner says of a `file` of `tree`. `None` if one has not seen its text.
    pub(super) fn merged<'a>(
        &self,
        tree: &Snapshot,
        file: &File<'a>,
        report: &FileReport,
    ) -> Option<Merged<'a>> {
        let mut claims = self.others.claims(tree, &file.home.path, &report.matches)?;
        claims.retain(|claim| self.config.enables(Stage::Scan, &claim.rule));
        Some(merge(file.source(), self.sightings(file, report), claims))
    }

    fn interpret(&self, project: &Project, tree: &Snapshot, path: &str, bytes: &Arc<[u8]>) -> Scan {
        let unread = |reason: String| Unread { path: path.to_owned(), reason };
        let (Some(file), Some(report)) = (file_at(project, path), self.report(bytes)) else {
            let cause = Source::parse(bytes).err().map(|cause| cause.to_string());
            let reason = cause.unwrap_or_else(|| Gap::Skipped.to_string());
            return Scan { unread: vec![unread(reason)], ..Scan::default() };
        };
        let mut scan =
            self.merged(tree, &file, &report).map(|it| it.into_scan(&file)).unwrap_or_default();
        let gaps = report.gap.iter().map(Gap::to_string).chain(self.others.gaps(tree, path));
        scan.unread.extend(gaps.reduce(|all, one| format!("{all}; {one}")).map(unread));
        scan
    }
}

/// The files that parse, and their texts. Semgrep gets those, so that its offsets are ours in any
/// encoding.
fn decoded(files: BTreeSet<&Arc<[u8]>>) -> (Vec<Arc<[u8]>>, Vec<String>) {
    let decode =
        |bytes: &Arc<[u8]>| Some((bytes.clone(), Source::parse(bytes).ok()?.text().to_owned()));
    in_pool(|| files.into_par_iter().filter_map(decode).unzip())
}

fn file_at<'a>(project: &'a Project, path: &str) -> Option<File<'a>> {
    let homes = project.homes();
    let index = homes.binary_search_by(|home| (*home.path).cmp(path)).ok()?;
    Some(File::new(project, &homes[index]))
}
