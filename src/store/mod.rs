//! What Burnish reads from and keeps on disk.

pub(crate) mod folder;
pub(crate) mod ledger;
pub(crate) mod state;
