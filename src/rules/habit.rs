//! Learns from a repository which way of writing it follows.

use crate::java::{Project, Unit};

pub(super) struct Habit {
    /// For each way of writing, how one file follows it. From syntax alone, since it sees every file.
    pub tally: fn(&Unit) -> Vec<Tally>,
    /// From this share of places on, a way is the repository's habit.
    pub percent: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub following: usize,
    pub all: usize,
}

pub(super) struct Convention {
    /// The positions of the ways that the most places follow.
    pub best: Vec<usize>,
    pub is_habit: bool,
}

/// From whether each place follows the way.
impl FromIterator<bool> for Tally {
    fn from_iter<I: IntoIterator<Item = bool>>(places: I) -> Self {
        places.into_iter().fold(Self::default(), |tally, follows| Self {
            following: tally.following + usize::from(follows),
            all: tally.all + 1,
        })
    }
}

impl Habit {
    pub(super) fn of(&self, project: &Project) -> Convention {
        let mut totals: Vec<Tally> = Vec::new();
        for home in project.homes().iter().filter(|home| !home.is_generated()) {
            let tallies = (self.tally)(&home.unit);
            totals.resize(totals.len().max(tallies.len()), Tally::default());
            for (total, tally) in totals.iter_mut().zip(tallies) {
                total.following += tally.following;
                total.all += tally.all;
            }
        }
        let top = totals.iter().max_by_key(|total| total.following).copied().unwrap_or_default();
        Convention {
            best: (0..totals.len()).filter(|way| totals[*way].following == top.following).collect(),
            is_habit: top.following * 100 >= top.all * self.percent,
        }
    }
}
