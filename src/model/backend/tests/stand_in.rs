//! A server on loopback whose answers a test writes, down to a line that is cut short.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::Value;

#[derive(Clone)]
pub(super) struct Asked {
    pub path: String,
    pub headers: BTreeMap<String, String>,
    pub body: Value,
}

#[derive(Clone)]
pub(super) struct Answer {
    status: u16,
    headers: String,
    body: String,
    stalls: bool,
}

impl Answer {
    pub(super) fn new(status: u16, body: impl ToString) -> Self {
        Self { status, headers: String::new(), body: body.to_string(), stalls: false }
    }

    pub(super) fn lines(events: &[Value]) -> Self {
        Self::new(200, events.iter().map(|it| format!("{it}\n")).collect::<String>())
    }

    /// Server-sent events, and then `end`.
    pub(super) fn events(events: &[Value], end: &str) -> Self {
        let event = |it: &Value| {
            let name = it["type"].as_str().map(|name| format!("event: {name}\r\n"));
            format!(": keep-alive\r\n{}data: {it}\r\n\r\n", name.unwrap_or_default())
        };
        Self::new(200, events.iter().map(event).collect::<String>() + end)
    }

    pub(super) fn with_header(self, header: &str) -> Self {
        Self { headers: format!("{header}\r\n"), ..self }
    }

    /// Keeps the connection open until the client gives up.
    pub(super) fn then_silence(self) -> Self {
        Self { stalls: true, ..self }
    }
}

pub(super) struct StandIn {
    address: SocketAddr,
    asked: Arc<Mutex<Vec<Asked>>>,
    is_over: Arc<AtomicBool>,
}

impl StandIn {
    pub(super) fn new(answer: impl Fn(&Asked) -> Answer + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let server = Self { address, asked: Arc::default(), is_over: Arc::default() };
        let (log, is_over) = (Arc::clone(&server.asked), Arc::clone(&server.is_over));
        thread::spawn(move || {
            thread::scope(|scope| {
                let streams = listener.incoming().flatten();
                for stream in streams.take_while(|_| !is_over.load(Ordering::SeqCst)) {
                    scope.spawn(|| serve(stream, &log, &answer));
                }
            });
        });
        server
    }

    /// Has only routes that take a body.
    pub(super) fn always(answer: Answer) -> Self {
        Self::new(move |asked| if asked.body.is_null() { not_found() } else { answer.clone() })
    }

    pub(super) fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub(super) fn asked(&self) -> Vec<Asked> {
        self.asked.lock().unwrap().clone()
    }

    pub(super) fn last_body(&self) -> Value {
        self.asked().pop().unwrap().body
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::SeqCst);
        let _wakes_the_listener = TcpStream::connect(self.address);
    }
}

pub(super) fn not_found() -> Answer {
    Answer::new(404, r#"{"detail":"Not Found"}"#)
}

fn serve(
    mut stream: TcpStream,
    log: &Mutex<Vec<Asked>>,
    answer: &impl Fn(&Asked) -> Answer,
) -> io::Result<()> {
    let mut reader = BufReader::new(stream.try_clone()?);
    let lines = reader.by_ref().lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let path = head.first().and_then(|it| it.split(' ').nth(1)).unwrap_or_default().to_owned();
    let pairs = head.iter().filter_map(|line| line.split_once(": "));
    let headers: BTreeMap<_, _> =
        pairs.map(|(name, it)| (name.to_owned(), it.to_owned())).collect();
    let mut body = vec![0; headers.get("content-length").map_or(0, |it| it.parse().unwrap())];
    reader.read_exact(&mut body)?;
    let asked = Asked { path, headers, body: serde_json::from_slice(&body).unwrap_or_default() };
    log.lock().unwrap().push(asked.clone());

    let Answer { status, headers, body, stalls } = answer(&asked);
    let whole = format!("HTTP/1.1 {status} \r\nconnection: close\r\n{headers}\r\n{body}");
    stream.write_all(whole.as_bytes())?;
    if stalls {
        reader.read_to_end(&mut Vec::new())?;
    }
    Ok(())
}
