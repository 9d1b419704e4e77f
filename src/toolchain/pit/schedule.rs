//! Shares jobs out among launches. PIT takes the largest class first, so earlier jobs only get
//! ahead by an earlier launch, and a launch that the deadline ends has completed few of its jobs.

use std::time::{Duration, Instant};

use super::{Fates, Job, Pit};

const MOST_JOBS: usize = 25;
const MOST_LINES: usize = 2000;
/// For the first launch, which shows how fast this machine and these tests are.
const FIRST_LINES: usize = 600;
/// With fewer, starting PIT would take most of the time.
const FEWEST_LINES: usize = 200;
/// After so many launches in a row have failed, the fault is not one test's.
const MOST_FAILURES: usize = 8;

/// One result for each job, in order.
pub(crate) fn run(pit: &Pit, jobs: &[&Job], deadline: Instant) -> Vec<Result<Fates, String>> {
    let (started, mut results, mut failures) = (Instant::now(), Vec::new(), 0);
    let mut halves: Vec<&[&Job]> = Vec::new();
    while results.len() < jobs.len() {
        let batch = halves.pop().unwrap_or_else(|| {
            let (done, rest) = jobs.split_at(results.len());
            let left = deadline.saturating_duration_since(Instant::now());
            first_of(
                rest,
                affordable(done.iter().map(|job| job.size).sum(), started.elapsed(), left),
            )
        });
        let report = pit.run(batch, deadline);
        failures = if report.is_planned() { 0 } else { failures + 1 };
        // A test that ends its JVM costs the whole launch, so the others go without it.
        if (1..MOST_FAILURES).contains(&failures) && batch.len() > 1 && Instant::now() < deadline {
            let (first, second) = batch.split_at(batch.len() / 2);
            halves.extend([second, first]);
        } else {
            results.extend(batch.iter().map(|job| report.fates(job)));
        }
    }
    results
}

/// The lines that half of the time `left` is enough for, at the pace so far.
fn affordable(lines_done: usize, took: Duration, left: Duration) -> usize {
    if lines_done == 0 {
        return FIRST_LINES;
    }
    let lines = lines_done as f64 * left.div_duration_f64(took) / 2.0;
    (lines as usize).clamp(FEWEST_LINES, MOST_LINES)
}

/// As many as it takes to reach `lines`.
fn first_of<'a, 'j>(jobs: &'a [&'j Job], lines: usize) -> &'a [&'j Job] {
    let mut sum = 0;
    let has_room = |job: &&&Job| {
        let before = sum;
        sum += job.size;
        before < lines
    };
    jobs.split_at(jobs.iter().take(MOST_JOBS).take_while(has_room).count()).0
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::{Job, affordable, first_of};

    #[test]
    fn a_launch_is_bounded_in_jobs_and_in_lines() {
        let [large, small] = [1200, 10].map(|size| Job { size, ..Job::default() });
        assert_eq!(first_of(&[&large; 3], 2000).len(), 2);
        assert_eq!(first_of(&[&large; 3], 200).len(), 1);
        assert_eq!(first_of(&[&small; 30], 2000).len(), 25);
    }

    #[test]
    fn launches_shrink_as_the_deadline_nears() {
        let lines = |left| affordable(600, Duration::from_secs(30), Duration::from_secs(left));
        assert_eq!([600, 100, 5].map(lines), [2000, 1000, 200]);
    }
}
