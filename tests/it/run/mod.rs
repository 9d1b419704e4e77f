//! `burnish run`, with real git, Maven and Semgrep.

mod audit;
mod behaviour;
mod branches;
mod builds;
mod checkout;
mod fixers;
mod format;
mod health;
mod proof;
mod remote;
mod skips;
