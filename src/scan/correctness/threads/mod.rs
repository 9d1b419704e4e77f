//! Mistakes that show only when threads meet.

pub(super) mod date_format;
pub(super) mod double_check;
pub(super) mod lock;
pub(super) mod run;
