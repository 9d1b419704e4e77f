//! `burnish setup`: fetches the pinned tools into the data folder.

use super::{Exit, Failure, operator, output};
use crate::pipeline::tools::install_semgrep;
use crate::telemetry::{Step, interrupt};
use crate::toolchain::data_dir;
use crate::toolchain::jacoco::{self, Jacoco};
use crate::toolchain::project_code::Door;

pub(super) fn run() -> Result<Exit, Failure> {
    interrupt::listen().map_err(Failure::could_not_run)?;
    let door = operator::door(None)?;
    // One tool's failure shouldn't cost the other.
    let results = [install_jacoco(door), install_semgrep().map(drop)];
    let problems: Vec<String> = results.into_iter().filter_map(Result::err).collect();
    if !problems.is_empty() {
        return Err(Failure::could_not_run(problems.join("\n\n")));
    }
    output::text(&format!("The tools are in {}.", data_dir().display()))?;
    Ok(Exit::Done)
}

fn install_jacoco(door: Door) -> Result<(), String> {
    if Jacoco::find(&data_dir()).is_none() {
        let step = Step::start("setup", &format!("Fetching JaCoCo {}", jacoco::VERSION));
        Jacoco::install(&data_dir(), &door, None).map_err(|cause| cause.to_string())?;
        step.finish("JaCoCo is installed");
    }
    Ok(())
}
