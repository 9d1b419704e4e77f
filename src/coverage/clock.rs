//! Shares out the stage's time. PIT has its own, and the clock stands still for it.

use std::time::{Duration, Instant};

pub(super) struct Clock {
    end: Instant,
    /// What is left for all runs of PIT.
    mutation_time: Duration,
    /// The run's own limit, which nothing moves.
    limit: Option<Instant>,
}

impl Clock {
    /// Takes at most half of what is left of the run, so that tests never crowd out the refactorings.
    pub(super) fn start(
        time: Duration,
        mutation_time: Duration,
        run_ends: Option<Instant>,
    ) -> Self {
        let now = Instant::now();
        let limit = run_ends.map(|end| now + end.saturating_duration_since(now) / 2);
        // So that some time is left to measure in.
        let most = limit.map_or(Duration::MAX, |limit| (limit - now).mul_f64(0.6));
        Self { end: now + time.min(most), mutation_time, limit }
    }

    pub(super) fn left(&self) -> Duration {
        self.end.saturating_duration_since(Instant::now())
    }

    /// When this share of what is left will have passed.
    pub(super) fn after(&self, share: f64) -> Instant {
        Instant::now() + self.left().mul_f64(share)
    }

    /// What has been found is worth judging, even a little late.
    pub(super) fn for_judging(&self) -> Instant {
        self.end.max(Instant::now()) + Duration::from_mins(2)
    }

    pub(super) fn left_for_mutants(&self) -> Duration {
        let now = Instant::now();
        self.limit
            .map_or(Duration::MAX, |it| it.saturating_duration_since(now))
            .min(self.mutation_time)
    }

    /// Gives `measure` its deadline, for this share of what is left of PIT's time.
    pub(super) fn paused<T>(&mut self, share: f64, measure: impl FnOnce(Instant) -> T) -> T {
        let started = Instant::now();
        let result = measure(started + self.left_for_mutants().mul_f64(share));
        self.mutation_time = self.mutation_time.saturating_sub(started.elapsed());
        self.end = self.within_limit(self.end + started.elapsed());
        result
    }

    fn within_limit(&self, time: Instant) -> Instant {
        self.limit.map_or(time, |limit| time.min(limit))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::Clock;

    #[test]
    fn runs_of_pit_draw_on_one_budget() {
        let hour = Duration::from_hours(1);
        let mut clock = Clock::start(hour, hour, None);
        clock.paused(1.0, |_| std::thread::sleep(Duration::from_millis(1)));
        assert!(clock.left_for_mutants() < hour);
    }
}
