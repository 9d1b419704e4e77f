//! The time and memory of one process, as the kernel counts them.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde::Serialize;
use wait4::Wait4;

use super::Bench;
use crate::eval::{no_room, statistics};
use crate::telemetry::interrupt;
use crate::toolchain::build::log;
use crate::toolchain::process::ProcessError;
use crate::verify::CheckError;

pub(super) struct Run {
    pub seconds: f64,
    /// Unknown of a process in the sandbox.
    pub peak_bytes: Option<u64>,
}

#[derive(Serialize)]
pub(crate) struct Timing {
    pub median_seconds: f64,
    /// Of each run, in their order.
    pub seconds: Vec<f64>,
    /// The most that any run had resident, in millions of bytes.
    pub peak_megabytes: Option<f64>,
}

impl Timing {
    pub(super) fn of(runs: &[Run]) -> Self {
        let seconds: Vec<f64> = runs.iter().map(|run| run.seconds).collect();
        let peak = runs.iter().filter_map(|run| run.peak_bytes).max();
        Self {
            median_seconds: statistics::median(seconds.iter().copied()).unwrap_or(f64::NAN),
            seconds,
            peak_megabytes: peak.map(|bytes| bytes as f64 / 1e6),
        }
    }
}

impl Bench<'_> {
    /// Holds the standard output of the last process that was measured.
    pub(super) fn printed(&self) -> PathBuf {
        self.scratch.join("stdout")
    }

    /// It must end with one of `codes`. It shares our process group, so a Ctrl-C ends it too.
    ///
    /// A child's peak is never below ours when it starts, so the benchmark holds no sources.
    pub(super) fn measure(
        &self,
        name: &str,
        command: &mut Command,
        codes: &[i32],
    ) -> Result<Run, CheckError> {
        let said = self.scratch.join("stderr");
        let create = |file: &PathBuf| File::create(file).map_err(no_room);
        command.stdin(Stdio::null()).stdout(create(&self.printed())?).stderr(create(&said)?);
        let started = Instant::now();
        let ended = command.spawn().and_then(Wait4::wait4);
        let seconds = started.elapsed().as_secs_f64();
        interrupt::check().map_err(ProcessError::from)?;
        let program = command.get_program().to_string_lossy().into_owned();
        let ended = ended.map_err(|cause| ProcessError::Unstartable { program, cause })?;
        if !ended.status.code().is_some_and(|code| codes.contains(&code)) {
            let said = log::excerpt(&String::from_utf8_lossy(&fs::read(said).map_err(no_room)?));
            let status = ended.status;
            return Err(CheckError::Broken(format!(
                "{name} failed ({status}), so it has no time:\n{said}"
            )));
        }
        Ok(Run { seconds, peak_bytes: Some(ended.rusage.maxrss) })
    }
}
