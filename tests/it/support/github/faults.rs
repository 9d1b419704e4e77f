//! How the stand-in misbehaves, and how a test stops a client at a point of its choice.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::watch;

use super::StandIn;

#[derive(Debug, Clone)]
pub enum Fault {
    /// Answers this and does nothing.
    Answer { status: u16, headers: Vec<(&'static str, String)>, body: String },
    /// Does the work, then answers 502, as GitHub does after ten seconds.
    LoseAnswer,
    /// Never answers.
    Stall,
}

/// Whether a request is held before or after it takes effect.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    Before,
    After,
}

/// Holds one request until it is dropped. All others go on.
pub struct Gate {
    is_reached: Arc<AtomicBool>,
    _closed: watch::Sender<()>,
}

impl Gate {
    pub fn is_reached(&self) -> bool {
        self.is_reached.load(Ordering::SeqCst)
    }
}

type Picker = Box<dyn FnMut(&str, &[u8]) -> bool + Send>;

struct Post {
    moment: Moment,
    is_reached: Arc<AtomicBool>,
    closed: watch::Receiver<()>,
}

/// A request's side of a gate, if it has met one.
pub(super) struct Passage(Option<Post>);

impl Passage {
    pub(super) async fn wait(&self, moment: Moment) {
        if let Some(post) = self.0.as_ref().filter(|post| post.moment == moment) {
            post.is_reached.store(true, Ordering::SeqCst);
            let _dropped = post.closed.clone().changed().await;
        }
    }
}

#[derive(Default)]
pub(super) struct Faults {
    injected: Vec<(String, Fault)>,
    /// With the share of calls that fail.
    chance: Option<(fastrand::Rng, f64)>,
    gates: Vec<(Picker, Post)>,
}

impl Faults {
    pub(super) fn strike(&mut self, operation: &str) -> Option<Fault> {
        if let Some(index) = self.injected.iter().position(|(spoiled, _)| spoiled == operation) {
            return Some(self.injected.remove(index).1);
        }
        let (dice, share) = self.chance.as_mut()?;
        (dice.f64() < *share).then(|| {
            match dice.choice([None, None, Some(500), Some(503)]).flatten() {
                Some(status) => Fault::Answer { status, headers: Vec::new(), body: String::new() },
                None => Fault::LoseAnswer,
            }
        })
    }

    pub(super) fn gate_for(&mut self, operation: &str, body: &[u8]) -> Passage {
        self.gates.retain(|(_, post)| post.closed.has_changed().is_ok());
        let index = self.gates.iter_mut().position(|(picks, _)| picks(operation, body));
        Passage(index.map(|index| self.gates.remove(index).1))
    }
}

impl StandIn {
    /// Spoils the next `times` requests for `operation`, named as in `Request::operation`.
    pub fn inject(&self, operation: &str, times: usize, fault: &Fault) {
        let faults = vec![(operation.to_owned(), fault.clone()); times];
        self.state().faults.injected.extend(faults);
    }

    /// From now on that share of all requests fails, git's too, half of them after they took effect.
    pub fn fail_at_random(&self, share: f64, seed: u64) {
        self.state().faults.chance = Some((fastrand::Rng::with_seed(seed), share));
    }

    /// For the first request that `picks`, which sees each one's operation and body.
    pub fn hold(
        &self,
        moment: Moment,
        picks: impl FnMut(&str, &[u8]) -> bool + Send + 'static,
    ) -> Gate {
        let (is_reached, (sender, closed)) = (Arc::new(AtomicBool::new(false)), watch::channel(()));
        let post = Post { moment, is_reached: Arc::clone(&is_reached), closed };
        self.state().faults.gates.push((Box::new(picks), post));
        Gate { is_reached, _closed: sender }
    }
}
