//! Progress on standard error: a spinner on a terminal, plain lines elsewhere.

use std::io::Write;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use super::text::{duration, printable};
use crate::redact::for_log;

static SPINNERS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// A piece of work that takes long enough for someone to wonder about it.
pub(crate) struct Step {
    stage: &'static str,
    started: Instant,
    spinner: ProgressBar,
}

impl Step {
    pub(crate) fn start(stage: &'static str, doing: &str) -> Self {
        let spinner = SPINNERS.add(ProgressBar::new_spinner());
        if SPINNERS.is_hidden() {
            note(stage, &format!("{doing}..."));
        } else {
            if let Ok(style) = ProgressStyle::with_template("{prefix:>9} {msg} {spinner} {elapsed}")
            {
                spinner.set_style(style);
            }
            spinner.set_prefix(stage);
            spinner.set_message(printable(&for_log(doing)));
            spinner.enable_steady_tick(Duration::from_millis(120));
        }
        Self { stage, started: Instant::now(), spinner }
    }

    /// Without a terminal each call leaves a line.
    pub(crate) fn update(&self, doing: &str) {
        if SPINNERS.is_hidden() {
            note(self.stage, doing);
        } else {
            self.spinner.set_message(printable(doing));
        }
    }

    /// Leaves one line with the result and the time it took.
    pub(crate) fn finish(self, result: &str) {
        self.spinner.finish_and_clear();
        note(self.stage, &format!("{result} ({})", duration(self.started.elapsed())));
    }
}

impl Drop for Step {
    fn drop(&mut self) {
        self.spinner.finish_and_clear();
        SPINNERS.remove(&self.spinner);
    }
}

pub(crate) fn note(stage: &str, message: &str) {
    let message = printable(&for_log(message));
    // A closed standard error is no reason to stop the work.
    let _closed = SPINNERS.suspend(|| writeln!(std::io::stderr(), "{stage:>9} {message}"));
}

pub(crate) fn warn(message: &str) {
    note("warning", message);
}
