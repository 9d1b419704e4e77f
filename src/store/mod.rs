//! What Burnish reads from and keeps on disk.

pub(crate) mod folder;
