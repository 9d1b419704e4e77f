//! How soon `burnish serve` answers a steady flood of deliveries, beside a handler that only reads
//! the body. Each is sent at its planned time on a new connection, whatever became of the others,
//! and is timed from then. The server's workers run jobs all the while.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, io};

use axum::Router;
use axum::body::Bytes;
use axum::http::StatusCode;
use axum::routing::post;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Map, Value, json};
use sha2::Sha256;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Connection, SqliteConnection};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio::time::{sleep, sleep_until, timeout};

const DELIVERIES: u32 = 5000;
const PER_SECOND: u32 = 500;
const TARGET_MILLISECONDS: f64 = 100.0;
const SECRET: &str = "a secret for the benchmark";
/// As long as github.com waits.
const PATIENCE: Duration = Duration::from_secs(10);
const GITHUBS_ANSWER_TIME: Duration = Duration::from_millis(250);

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _already_gone = self.0.kill();
        let _reaped = self.0.wait();
    }
}

fn main() -> ExitCode {
    let requests: Vec<Bytes> = (0..DELIVERIES).map(request).collect();
    let size = requests.iter().map(Bytes::len).sum::<usize>() / requests.len();
    println!("{DELIVERIES} deliveries of {size} bytes on average, {PER_SECOND} a second");
    let [client, others] = [(); 2].map(|()| Runtime::new().expect("the runtime starts"));

    let bare = Router::new().route("/webhook", post(|_: Bytes| async { StatusCode::ACCEPTED }));
    let bare = others.block_on(listen(bare));
    let (peers_p99, _) = client.block_on(flood("Bare axum", bare, &requests));

    let github = Router::new().fallback(|| async {
        sleep(GITHUBS_ANSWER_TIME).await;
        StatusCode::NOT_FOUND
    });
    // Not the system's temporary folder, which may be in memory.
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a folder is made");
    let (server, address) = start(data.path(), others.block_on(listen(github)));
    let (p99, accepted) = client.block_on(flood("Burnish", address, &requests));
    drop(server);

    let (stored, jobs, ended) = client.block_on(count(data.path())).expect("the database is read");
    println!("After kill -9: {stored} deliveries and {jobs} jobs stored, {ended} of them ended");
    println!(
        "p99 is {:.1} times the peer's. Its target is {TARGET_MILLISECONDS} ms",
        p99 / peers_p99
    );
    let is_whole = [accepted, stored, jobs] == [DELIVERIES; 3];
    if is_whole && p99 <= TARGET_MILLISECONDS { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Pushes and commands in turn, no two of which can be merged.
fn request(number: u32) -> Bytes {
    let (event, mut payload) = if number.is_multiple_of(2) {
        let [before, after] = [1, 2].map(|step| format!("{:040x}", number + step));
        let commits = [links(20), links(20), links(20)];
        let branch = format!("refs/heads/topic-{number}");
        ("push", json!({ "ref": branch, "before": before, "after": after, "commits": commits }))
    } else {
        let (mut issue, mut comment) = (links(60), links(30));
        issue["number"] = json!(number);
        comment["body"] = json!("/refactor simplify");
        comment["user"] = json!({ "login": "maintainer", "type": "User" });
        ("issue_comment", json!({ "action": "created", "issue": issue, "comment": comment }))
    };
    (payload["repository"], payload["sender"]) = (links(90), links(18));
    payload["repository"]["full_name"] = json!(format!("acme/shop-{}", number % 50));
    let body = payload.to_string();
    let mac = Hmac::<Sha256>::new_from_slice(SECRET.as_bytes()).expect("any key will do");
    let signature = hex::encode(mac.chain_update(&body).finalize().into_bytes());
    Bytes::from(format!(
        "POST /webhook HTTP/1.1\r\nHost: bench\r\nConnection: close\r\nContent-Length: {}\r\n\
         Content-Type: application/json\r\nX-GitHub-Event: {event}\r\n\
         X-GitHub-Delivery: {:032x}\r\nX-Hub-Signature-256: sha256={signature}\r\n\r\n{body}",
        body.len(),
        fastrand::u128(..),
    ))
}

/// Most of a real payload is such fields.
fn links(count: usize) -> Value {
    let link =
        |n| (format!("link_{n}_url"), json!("https://api.example.com/repos/acme/shop/x{/id}"));
    Value::Object((0..count).map(link).collect::<Map<_, _>>())
}

async fn listen(router: Router) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").await.expect("a port is free");
    let address = listener.local_addr().expect("it has an address");
    tokio::spawn(axum::serve(listener, router).into_future());
    address
}

fn start(data: &Path, github: SocketAddr) -> (Server, SocketAddr) {
    let key = Command::new("openssl").args(["genrsa", "2048"]).output().expect("openssl runs");
    fs::write(data.join("app.pem"), key.stdout).expect("the key is written");
    let binary = env::var_os("BURNISH_TEST_BINARY").unwrap_or(env!("CARGO_BIN_EXE_burnish").into());
    let mut command = Command::new(binary);
    command.args(["serve", "--listen", "127.0.0.1:0", "--no-model", "--sandbox", "none"]);
    command.env_clear().env("BURNISH_DATA_DIR", data).env("BURNISH_WEBHOOK_SECRET", SECRET);
    command.env("BURNISH_APP_ID", "1").env("BURNISH_APP_KEY_FILE", data.join("app.pem"));
    command.env("GITHUB_API_URL", format!("http://{github}"));
    let log = fs::File::create(data.join("log")).expect("the log is made");
    let mut server = Server(command.stdout(Stdio::piped()).stderr(log).spawn().expect("it starts"));
    let output = BufReader::new(server.0.stdout.take().expect("it is piped"));
    let first = output.lines().map_while(Result::ok).next().unwrap_or_default();
    match first.strip_prefix("Listening on http://").and_then(|it| it.parse().ok()) {
        Some(address) => (server, address),
        None => panic!("{}", fs::read_to_string(data.join("log")).unwrap_or_default()),
    }
}

/// The 99th percentile in milliseconds, and how many were answered with 202.
async fn flood(name: &str, address: SocketAddr, requests: &[Bytes]) -> (f64, u32) {
    let (started, mut sent) = (Instant::now(), Vec::new());
    for (number, request) in (0..).zip(requests.iter().cloned()) {
        let planned = started + Duration::from_secs(1) * number / PER_SECOND;
        sleep_until(planned.into()).await;
        sent.push(tokio::spawn(async move {
            let answer = timeout(PATIENCE, exchange(address, &request)).await;
            let is_accepted = matches!(answer, Ok(Ok(it)) if it.starts_with("HTTP/1.1 202"));
            (planned.elapsed().as_secs_f64() * 1000.0, is_accepted)
        }));
    }
    let (mut times, mut accepted) = (Vec::new(), 0);
    for exchange in sent {
        let (time, is_accepted) = exchange.await.expect("the client works");
        times.push(time);
        accepted += u32::from(is_accepted);
    }
    times.sort_by(f64::total_cmp);
    let [p50, p99, max] = [50, 99, 100].map(|rank| times[(times.len() * rank).div_ceil(100) - 1]);
    println!("{name}: p50 {p50:.1} ms, p99 {p99:.1} ms, max {max:.1} ms, {accepted} accepted");
    (p99, accepted)
}

async fn exchange(address: SocketAddr, request: &[u8]) -> io::Result<String> {
    let (mut connection, mut answer) = (TcpStream::connect(address).await?, String::new());
    connection.write_all(request).await?;
    connection.read_to_string(&mut answer).await?;
    Ok(answer)
}

async fn count(data: &Path) -> sqlx::Result<(u32, u32, u32)> {
    let options = SqliteConnectOptions::new().filename(data.join("server/queue.db"));
    let sql = "SELECT (SELECT count(*) FROM deliveries), count(*), count(done_at) FROM Jobs";
    sqlx::query_as(sql).fetch_one(&mut SqliteConnection::connect_with(&options).await?).await
}
