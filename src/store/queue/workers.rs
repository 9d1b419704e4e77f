//! Runs a queue's jobs on an apalis worker, and records how each one ends.

use std::sync::Arc;
use std::time::Duration;

use apalis::prelude::{BackendExt, TaskId, WorkerBuilder, WorkerBuilderExt};
use serde_json::Value;
use tokio::sync::Semaphore;
use tokio::time::sleep;

use super::sqlite::{Begun, Database};
use super::{Outcome, Queue, QueueError, Task, lanes, now};
use crate::telemetry::warn;

const POLL: Duration = Duration::from_millis(200);
const PAUSE_AFTER_FAULT: Duration = Duration::from_secs(2);
/// With the waits between them, about four hours.
const MOST_TRIES: i32 = 30;
const LONGEST_WAIT_SECONDS: f64 = 900.0;
/// Only a job that itself brings the server down comes near it.
const MOST_RESTARTS: i32 = 200;

impl<T: Task> Queue<T> {
    /// Runs up to `workers` jobs of `queue` at a time until `stop`, and then waits for those.
    pub(crate) async fn work<Run, Running>(
        &self,
        queue: &str,
        workers: u16,
        stop: impl Future<Output = ()>,
        run: Run,
    ) where
        Run: Fn(T) -> Running + Clone + Send + 'static,
        Running: Future<Output = Outcome<T>> + Send + 'static,
    {
        let slots = Arc::new(Semaphore::new(workers.into()));
        let (database, free) = (self.database.clone(), Arc::clone(&slots));
        let handler = move |_: Value, id: TaskId| {
            let (database, free, run) = (database.clone(), Arc::clone(&free), run.clone());
            async move {
                let slot = free.acquire_owned().await;
                // In a task of its own, it outlives the worker.
                let job = tokio::spawn(async move {
                    attend(database, id.to_string(), run).await;
                    drop(slot);
                });
                let _panic_is_logged = job.await;
            }
        };
        let take_jobs = async {
            loop {
                let worker = WorkerBuilder::new(format!("{queue}-{:x}", fastrand::u64(..)))
                    .backend(self.database.backend(queue).poll_with_interval(POLL))
                    .concurrency(workers.into())
                    .build(handler.clone());
                if let Err(cause) = worker.run().await {
                    warn(&QueueError::failed(cause).to_string());
                }
                sleep(PAUSE_AFTER_FAULT).await;
                while let Err(error) = self.database.hand_back(queue).await {
                    pause_after(error).await;
                }
            }
        };
        // A worker that is asked to stop may keep a transaction open until its jobs have ended,
        // which they then can't record. Dropping it rolls that back.
        tokio::select! {
            () = stop => {}
            _ = take_jobs => {}
        }
        let _all_ended = slots.acquire_many(workers.into()).await;
    }
}

async fn attend<T: Task, Running>(database: Database, id: String, run: impl FnOnce(T) -> Running)
where
    Running: Future<Output = Outcome<T>>,
{
    let begun = loop {
        match database.begin(&id).await {
            Ok(Some(begun)) => break begun,
            Ok(None) => return,
            Err(error) => pause_after(error).await,
        }
    };
    let give_up = |cause: String| {
        warn(&format!("Gave up on a job of {}. {cause}", begun.lane));
        Outcome::Failed(cause)
    };
    let outcome = match serde_json::from_slice::<T>(&begun.job) {
        Err(cause) => give_up(format!("It could not be read: {cause}.")),
        Ok(_) if begun.restarts >= MOST_RESTARTS => {
            give_up(format!("The server died {MOST_RESTARTS} times while it ran."))
        }
        Ok(job) => match run(job).await {
            Outcome::Again(cause) if wait_after(begun.failed_tries + 1).is_none() => {
                give_up(format!("It was tried {MOST_TRIES} times. {cause}"))
            }
            outcome => outcome,
        },
    };
    while let Err(error) = record(&database, &id, &begun, &outcome).await {
        pause_after(error).await;
    }
}

async fn record<T: Task>(
    database: &Database,
    id: &str,
    begun: &Begun,
    outcome: &Outcome<T>,
) -> Result<(), QueueError> {
    let (mut change, now, tries) = (database.change().await?, now(), begun.failed_tries);
    match outcome {
        Outcome::Done { summary, next } => {
            change.end(id, Ok(summary), now).await?;
            if let Some(next) = next {
                lanes::join(&mut change, next.clone(), now).await?;
            }
        }
        Outcome::Failed(cause) => change.end(id, Err(cause), now).await?,
        Outcome::Again(_) => {
            let due = wait_after(tries + 1).map(|wait| now + wait);
            change.put_back(id, tries + 1, due).await?;
        }
        Outcome::Interrupted => change.put_back(id, tries, None).await?,
    }
    lanes::give_turn(&mut change, &begun.lane).await?;
    change.commit().await
}

/// In seconds, or `None` after the last try.
pub(super) fn wait_after(failed_tries: i32) -> Option<i64> {
    let seconds = (2.0 * 1.5_f64.powi(failed_tries - 1)).min(LONGEST_WAIT_SECONDS);
    (failed_tries < MOST_TRIES).then_some(seconds as i64)
}

async fn pause_after(error: QueueError) {
    warn(&error.to_string());
    sleep(PAUSE_AFTER_FAULT).await;
}
