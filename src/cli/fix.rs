//! `burnish fix`: applies the rules in place.

use std::path::PathBuf;

use clap::Args;

use super::check::Plan;
use super::options::{Jars, Shared};
use super::{Exit, Failure, diff, format, output};
use crate::finding::{Stage, Status};
use crate::telemetry::interrupt;

#[derive(Args)]
pub(super) struct Fix {
    /// A project, or a folder or Java file in one
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Print the changes as a patch, and write nothing
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    shared: Shared,
    #[command(flatten)]
    jars: Jars,
}

impl Fix {
    pub(super) fn run(self) -> Result<Exit, Failure> {
        let mut plan = Plan::make(&self.path, &self.shared, &self.jars, |engine, tree, within| {
            let settled = engine.settle(tree, within);
            (settled.findings, settled.patch)
        })?;
        self.shared.mind_unrun_stages(true)?;
        let formats = self.shared.names(Stage::Format);
        if formats || !self.diff {
            // A Ctrl-C would leave the formatter's copy behind, or that of a file being written.
            interrupt::listen().map_err(Failure::could_not_run)?;
        }
        if formats {
            format::add_to(&mut plan, &self.shared)?;
        }
        if !self.diff {
            plan.folder.write(&plan.before, &plan.patch)?;
        }
        if self.shared.json {
            plan.print_json(if self.diff { Status::Reported } else { Status::Accepted })?;
        } else if self.diff {
            diff::print(&diff::of(&plan.before, &plan.patch))?;
        } else if plan.findings.is_empty() {
            output::text(&plan.nothing_to_do())?;
        } else {
            output::text(&format!("{}\nMade {}.", plan.listing(), plan.totals()))?;
        }
        Ok(Exit::Done)
    }
}
