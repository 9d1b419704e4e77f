//! Shares jobs out among launches. PIT takes the largest class first, so earlier jobs only get
//! ahead by an earlier launch.

use std::time::Instant;

use super::{Fates, Job, Pit};

const MOST_JOBS: usize = 25;
const MOST_LINES: usize = 2000;
/// After so many launches in a row have failed, the fault is not one test's.
const MOST_FAILURES: usize = 8;

/// One result for each job, in order.
pub(crate) fn run(pit: &Pit, jobs: &[&Job], deadline: Instant) -> Vec<Result<Fates, String>> {
    let (mut results, mut failures) = (Vec::new(), 0);
    let mut waiting = batches(jobs);
    waiting.reverse();
    while let Some(batch) = waiting.pop() {
        let report = pit.run(batch, deadline);
        failures = if report.is_planned() { 0 } else { failures + 1 };
        // A test that ends its JVM costs the whole launch, so the others go without it.
        if (1..MOST_FAILURES).contains(&failures) && batch.len() > 1 && Instant::now() < deadline {
            let (first, second) = batch.split_at(batch.len() / 2);
            waiting.extend([second, first]);
        } else {
            results.extend(batch.iter().map(|job| report.fates(job)));
        }
    }
    results
}

fn batches<'a, 'j>(jobs: &'a [&'j Job]) -> Vec<&'a [&'j Job]> {
    let (mut count, mut lines) = (0, 0);
    let batches = jobs.chunk_by(|job, _next| {
        (count, lines) = (count + 1, lines + job.size);
        let has_room = count < MOST_JOBS && lines < MOST_LINES;
        if !has_room {
            (count, lines) = (0, 0);
        }
        has_room
    });
    batches.collect()
}

#[cfg(test)]
mod tests {
    use super::{Job, batches};

    #[test]
    fn a_launch_is_bounded_in_jobs_and_in_lines() {
        let [large, small] = [1200, 10].map(|size| Job { size, ..Job::default() });
        let jobs = [vec![&large; 3], vec![&small; 30]].concat();
        assert_eq!(batches(&jobs).iter().map(|it| it.len()).collect::<Vec<_>>(), [2, 25, 6]);
    }
}
