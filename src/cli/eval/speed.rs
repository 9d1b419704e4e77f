//! `burnish eval speed`: `check` and `fix` against parsing alone and against other tools.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::table::table;
use super::{CheckoutArgs, print_json};
use crate::cli::{Exit, Failure, output};
use crate::eval::measure::Timing;
use crate::eval::speed::{self, Growth, Peer, Plan, Results};
use crate::store::folder::Folder;
use crate::telemetry::text::count;

#[derive(Debug, Args)]
pub(super) struct SpeedArgs {
    /// A project. Only copies are changed
    #[arg(default_value = ".")]
    path: PathBuf,

    /// How often to run parsing, `check` and `fix` at each size
    #[arg(long, value_name = "N", default_value = "3")]
    repeats: NonZeroUsize,

    /// Time only the whole project, and not a quarter and a half of it
    #[arg(long)]
    no_growth: bool,

    /// Other tools to time, separated by commas. Maven fetches them
    #[arg(long, value_name = "TOOLS", value_delimiter = ',')]
    peers: Vec<Peer>,

    /// How often to run each of them
    #[arg(long, value_name = "N", default_value = "3")]
    peer_repeats: NonZeroUsize,

    #[command(flatten)]
    checkout: CheckoutArgs,
}

pub(super) fn run(args: &SpeedArgs, json: bool) -> Result<Exit, Failure> {
    let (folder, checkout) = (Folder::open(&args.path)?, &args.checkout);
    let plan = Plan {
        repeats: args.repeats.get(),
        peers: args.peers.clone(),
        peer_repeats: args.peer_repeats.get(),
        with_growth: !args.no_growth,
        seed: checkout.seed,
    };
    let results =
        speed::run(&folder, &checkout.config_of(&folder)?, &checkout.door_to(&folder)?, &plan)?;
    if json {
        print_json(&results)?;
    } else {
        output::text(&text(&results, checkout.markdown))?;
    }
    Ok(Exit::Done)
}

fn text(results: &Results, markdown: bool) -> String {
    let rows = results.sizes.iter().flat_map(|size| {
        let work = [("parsing alone", &size.parse), ("check", &size.check), ("fix", &size.fix)];
        work.map(|(name, timing)| {
            let ratio = format!("{:.2}", timing.median_seconds / size.parse.median_seconds);
            let per_line = format!("{:.2} µs", timing.median_seconds * 1e6 / size.lines as f64);
            let [median, range, peak] = figures(timing);
            [name.to_owned(), size.lines.to_string(), median, range, ratio, per_line, peak]
        })
    });
    let head = ["Work", "Lines", "Median", "Range", "Times parsing", "Per line", "Peak memory"];
    let mut blocks = vec![table(head, 1, rows, markdown)];
    blocks.extend(results.sizes.last().map(|whole| {
        format!(
            "{} of each on {}. `fix` changed {} of {}.",
            count(whole.fix.seconds.len(), "run"),
            count(results.threads, "thread"),
            whole.changed_files,
            count(whole.files, "file"),
        )
    }));
    blocks.extend(results.growth.iter().map(|Growth { parse, check, fix }| {
        format!(
            "Time grows as lines to the power of {check:.2} for `check`, {fix:.2} for `fix` and \
             {parse:.2} for parsing alone."
        )
    }));
    let rows = results.peers.iter().map(|peer| {
        let [median, range, peak] = figures(&peer.timing);
        let faster = format!("{}: {:.1}", peer.against, peer.times_faster);
        [peer.name.clone(), peer.work.clone(), median, range, peak, faster]
    });
    let head = ["Peer", "It", "Median", "Range", "Peak memory", "Times faster"];
    blocks.extend((!results.peers.is_empty()).then(|| table(head, 2, rows, markdown)));
    blocks.extend(results.remarks.iter().cloned());
    blocks.join("\n\n")
}

pub(super) fn figures(timing: &Timing) -> [String; 3] {
    let [least, most] =
        [f64::min, f64::max].map(|pick| timing.seconds.iter().copied().reduce(pick));
    [
        format!("{:.3} s", timing.median_seconds),
        format!("{:.3} to {:.3}", least.unwrap_or_default(), most.unwrap_or_default()),
        timing.peak_megabytes.map_or("-".to_owned(), |it| format!("{it:.0} MB")),
    ]
}
