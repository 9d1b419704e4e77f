//! `burnish run`, with real git, Maven and Semgrep.

mod audit;
mod branches;
mod builds;
mod checkout;
mod health;
mod proof;
mod remote;
