//! Tells a flaky test from a broken patch, by running it again without the patch and with it.

/// How often a test is run again with the patch, at most.
const RERUNS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Base,
    Patched,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Blame {
    Patch,
    /// The test is flaky, and has passed with the patch.
    Test,
    /// It fails without the patch too, but never passed with it. That is no pass.
    Unknown,
}

/// For a test that has just failed with a patch. `passes` runs it once more. Unless the answer is
/// `Patch` or `Unknown`, its last run was with the patch, and passed.
pub(super) fn blame<E>(
    known_flaky: bool,
    mut passes: impl FnMut(Side) -> Result<bool, E>,
) -> Result<Blame, E> {
    let is_flaky = known_flaky || !passes(Side::Base)?;
    for _ in 0..RERUNS {
        match (is_flaky, passes(Side::Patched)?) {
            (true, true) => return Ok(Blame::Test),
            (false, false) => return Ok(Blame::Patch),
            _ => {}
        }
    }
    // A rare flake doesn't show on the base, so steady passes must speak for the patch.
    Ok(if is_flaky { Blame::Unknown } else { Blame::Test })
}

pub(super) fn unproven(failure: &str) -> String {
    format!("{failure} (It fails without the patch too, but it never passed with it.)")
}

#[cfg(test)]
mod tests {
    use super::{Blame, Side, blame};

    fn given(base: bool, patched: &[bool]) -> Blame {
        let mut patched = patched.iter().copied();
        let result = blame::<()>(false, |side| {
            Ok(if side == Side::Base { base } else { patched.next().unwrap() })
        });
        assert_eq!(patched.next(), None, "no run is wasted or missing");
        result.unwrap()
    }

    #[test]
    fn a_patch_is_blamed_only_for_what_the_base_does_not_do() {
        assert_eq!(given(true, &[false]), Blame::Patch);
        assert_eq!(given(true, &[true, false]), Blame::Patch);
        assert_eq!(given(true, &[true, true, true]), Blame::Test);
        assert_eq!(given(false, &[false, true]), Blame::Test);
        assert_eq!(given(false, &[false, false, false]), Blame::Unknown);
    }
}
