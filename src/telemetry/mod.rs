//! How a running command talks to the person who waits for it, and how they stop it.

pub(crate) mod interrupt;
mod progress;
pub(crate) mod text;

pub(crate) use progress::{Step, note, warn};

/// Sends `tracing` events to standard error, as far as `BURNISH_LOG` asks for them.
pub(crate) fn init_log() {
    if let Ok(filter) = tracing_subscriber::EnvFilter::try_from_env("BURNISH_LOG") {
        let log = tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr);
        let _already_set = log.try_init();
    }
}
