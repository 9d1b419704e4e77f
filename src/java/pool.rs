//! Threads with room for the model's recursion.

use std::sync::LazyLock;

use super::File;

/// Runs `work`, and what it does in parallel, on threads with the stack that the model needs.
pub(crate) fn in_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: LazyLock<Option<rayon::ThreadPool>> = LazyLock::new(|| {
        rayon::ThreadPoolBuilder::new().stack_size(File::STACK_BYTES).build().ok()
    });
    match &*POOL {
        Some(pool) => pool.install(work),
        None => work(),
    }
}
