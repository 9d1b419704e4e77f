//! Ctrl-C as a value, so that child processes end and temporary folders go.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::flag;

pub(crate) const EXIT_CODE: u8 = 130;

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

#[derive(Debug, thiserror::Error)]
#[error("Interrupted.")]
pub(crate) struct Interrupted;

/// From now on the first signal asks the work to stop, and a second ends the process at once.
pub(crate) fn listen() -> std::io::Result<()> {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        flag::register_conditional_shutdown(signal, EXIT_CODE.into(), Arc::clone(&REQUESTED))?;
        flag::register(signal, Arc::clone(&REQUESTED))?;
    }
    Ok(())
}

/// For a front that goes on once the work has stopped.
pub(crate) fn reset() {
    REQUESTED.store(false, Ordering::Relaxed);
}

pub(crate) fn check() -> Result<(), Interrupted> {
    if REQUESTED.load(Ordering::Relaxed) { Err(Interrupted) } else { Ok(()) }
}
