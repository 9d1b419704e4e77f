//! `burnish serve`: what it answers, and how its jobs live and end.

mod deliveries;
mod jobs;
mod rig;
