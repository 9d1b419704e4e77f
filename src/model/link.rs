//! One server as a run uses it: a bounded number of calls at a time, each tried again after a
//! passing fault, and none once it seems dead.

use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::backend::{self, Backend, Fault, Server};
use super::{Api, Endpoint, ModelError, Settings};
use crate::telemetry::interrupt;

const TRIES: u32 = 4;
const FIRST_PAUSE: Duration = Duration::from_millis(if cfg!(test) { 1 } else { 500 });
const LONGEST_PAUSE: Duration = Duration::from_mins(1);
const FAILED_CALLS_OF_A_DEAD_SERVER: u32 = 3;
/// For a server that batches calls, but doesn't say how many.
const USUAL_SLOTS: usize = 4;
const MOST_SLOTS: usize = 64;

pub(super) struct Link {
    pub endpoint: Endpoint,
    pub backend: Box<dyn Backend>,
    pub server: Server,
    pub is_cloud: bool,
    pub slots: usize,
    health: Mutex<Health>,
    freed: Condvar,
}

#[derive(Default)]
struct Health {
    under_way: usize,
    failed_in_a_row: u32,
    given_up: Option<String>,
}

/// One of the server's places, held through a call's pauses so that they relieve it.
pub(super) struct Slot<'a>(&'a Link);

impl Link {
    /// A cloud that is not allowed gets no request at all.
    pub(super) fn open(
        endpoint: &Endpoint,
        settings: &Settings,
        may_be_cloud: bool,
    ) -> Result<Self, ModelError> {
        let address = address_of(endpoint);
        let unanswered = |fault| match fault {
            Fault::Interrupted => ModelError::Interrupted,
            Fault::Denied(cause) => ModelError::Denied { server: address.clone(), cause },
            fault => {
                let tried = format!("{} at {address} ({})", endpoint.api.name(), cause_of(&fault));
                ModelError::NoServer { tried: vec![tried] }
            }
        };
        let connection =
            backend::connect(endpoint, settings.ca_file.as_deref()).map_err(unanswered)?;
        if connection.is_cloud && !may_be_cloud {
            return Err(ModelError::CloudRefused { what: address });
        }
        let server = connection.backend.survey().map_err(unanswered)?;
        Ok(Self::new(endpoint.clone(), connection, server, settings.parallel))
    }

    pub(super) fn new(
        endpoint: Endpoint,
        connection: backend::Connection,
        server: Server,
        parallel: Option<NonZeroUsize>,
    ) -> Self {
        let usual = if endpoint.api == Api::Ollama { 1 } else { USUAL_SLOTS };
        let slots = parallel.map(NonZeroUsize::get).or(server.slots).unwrap_or(usual);
        Self {
            endpoint,
            backend: connection.backend,
            server,
            is_cloud: connection.is_cloud,
            slots: slots.clamp(1, MOST_SLOTS),
            health: Mutex::default(),
            freed: Condvar::new(),
        }
    }

    /// "Ollama 0.24.0 at http://127.0.0.1:11434".
    pub(super) fn name(&self) -> String {
        let product = self.server.product.as_str();
        let product = if product.is_empty() { "The server" } else { product };
        format!("{product} at {}", address_of(&self.endpoint))
    }

    /// Waits for a free one.
    pub(super) fn slot(&self) -> Result<Slot<'_>, ModelError> {
        let waited = self.freed.wait_while(self.health(), |it| it.under_way >= self.slots);
        let mut health = waited.unwrap_or_else(PoisonError::into_inner);
        if let Some(cause) = health.given_up.clone() {
            return Err(ModelError::GivenUp { server: self.name(), cause });
        }
        interrupt::check().map_err(|_| ModelError::Interrupted)?;
        health.under_way += 1;
        Ok(Slot(self))
    }

    fn health(&self) -> MutexGuard<'_, Health> {
        self.health.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Slot<'_> {
    pub(super) fn persist<T>(
        &self,
        deadline: Instant,
        mut exchange: impl FnMut() -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let mut result = exchange();
        for doublings in 0..TRIES - 1 {
            let backed_off = (FIRST_PAUSE * (1 << doublings)).mul_f64(1.0 + fastrand::f64() / 2.0);
            let pause = match &result {
                Err(Fault::Busy { retry_after, .. }) => retry_after.unwrap_or(backed_off),
                Err(Fault::Unreachable(_) | Fault::Broken(_)) => backed_off,
                _ => break,
            };
            let is_in_vain = pause > LONGEST_PAUSE || Instant::now() + pause >= deadline;
            if is_in_vain || self.0.health().given_up.is_some() {
                break;
            }
            sleep(pause)?;
            result = exchange();
        }
        self.judge(result.as_ref().err());
        result
    }

    fn judge(&self, fault: Option<&Fault>) {
        let mut health = self.0.health();
        health.failed_in_a_row = match fault {
            Some(Fault::Unreachable(_) | Fault::Denied(_)) => FAILED_CALLS_OF_A_DEAD_SERVER,
            Some(Fault::Busy { .. } | Fault::Broken(_) | Fault::TimedOut) => {
                health.failed_in_a_row + 1
            }
            _ => 0,
        };
        if health.failed_in_a_row >= FAILED_CALLS_OF_A_DEAD_SERVER {
            health.given_up = fault.map(cause_of);
        }
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.0.health().under_way -= 1;
        self.0.freed.notify_all();
    }
}

/// Without the query, where some gateways take a key.
pub(super) fn address_of(endpoint: &Endpoint) -> String {
    endpoint.url[..url::Position::AfterPath].trim_end_matches('/').to_owned()
}

pub(super) fn cause_of(fault: &Fault) -> String {
    match fault {
        Fault::Unreachable(cause)
        | Fault::Busy { cause, .. }
        | Fault::Broken(cause)
        | Fault::Denied(cause)
        | Fault::Refused(cause)
        | Fault::Rejected(cause) => cause,
        Fault::MissingModel => "it has no such model",
        Fault::PromptTooLong => "the text is too long for the model",
        Fault::AnswerCut => "the answer was cut off",
        Fault::Rambling(cause) => cause,
        Fault::ToolsUnsupported => "the model can't call tools",
        Fault::TimedOut => "it did not answer in time",
        Fault::Interrupted => "interrupted",
    }
    .to_owned()
}

fn sleep(pause: Duration) -> Result<(), Fault> {
    let end = Instant::now() + pause;
    while let Some(left) = end.checked_duration_since(Instant::now()) {
        interrupt::check().map_err(|_| Fault::Interrupted)?;
        std::thread::sleep(left.min(Duration::from_millis(50)));
    }
    Ok(())
}
