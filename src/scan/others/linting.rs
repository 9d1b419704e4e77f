//! What the linters have said of each text that they were shown.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::claim::Claim;
use super::{Remarks, sarif};
use crate::finding::Patch;
use crate::telemetry::Step;
use crate::telemetry::interrupt::{self, Interrupted};
use crate::telemetry::text::count;
use crate::toolchain::linters::{Bench, Linter};

pub(super) struct Linting {
    bench: Bench,
    linters: Vec<Linter>,
    memory: Mutex<Memory>,
}

type PathAndText = (String, Arc<[u8]>);

#[derive(Default)]
struct Memory {
    /// With one verdict for each linter.
    verdicts: HashMap<PathAndText, Arc<[Verdict]>>,
    failed: Vec<Linter>,
}

pub(super) struct Verdict {
    pub linter: Linter,
    pub claims: Vec<Claim>,
    pub gap: Option<Gap>,
}

pub(super) enum Gap {
    InFile(String),
    /// That is told once, and not for each file.
    LinterFailed,
}

impl Linting {
    pub(super) fn new(bench: Bench, linters: Vec<Linter>) -> Self {
        Self { bench, linters, memory: Mutex::default() }
    }

    /// A linter sees one text of a path at a time, so it starts once for each text of the path
    /// that has the most.
    pub(super) fn read(
        &self,
        files: &[(&str, &Arc<[u8]>)],
        remarks: &Remarks,
    ) -> Result<(), Interrupted> {
        let mut memory = self.memory();
        loop {
            let mut layer = Patch::new();
            for (path, bytes) in files {
                let key = (path.to_string(), Arc::clone(bytes));
                if !layer.contains_key(*path) && !memory.verdicts.contains_key(&key) {
                    layer.insert(key.0, key.1);
                }
            }
            if layer.is_empty() {
                return Ok(());
            }
            let mut all: Vec<Vec<Verdict>> = layer.keys().map(|_| Vec::new()).collect();
            for &linter in &self.linters {
                let asked =
                    (!memory.failed.contains(&linter)).then(|| self.ask(linter, &layer, remarks));
                interrupt::check()?;
                if let Some(Err(cause)) = &asked {
                    memory.failed.push(linter);
                    remarks.fail(format!("{} failed. {cause}", linter.name()));
                }
                let mut given = asked.and_then(Result::ok).into_iter().flatten();
                let failed =
                    || Verdict { linter, claims: Vec::new(), gap: Some(Gap::LinterFailed) };
                all.iter_mut().for_each(|it| it.push(given.next().unwrap_or_else(failed)));
            }
            memory.verdicts.extend(layer.into_iter().zip(all.into_iter().map(Arc::from)));
        }
    }

    /// `None` if the linters have not seen this text.
    pub(super) fn verdicts(&self, path: &str, bytes: &Arc<[u8]>) -> Option<Arc<[Verdict]>> {
        self.memory().verdicts.get(&(path.to_owned(), Arc::clone(bytes))).cloned()
    }

    /// One verdict for each file of `layer`, in order.
    fn ask(
        &self,
        linter: Linter,
        layer: &Patch,
        remarks: &Remarks,
    ) -> Result<Vec<Verdict>, String> {
        let name = linter.name();
        let step =
            Step::start("scan", &format!("Running {name} on {}", count(layer.len(), "file")));
        let answer = self.bench.run(linter, layer)?;
        let (mut unread, mut claims) = (answer.unread, HashMap::new());
        for (report, files) in &answer.reports {
            let reading = sarif::read(report, self.bench.top(), files)
                .map_err(|problem| format!("Its report is unusable: {problem}."))?;
            if let Some(trouble) = reading.troubles.first() {
                remarks.warn(format!("Findings may be missing. {trouble}."));
            }
            claims.extend(reading.claims);
            unread.extend(reading.unread);
        }
        let copy = format!("{}/", self.bench.top().display());
        let verdicts = layer.keys().map(|path| {
            let claims = claims.remove(path).unwrap_or_default().into_iter();
            let gap = unread.iter().find(|it| it.path == *path);
            Verdict {
                linter,
                claims: claims.map(|claim| Claim { is_repeatable: true, ..claim }).collect(),
                gap: gap.map(|it| Gap::InFile(it.reason.replace(&copy, ""))),
            }
        });
        let verdicts: Vec<Verdict> = verdicts.collect();
        let results = verdicts.iter().map(|it| it.claims.len()).sum();
        step.finish(&format!("{name} has {}", count(results, "result")));
        Ok(verdicts)
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
