//! `burnish fix`: applies the rules in place.

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::Args;
use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, ChangeTag};

use super::check::Plan;
use super::options::{Jars, Shared};
use super::{Exit, Failure, format, output};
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
            print_diff(&plan)?;
        } else if plan.findings.is_empty() {
            output::text(&plan.nothing_to_do())?;
        } else {
            output::text(&format!("{}\nMade {}.", plan.listing(), plan.totals()))?;
        }
        Ok(Exit::Done)
    }
}

/// A pipe gets the files' own bytes, so that the patch applies. A terminal gets harmless text.
fn print_diff(plan: &Plan) -> Result<(), Failure> {
    let mut diff = Vec::new();
    for (path, new) in &plan.patch {
        let old = plan.before.get(path).map_or(&[][..], |bytes| bytes);
        diff.extend(format!("--- {}\n+++ {}\n", label("a", path), label("b", path)).bytes());
        diff.extend(hunks(old, new));
    }
    if std::io::stdout().is_terminal() {
        output::text(String::from_utf8_lossy(&diff).trim_end())
    } else {
        output::bytes(&diff)
    }
}

/// A file's name as git writes it, so that none can pass for a line of the patch.
fn label(side: &str, path: &str) -> String {
    if path.contains(|c: char| c.is_control() || c == '"' || c == '\\') {
        let escape = |byte: u8| match byte {
            b'"' | b'\\' | ..0x20 | 0x7f.. => format!("\\{byte:03o}"),
            _ => char::from(byte).to_string(),
        };
        format!("\"{side}/{}\"", path.bytes().map(escape).collect::<String>())
    } else if path.contains(' ') {
        format!("{side}/{path}\t")
    } else {
        format!("{side}/{path}")
    }
}

fn hunks(old: &[u8], new: &[u8]) -> Vec<u8> {
    let [old, new] =
        [old, new].map(|bytes| bytes.split_inclusive(|byte| *byte == b'\n').collect::<Vec<_>>());
    let mut text = Vec::new();
    for hunk in
        similar::group_diff_ops(similar::capture_diff_slices(Algorithm::Myers, &old, &new), 3)
    {
        text.extend(format!("{}\n", UnifiedHunkHeader::new(&hunk)).bytes());
        for change in hunk.iter().flat_map(|op| op.iter_changes(&old, &new)) {
            text.push(match change.tag() {
                ChangeTag::Equal => b' ',
                ChangeTag::Delete => b'-',
                ChangeTag::Insert => b'+',
            });
            text.extend(change.value());
            if !change.value().ends_with(b"\n") {
                text.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
    text
}
