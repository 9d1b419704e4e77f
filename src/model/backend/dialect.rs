//! Fits a request's body to the operator's wishes and to what the server has turned down before.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::{Map, Value};

use super::body::Body;
use super::complaint::Failure;

/// The conversation, its tools and its guards against silent cuts are not the operator's to set:
/// the door redacts, checks and caches by them.
const RESERVED: &[&str] = &[
    "model",
    "messages",
    "system",
    "tools",
    "truncate",
    "shift",
    "truncation",
    "truncate_prompt_tokens",
];

/// A way to ask for less.
pub(super) struct Concession {
    /// Words of an error that call for it, in lower case.
    pub cues: &'static [&'static str],
    pub apply: fn(&mut Map<String, Value>),
}

pub(super) struct Dialect {
    extra_body: Map<String, Value>,
    concessions: &'static [Concession],
    /// For each model, the places in `concessions` of those that it needs, in the order made.
    needed: Mutex<BTreeMap<String, Vec<usize>>>,
}

impl Dialect {
    pub(super) fn new(extra_body: &Map<String, Value>, concessions: &'static [Concession]) -> Self {
        let mut extra_body = extra_body.clone();
        extra_body.retain(|name, _| !RESERVED.contains(&name.as_str()));
        Self { extra_body, concessions, needed: Mutex::default() }
    }

    /// Sends again after each concession that the server's error calls for, and makes none twice.
    /// They are remembered only if they led to an answer.
    pub(super) fn negotiate(
        &self,
        model: &str,
        wish: &Value,
        send: impl Fn(&Value) -> Result<Body, Failure>,
    ) -> Result<Body, Failure> {
        let mut made = self.needed().get(model).cloned().unwrap_or_default();
        let known = made.len();
        loop {
            let sent = self.body(wish, &made);
            let complaint = match send(&sent) {
                Err(Failure::Complaint(complaint)) => complaint,
                answer => {
                    if answer.is_ok() && made.len() > known {
                        self.needed().insert(model.to_owned(), made);
                    }
                    return answer;
                }
            };
            // An error may go on to quote the whole request, so the field named first is meant.
            let called_for = self.concessions.iter().enumerate().filter_map(|(place, it)| {
                let mention = complaint.objects_to(it.cues).filter(|_| !made.contains(&place))?;
                let with_it = self.body(wish, &[made.as_slice(), &[place]].concat());
                (with_it != sent).then_some((mention, place))
            });
            match called_for.min() {
                Some((_, place)) => made.push(place),
                None => return Err(complaint.into()),
            }
        }
    }

    /// The operator's fields come last, so that none of them is ever given up in silence.
    fn body(&self, wish: &Value, made: &[usize]) -> Value {
        let mut body = wish.as_object().cloned().unwrap_or_default();
        for concession in made.iter().filter_map(|&place| self.concessions.get(place)) {
            (concession.apply)(&mut body);
        }
        merge(&mut body, &self.extra_body);
        body.into()
    }

    fn needed(&self) -> MutexGuard<'_, BTreeMap<String, Vec<usize>>> {
        self.needed.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `null` takes a field out. The JSON parser has bounded the depth.
fn merge(body: &mut Map<String, Value>, extra: &Map<String, Value>) {
    for (name, value) in extra {
        match (body.get_mut(name), value) {
            (Some(Value::Object(inner)), Value::Object(more)) => merge(inner, more),
            (_, Value::Null) => drop(body.remove(name)),
            _ => drop(body.insert(name.clone(), value.clone())),
        }
    }
}
