//! Counts the answers by topic.

use std::collections::BTreeMap;
use std::fmt;

#[derive(Default)]
pub(super) struct Tally {
    /// How many were asked, answered, and answered wrongly.
    counts: BTreeMap<&'static str, [usize; 3]>,
    pub wrong: Vec<String>,
    pub unsure: Vec<String>,
}

impl Tally {
    /// `is_right` is `None` if the model wasn't sure.
    pub(super) fn count(
        &mut self,
        topic: &'static str,
        is_right: Option<bool>,
        describe: impl FnOnce() -> String,
    ) {
        let [asked, answered, wrong] = self.counts.entry(topic).or_default();
        *asked += 1;
        *answered += usize::from(is_right.is_some());
        *wrong += usize::from(is_right == Some(false));
        match is_right {
            Some(true) => {}
            Some(false) => self.wrong.push(format!("{topic}\t{}", describe())),
            None => self.unsure.push(format!("{topic}\t{}", describe())),
        }
    }

    /// The share of the questions on `topic` that got an answer.
    pub(super) fn answered(&self, topic: &str) -> f64 {
        let [asked, answered, _] = self.counts[topic];
        answered as f64 / asked as f64
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.counts.iter().try_for_each(|(topic, [asked, _, wrong])| {
            let share = 100.0 * self.answered(topic);
            writeln!(out, "{topic:12}{asked:8} asked {share:7.2}% answered {wrong:6} wrong")
        })
    }
}
