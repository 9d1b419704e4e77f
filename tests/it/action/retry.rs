//! Skips on runners that start with an empty disk.

use super::{STOCK, act, act_with, shop};
use crate::support::github::Options;
use crate::support::project::{CART, untidy};

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_retry_reaches_a_file_that_the_push_did_not_touch_and_counts_on() {
    let config = "stages = ['ours']\n[[fixers]]\nname = 'ours'\ncommand = ['./fix.sh']";
    let script = format!("sed -i 's/return 5;/return five;/' {CART}");
    let github = shop(&[("burnish.toml", config), ("fix.sh", &script)], Options::default());
    let state = || github.git(&["show", "refs/burnish/state:state.json"]);
    act(&github, &github.schedule_event()).gives("nothing-to-do");
    assert!(state().contains(r#""failures": 1"#), "{}", state());

    let push = github.push("main", &[(STOCK, &untidy("Stock", "Map"))]);
    let step = act_with(&github, &push, &[("BURNISH_RETRY", "Cart#shipping, ours")]);

    assert_eq!(step.gives("nothing-to-do").job.outputs()["rejected"], "1");
    assert!(state().contains(r#""failures": 2"#), "{}", state());
}
