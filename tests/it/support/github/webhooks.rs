//! The App's webhook: signed deliveries, their log, and redelivery. Like GitHub, it never retries.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::Sha256;

use super::api::{Call, Outcome, Refusal};
use super::apps::INSTALLATION;
use super::records::{now, timestamp};
use super::state::State;
use super::{Event, StandIn};

const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Hook {
    /// With the secret.
    receiver: Option<(SocketAddr, String)>,
    log: Vec<Delivery>,
    asked_for_again: Vec<Delivery>,
}

#[derive(Clone)]
struct Delivery {
    id: u64,
    guid: String,
    event: &'static str,
    payload: Value,
    is_redelivery: bool,
    time: u64,
    /// 0 without an answer.
    status: u16,
}

impl StandIn {
    /// Where `POST /webhook` goes. While it is `None`, the receiver is down.
    pub fn set_webhook(&self, receiver: Option<(SocketAddr, &str)>) {
        self.state().hook.receiver = receiver.map(|(address, secret)| (address, secret.to_owned()));
    }

    /// Gives the answer's status, or 0 without one.
    pub fn deliver(&self, event: &Event) -> u16 {
        let mut payload = event.payload.clone();
        payload["installation"] = json!({ "id": INSTALLATION });
        let guid = format!("0b989ba4-242f-11e5-81e1-{:012x}", self.state().next_id());
        self.attempt(Delivery {
            id: 0,
            guid,
            event: event.name,
            payload,
            is_redelivery: false,
            time: 0,
            status: 0,
        })
    }

    /// Sends what the App has asked to get again, and says how many those were.
    pub fn redeliver(&self) -> usize {
        let due = std::mem::take(&mut self.state().hook.asked_for_again);
        for delivery in &due {
            self.attempt(Delivery { is_redelivery: true, ..delivery.clone() });
        }
        due.len()
    }

    /// How many events have never got a 2xx answer.
    pub fn undelivered(&self) -> usize {
        let log = &self.state().hook.log;
        let has_arrived = |guid: &str| log.iter().any(|it| it.guid == guid && it.status / 100 == 2);
        log.iter().filter(|it| !it.is_redelivery && !has_arrived(&it.guid)).count()
    }

    fn attempt(&self, delivery: Delivery) -> u16 {
        // The receiver may call back before it answers, so the lock is not held.
        let receiver = self.state().hook.receiver.clone();
        let status = receiver.and_then(|(address, secret)| post(address, &secret, &delivery).ok());
        let (mut state, status) = (self.state(), status.unwrap_or(0));
        let id = state.next_id();
        state.hook.log.push(Delivery { id, time: now(), status, ..delivery });
        status
    }
}

fn post(address: SocketAddr, secret: &str, delivery: &Delivery) -> io::Result<u16> {
    let body = delivery.payload.to_string();
    let mut mac = Hmac::<Sha256>::new_from_slice(secret.as_bytes()).expect("any key will do");
    mac.update(body.as_bytes());
    let head = [
        "POST /webhook HTTP/1.1".to_owned(),
        format!("Host: {address}"),
        "User-Agent: GitHub-Hookshot/b8c71d8".to_owned(),
        "Connection: close".to_owned(),
        "Content-Type: application/json".to_owned(),
        format!("Content-Length: {}", body.len()),
        format!("X-GitHub-Event: {}", delivery.event),
        format!("X-GitHub-Delivery: {}", delivery.guid),
        format!("X-Hub-Signature-256: sha256={}", hex::encode(mac.finalize().into_bytes())),
    ];
    let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(format!("{}\r\n\r\n{body}", head.join("\r\n")).as_bytes())?;
    let mut line = String::new();
    BufReader::new(stream).read_line(&mut line)?;
    Ok(line.split(' ').nth(1).and_then(|code| code.parse().ok()).unwrap_or(0))
}

/// Newest first, with an entry for each attempt.
pub(super) fn list(state: &State, call: &Call<'_>) -> Outcome {
    let is_wanted = |it: &&Delivery| {
        call.parameter("status")
            .is_none_or(|wanted| (wanted == "success") == (200..400).contains(&it.status))
    };
    let describe = |it: &Delivery| {
        json!({
            "id": it.id, "guid": it.guid, "delivered_at": timestamp(it.time), "throttled_at": null,
            "redelivery": it.is_redelivery, "status_code": it.status,
            "status": match it.status {
                0 => "failed to connect to host".to_owned(),
                200..300 => "OK".to_owned(),
                other => format!("Invalid HTTP Response: {other}"),
            },
            "event": it.event, "action": it.payload["action"],
            "installation_id": INSTALLATION, "repository_id": it.payload["repository"]["id"],
        })
    };
    Ok((200, state.hook.log.iter().rev().filter(is_wanted).map(describe).collect()))
}

/// This listing goes by a cursor, and has no page numbers.
pub(super) fn keep_page(items: &mut Vec<Value>, state: &State, call: &Call<'_>) -> Option<String> {
    let size = call.number("per_page").unwrap_or(30).min(100) as usize;
    let below = call.parameter("cursor").and_then(|it| it.strip_prefix("v1_")?.parse::<u64>().ok());
    items.retain(|item| below.is_none_or(|below| item["id"].as_u64() < Some(below)));
    let more = items.len() > size;
    items.truncate(size);
    let last = &items.last().filter(|_| more)?["id"];
    let next = format!("{}/app/hook/deliveries?per_page={size}&cursor=v1_{last}", state.api_url());
    Some(format!("<{next}>; rel=\"next\""))
}

pub(super) fn redeliver(state: &mut State, call: &Call<'_>) -> Outcome {
    let found = state.hook.log.iter().find(|it| Some(it.id) == call.number("delivery_id"));
    let delivery = found.ok_or_else(Refusal::not_found)?.clone();
    state.hook.asked_for_again.push(delivery);
    Ok((202, json!({})))
}
