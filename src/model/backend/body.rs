//! An answer as a series of JSON values, be it server-sent events, JSON lines or one document.

use std::time::Instant;

use reqwest::Response;
use serde_json::{Value, json};

use super::{Fault, wait};
use crate::https::cause;

/// Of a line or a whole document. A batch of long embeddings takes a few megabytes.
const MOST_AT_ONCE: usize = 32 << 20;
/// A stream spends about 300 bytes on each token.
const MOST_IN_ALL: usize = 128 << 20;

pub(super) struct Body {
    response: Response,
    deadline: Instant,
    buffer: Vec<u8>,
    /// Where the part of `buffer` begins that has not been handed out.
    start: usize,
    received: usize,
    is_done: bool,
}

impl Body {
    pub(super) fn new(response: Response, deadline: Instant) -> Self {
        Self { response, deadline, buffer: Vec::new(), start: 0, received: 0, is_done: false }
    }

    /// For a download's progress, which goes on for as long as it takes.
    pub(super) fn renew(&mut self, deadline: Instant) {
        (self.deadline, self.received) = (deadline, 0);
    }

    /// Whether OpenAI's end marker, `[DONE]`, has come.
    pub(super) fn is_done(&self) -> bool {
        self.is_done
    }

    pub(super) fn rest(mut self) -> Result<Vec<u8>, Fault> {
        self.take_rest()
    }

    pub(super) fn json(self) -> Result<Value, Fault> {
        parse(&self.rest()?)
    }

    pub(super) fn next_event(&mut self) -> Result<Option<Value>, Fault> {
        let mut data = Vec::new();
        while let Some(mut line) = self.next_line()? {
            if let Some(payload) = line.strip_prefix(b"data:").map(<[u8]>::trim_ascii) {
                if payload == b"[DONE]" {
                    self.is_done = true;
                    break;
                }
                // Some servers leave out the blank line that ends an event.
                if data.is_empty()
                    && let Ok(event) = parse(payload)
                {
                    return Ok(Some(event));
                }
                data.extend_from_slice(payload);
            } else if let Some(payload) = line.strip_prefix(b"error:") {
                return Ok(Some(json!({ "error": parse(payload)? })));
            } else if line.trim_ascii_start().starts_with(b"{") {
                if let Ok(event) = parse(&line) {
                    return Ok(Some(event));
                }
                line.append(&mut self.take_rest()?);
                return parse(&line).map(Some);
            } else if line.trim_ascii().is_empty() && !data.is_empty() {
                break;
            }
        }
        if data.is_empty() { Ok(None) } else { parse(&data).map(Some) }
    }

    fn next_line(&mut self) -> Result<Option<Vec<u8>>, Fault> {
        let mut searched = 0;
        loop {
            let unread = self.buffer.get(self.start..).unwrap_or_default();
            if let Some(at) = memchr::memchr(b'\n', unread.get(searched..).unwrap_or_default()) {
                let length = searched + at + 1;
                self.start += length;
                return Ok(unread.get(..length).map(<[u8]>::to_vec));
            }
            searched = unread.len();
            if !self.receive()? {
                return Ok(Some(std::mem::take(&mut self.buffer)).filter(|line| !line.is_empty()));
            }
        }
    }

    fn take_rest(&mut self) -> Result<Vec<u8>, Fault> {
        while self.receive()? {}
        Ok(std::mem::take(&mut self.buffer))
    }

    /// Drops what has been handed out and adds a chunk. False at the end.
    fn receive(&mut self) -> Result<bool, Fault> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let chunk = wait(self.deadline, self.response.chunk())?.map_err(|error| {
            Fault::Broken(format!("the answer broke off: {}", cause(&error.without_url())))
        })?;
        let Some(chunk) = chunk else { return Ok(false) };
        self.received += chunk.len();
        self.buffer.extend_from_slice(&chunk);
        if self.buffer.len() > MOST_AT_ONCE || self.received > MOST_IN_ALL {
            return Err(Fault::Broken("the answer is larger than any that a model gives".into()));
        }
        Ok(true)
    }
}

/// The parser's message is left out, since it may quote the answer.
fn parse(bytes: &[u8]) -> Result<Value, Fault> {
    serde_json::from_slice(bytes).map_err(|_| Fault::Broken("the answer is not whole JSON".into()))
}

pub(super) fn unfinished() -> Fault {
    Fault::Broken("the answer ended before it was complete".into())
}
