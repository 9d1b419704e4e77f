//! What a run may spend on models, and what it has spent.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::ModelError;
use super::backend::Usage;

/// Fewer would only buy an answer that is cut off.
const FEWEST_ANSWER_TOKENS: u64 = 16;

#[derive(Default)]
pub(super) struct Budget {
    token_limit: Option<u64>,
    time_limit: Option<Duration>,
    books: Mutex<Books>,
    settled: Condvar,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Tally {
    /// Those that went to a server, whether or not they were answered.
    pub calls: u64,
    pub cached_answers: u64,
    #[serde(flatten)]
    pub usage: Usage,
}

impl Tally {
    /// Adds what was spent between two readings of another.
    pub(crate) fn add_between(&mut self, earlier: Self, later: Self) {
        let add = |own: &mut u64, of: fn(Self) -> u64| {
            *own = own.saturating_add(of(later).saturating_sub(of(earlier)));
        };
        add(&mut self.calls, |it| it.calls);
        add(&mut self.cached_answers, |it| it.cached_answers);
        add(&mut self.usage.input_tokens, |it| it.usage.input_tokens);
        add(&mut self.usage.output_tokens, |it| it.usage.output_tokens);
    }
}

#[derive(Default)]
struct Books {
    tally: Tally,
    reserved: u64,
    under_way: usize,
    /// Calls that overlap count once.
    busy_since: Option<Instant>,
    busy_before: Duration,
}

/// The right to one call. What it doesn't use goes back when it is dropped.
pub(super) struct Grant<'a> {
    budget: &'a Budget,
    reserved: u64,
    pub answer_tokens: u32,
    pub time_left: Option<Duration>,
}

impl Budget {
    pub(super) fn new(token_limit: Option<u64>, time_limit: Option<Duration>) -> Self {
        Self { token_limit, time_limit, ..Self::default() }
    }

    /// Holds back the most that the call could cost, so that parallel calls can't overspend.
    pub(super) fn grant(
        &self,
        prompt_tokens: u32,
        answer_tokens: u32,
    ) -> Result<Grant<'_>, ModelError> {
        let (prompt, wanted) = (u64::from(prompt_tokens), u64::from(answer_tokens));
        let left = |books: &Books| self.left(books, 0);
        let must_wait = |books: &mut Books| books.reserved > 0 && left(books) < prompt + wanted;
        let waited = self.settled.wait_while(self.books(), must_wait);
        let mut books = waited.unwrap_or_else(PoisonError::into_inner);

        if self.token_limit.is_some() && left(&books) < prompt + wanted.min(FEWEST_ANSWER_TOKENS) {
            return Err(self.out_of_tokens());
        }
        let busy = books.busy_before + books.busy_since.map(|it| it.elapsed()).unwrap_or_default();
        let time_left = self.time_limit.map(|limit| limit.saturating_sub(busy));
        if time_left.is_some_and(|left| left.is_zero()) {
            return Err(self.out_of_time());
        }
        let answer = self.token_limit.map_or(wanted, |_| wanted.min(left(&books) - prompt));
        books.reserved += prompt + answer;
        books.under_way += 1;
        books.busy_since.get_or_insert_with(Instant::now);
        let answer_tokens = u32::try_from(answer).unwrap_or(answer_tokens);
        Ok(Grant { budget: self, reserved: prompt + answer, answer_tokens, time_left })
    }

    pub(super) fn count_cached_answer(&self) {
        self.books().tally.cached_answers += 1;
    }

    pub(super) fn tally(&self) -> Tally {
        self.books().tally
    }

    pub(super) fn out_of_tokens(&self) -> ModelError {
        ModelError::OutOfTokens { limit: self.token_limit.unwrap_or_default() }
    }

    pub(super) fn out_of_time(&self) -> ModelError {
        ModelError::OutOfTime { limit: self.time_limit.unwrap_or_default() }
    }

    /// What nobody has spent or holds back, but for the asker's `own` share.
    fn left(&self, books: &Books, own: u64) -> u64 {
        let Usage { input_tokens, output_tokens } = books.tally.usage;
        let gone = input_tokens.saturating_add(output_tokens).saturating_add(books.reserved - own);
        self.token_limit.unwrap_or(u64::MAX).saturating_sub(gone)
    }

    fn books(&self) -> MutexGuard<'_, Books> {
        self.books.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Grant<'_> {
    pub(super) fn spend(self, usage: Usage) {
        let tally = &mut self.budget.books().tally;
        tally.calls += 1;
        tally.add(usage);
    }

    /// Pays for a try that broke off. False if too little is left for another.
    pub(super) fn renew(&mut self, lost: Usage) -> bool {
        let mut books = self.budget.books();
        books.tally.add(lost);
        let prompt = self.reserved - u64::from(self.answer_tokens);
        let room = self.budget.left(&books, self.reserved).saturating_sub(prompt);
        let answer_tokens = self.answer_tokens.min(u32::try_from(room).unwrap_or(u32::MAX));
        let given_back = u64::from(self.answer_tokens - answer_tokens);
        books.reserved -= given_back;
        self.reserved -= given_back;
        self.answer_tokens = answer_tokens;
        room >= FEWEST_ANSWER_TOKENS
    }
}

impl Tally {
    fn add(&mut self, usage: Usage) {
        self.usage.input_tokens = self.usage.input_tokens.saturating_add(usage.input_tokens);
        self.usage.output_tokens = self.usage.output_tokens.saturating_add(usage.output_tokens);
    }
}

impl Drop for Grant<'_> {
    fn drop(&mut self) {
        let mut books = self.budget.books();
        books.reserved -= self.reserved;
        books.under_way -= 1;
        if books.under_way == 0 {
            let busy = books.busy_since.take().map(|since| since.elapsed());
            books.busy_before += busy.unwrap_or_default();
        }
        self.budget.settled.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::{Budget, ModelError, Usage};

    #[test]
    fn the_last_call_gets_what_is_left_and_the_next_gets_nothing() {
        let budget = Budget::new(Some(1000), None);
        budget.grant(300, 500).unwrap().spend(Usage { input_tokens: 300, output_tokens: 200 });
        let last = budget.grant(300, 500).unwrap();
        assert_eq!(last.answer_tokens, 200);
        last.spend(Usage { input_tokens: 300, output_tokens: 100 });
        assert_eq!(budget.grant(300, 500).err(), Some(ModelError::OutOfTokens { limit: 1000 }));
        assert_eq!(budget.tally().calls, 2);
    }

    #[test]
    fn parallel_calls_never_overspend() {
        let budget = Budget::new(Some(1000), None);
        std::thread::scope(|scope| {
            for _ in 0..16 {
                scope.spawn(|| {
                    while let Ok(grant) = budget.grant(50, 70) {
                        let output_tokens = grant.answer_tokens.into();
                        grant.spend(Usage { input_tokens: 50, output_tokens });
                    }
                });
            }
        });
        assert_eq!(budget.tally().usage, Usage { input_tokens: 400, output_tokens: 560 });
    }

    #[test]
    fn only_the_time_in_calls_counts() {
        let budget = Budget::new(None, Some(Duration::from_nanos(1)));
        drop(budget.grant(1, 1).unwrap());
        assert!(matches!(budget.grant(1, 1), Err(ModelError::OutOfTime { .. })));
    }
}
