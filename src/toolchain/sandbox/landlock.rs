//! Has the kernel refuse this process, and all that it starts, what lies outside its view.

use std::error::Error;
use std::fs;
use std::path::Path;

use caps::CapSet;
use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

use super::Plan;
use super::view::{Right, View};

/// Linux 6.2. Before it, any file could be truncated.
const OLDEST: ABI = ABI::V3;
/// Linux 6.7.
const OLDEST_WITH_TCP: ABI = ABI::V4;
const NEWEST: ABI = ABI::V9;
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

pub(super) fn restrict(plan: &Plan) -> Result<(), Box<dyn Error>> {
    let mut ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(OLDEST))
        .map_err(|_| "this kernel has no Landlock, or is older than Linux 6.2")?;
    if !plan.network {
        ruleset = ruleset
            .handle_access(AccessNet::from_all(OLDEST_WITH_TCP))
            .map_err(|_| "before Linux 6.7, Landlock can't keep generated code off the network")?;
    }
    let mut rules = ruleset
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(DEVICES, AccessFs::from_all(NEWEST)))?
        // Landlock itself guards the environment, memory and files of processes outside.
        .add_rules(path_beneath_rules(["/proc"], AccessFs::from_read(NEWEST)))?;
    for (path, right) in &plan.view.rules {
        rules = match right {
            Right::Read => allow(rules, &plan.view, path, AccessFs::from_read(NEWEST))?,
            Right::Write => allow(rules, &plan.view, path, AccessFs::from_all(NEWEST))?,
            Right::Hidden => rules,
        };
    }
    rules.restrict_self()?;
    // Root's capabilities would reach around the rules. `no_new_privs` keeps them from returning.
    for set in [CapSet::Effective, CapSet::Permitted, CapSet::Inheritable] {
        caps::clear(None, set)?;
    }
    Ok(())
}

/// Landlock has no exceptions, so a folder with something hidden in it is allowed piece by piece.
fn allow(
    rules: RulesetCreated,
    view: &View,
    path: &Path,
    access: BitFlags<AccessFs>,
) -> Result<RulesetCreated, RulesetError> {
    let mut hidden = view.rules.iter().filter(|(_, right)| **right == Right::Hidden);
    if !hidden.any(|(secret, _)| secret.starts_with(path)) {
        return rules.add_rules(path_beneath_rules([path], access));
    }
    let rules = rules.add_rules(path_beneath_rules([path], AccessFs::ReadDir))?;
    let pieces = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
    pieces
        .filter(|piece| !piece.is_symlink() && view.shows(piece))
        .try_fold(rules, |rules, piece| allow(rules, view, &piece, access))
}
