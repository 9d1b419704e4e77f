//! Blocking waits for async work, from any number of threads.

use std::future::pending;
use std::pin::pin;
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{io, thread};

use tokio::runtime::{Builder, Handle};

use super::Fault;
use crate::telemetry::interrupt;

const INTERRUPT_POLL: Duration = Duration::from_millis(100);

/// A thread of its own drives the sockets, so that one slow caller never holds up another.
static RUNTIME: LazyLock<io::Result<Handle>> = LazyLock::new(|| {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let handle = runtime.handle().clone();
    thread::Builder::new()
        .name("model-io".into())
        .spawn(move || runtime.block_on(pending::<()>()))?;
    Ok(handle)
});

/// Drops `work` at the deadline or on Ctrl-C. Not to be called from async code.
pub(in crate::model) fn wait<T>(
    deadline: Instant,
    work: impl Future<Output = T>,
) -> Result<T, Fault> {
    let runtime = RUNTIME
        .as_ref()
        .map_err(|error| Fault::Unreachable(format!("the client could not start: {error}")))?;
    runtime.block_on(async {
        let mut work = pin!(work);
        loop {
            interrupt::check().map_err(|_| Fault::Interrupted)?;
            let left = deadline.checked_duration_since(Instant::now()).ok_or(Fault::TimedOut)?;
            if let Ok(result) = tokio::time::timeout(left.min(INTERRUPT_POLL), &mut work).await {
                return Ok(result);
            }
        }
    })
}
