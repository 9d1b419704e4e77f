//! How a running command talks to the person who waits for it, and how they stop it.

pub(crate) mod interrupt;
mod progress;
pub(crate) mod text;

use std::io::{self, Write};

use crate::redact::for_log;
pub(crate) use progress::{Step, note, warn};

/// Sends `tracing` events to standard error, as far as `BURNISH_LOG` asks for them.
pub(crate) fn init_log() {
    if let Ok(filter) = tracing_subscriber::EnvFilter::try_from_env("BURNISH_LOG") {
        let log = tracing_subscriber::fmt()
            .with_env_filter(filter)
            .with_writer(|| RedactedLog(io::stderr()));
        let _already_set = log.try_init();
    }
}

/// It is given one whole event at a time.
struct RedactedLog<W>(W);

impl<W: Write> Write for RedactedLog<W> {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        self.0.write_all(for_log(&String::from_utf8_lossy(event)).as_bytes())?;
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
