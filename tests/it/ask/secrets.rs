//! Plants secrets of every type, and records all that leaves the process.

use serde_json::json;

use super::{Shop, assert_has, fenced};
use crate::support::mcp::{self, McpServer};
use crate::support::model::{ModelServer, Reply, Request};

const KEY_LINE: &str = "MIIEvFAKEfakeFAKEfake0123456789abcdefghijklmnopqrstuvwxyzABCDEFG";

/// Joined here, so that no scanner takes this file for a leak.
fn planted() -> Vec<String> {
    let made = [["AKIA", "FAKEFAKE12345678"].concat(), ["ghp", "_", &"Fake0".repeat(8)].concat()];
    let plain = [
        KEY_LINE,
        "jdbc-Pw-7731",
        "url-Pw-8842",
        "java-Pw-1107",
        "java-Tok-2218",
        "props-Pw-3329",
        "yaml-Pw-4430",
        "xml-Pw-5541",
        "attr-Pw-6652",
        "ada.fake@corp-mail.net",
        "10.20.30.41",
    ];
    plain.map(str::to_owned).into_iter().chain(made).collect()
}

fn method() -> String {
    let [.., aws, github] = &planted()[..] else { unreachable!() };
    format!(
        r#"String connect() {{
        String url = "jdbc:postgresql://10.20.30.41/shop?user=app&password=jdbc-Pw-7731";
        String feed = "https://app:url-Pw-8842@feeds.example/list"; // ask ada.fake@corp-mail.net
        String accessToken = "java-Tok-2218";
        String[] keys = {{"{aws}", "{github}"}};
        return StringUtils.join(url, feed, accessToken, keys, PASSWORD, "props-Pw-3329");
    }}"#
    )
}

fn shop() -> Shop {
    let fence = |end: &str| format!("-----{end} {} KEY-----", "PRIVATE");
    let class = format!(
        "package shop;\nimport org.apache.commons.lang3.StringUtils;\nclass Db {{\n    \
         static final String PASSWORD = \"java-Pw-1107\";\n\n    {}\n}}\n",
        method()
    );
    Shop::new()
        .with("src/shop/Db.java", &class)
        .with("app.properties", "db.password=props-Pw-3329\n")
        .with("app.yml", "mail:\n  password: yaml-Pw-4430\n")
        .with(
            "beans.xml",
            "<a><password>xml-Pw-5541</password><p name=\"password\" value=\"attr-Pw-6652\"/></a>",
        )
        .with("tls.txt", &[&fence("BEGIN"), KEY_LINE, KEY_LINE, &fence("END")].join("\n"))
        .with("burnish.toml", "[model]\nretrieval = true\nexperience = true")
}

/// The code in hand, as the model was shown it.
fn shown_code(request: &Request) -> String {
    let prompt = request.messages()[1];
    let code =
        prompt.rsplit_once("kind=\"code\"").and_then(|it| it.1.split_once('\n')).expect("code").1;
    code.split_once("\n</data-").expect("its end").0.to_owned()
}

#[track_caller]
fn assert_clean(place: &str, text: &str) {
    for secret in planted() {
        assert!(!text.contains(&secret), "{secret} is in {place}:\n{text}");
    }
}

#[test]
fn no_secret_leaves_the_process_or_stays_on_disk() {
    let (shop, local, cloud) = (shop(), ModelServer::ollama(), ModelServer::openai());
    let docs = McpServer::context7();
    let variables = [
        ("BURNISH_LOG", "trace"),
        ("BURNISH_DOCS_URL", &docs.url),
        ("BURNISH_DOCS_KEY", mcp::KEY),
        ("BURNISH_CLOUD", "last-resort"),
        ("BURNISH_CLOUD_URL", cloud.url()),
        ("BURNISH_CLOUD_MODEL", "gemma4"),
    ];
    let reads = Reply::call(
        "read_source_code",
        json!({ "path": "tls.txt", "start_line": 2, "end_line": 2 }),
    );
    let reads = ["tls.txt", "app.properties", "app.yml", "beans.xml"]
        .into_iter()
        .fold(reads, |reply, path| reply.and_call("read_source_code", json!({ "path": path })));
    local.will(reads.and_call("search_symbols", json!({ "query": "PASSWORD" })));
    // The model repeats all that it was told.
    local.answers(|request| Reply::text(request.prompt()));
    let told = shop
        .ask_with(&local, &variables, &["Is yaml-Pw-4430 used?", "--about=Db#connect"])
        .exits(0);
    for kind in ["PRIVATE_KEY", "PASSWORD", "TOKEN", "API_KEY", "EMAIL", "IP"] {
        assert_has(&told.stdout, &format!("<REDACTED:{kind}:"));
    }
    assert!(!told.stdout.contains(":1>"), "a document has the numbered markers");

    local.answers(|request| Reply::text(fenced(&format!("{} oops", shown_code(request)))));
    cloud.answers(|request| {
        Reply::text(fenced(&shown_code(request).replace("String url", "final String url")))
    });
    let rewritten = shop
        .ask_with(&local, &variables, &["Add final", "--rewrite", "--about=Db#connect"])
        .exits(0);
    let added: Vec<&str> = rewritten.stdout.lines().filter(|line| line.starts_with("+ ")).collect();
    let url_line = method().lines().nth(1).unwrap().replace("String url", "final String url");
    assert_eq!(added, [format!("+{url_line}")]);

    assert!(local.requests().iter().any(|request| request.path == "/api/embed"));
    assert!(!docs.calls().is_empty() && !docs.received().contains("accessToken"));
    let sent = [local.requests(), cloud.requests()].concat();
    assert_clean("a request", &sent.into_iter().map(|request| request.raw).collect::<String>());
    assert_clean("a request for documentation", &docs.received());
    assert_clean("the answer or a log", &[told.stdout, told.stderr, rewritten.stderr].concat());
    assert_has(&shop.stored(), "<REDACTED:");
    assert_clean("the data folder", &shop.stored());
}

#[test]
fn code_with_a_marker_that_cannot_be_restored_is_rejected() {
    let server = ModelServer::ollama();
    server.answers(|request| {
        Reply::text(fenced(&shown_code(request).replace("REDACTED:TOKEN:", "REDACTED:TOKEN:9")))
    });
    let ran = shop().ask(&server, &["Tidy it", "--rewrite", "--about=Db#connect"]).exits(3);
    assert_eq!(ran.stdout, "");
    assert_has(&ran.stderr, "marker of a secret");
}

#[test]
fn block_sends_no_secret_and_off_stores_none() {
    let (shop, server) = (shop(), ModelServer::ollama());
    server.will(Reply::call("read_source_code", json!({ "path": "app.yml" })));
    server.answers(|request| Reply::text(request.prompt()));
    let withheld = shop.ask(&server, &["Why?", "--about=Cart#total", "--redaction=block"]).exits(0);
    assert_has(&withheld.stdout, "it is withheld");
    let blocked = shop.ask(&server, &["Why?", "--about=Db#connect", "--redaction=block"]).exits(3);
    assert_has(&blocked.stderr, "nothing was sent");
    let sent: String = server.requests().into_iter().map(|request| request.raw).collect();
    assert!(!sent.contains("accessToken"));
    assert_clean("a request", &sent);

    let off = shop.ask(&server, &["Why?", "--about=Db#connect", "--redaction=off"]).exits(0);
    assert_has(&server.chats().last().unwrap().prompt(), "java-Tok-2218");
    assert_clean("the answer", &off.stdout);
    assert_clean("the data folder", &shop.stored());
}

#[test]
fn a_tool_does_not_tell_what_a_marker_hides() {
    let shop = Shop::new().with("Db.java", "class Db { String password = \"zebrafish\"; }");
    let server = ModelServer::ollama();
    server.will(Reply::call("search_symbols", json!({ "query": "<REDACTED:PASSWORD:1>" })));
    server.will(Reply::text("No idea."));
    shop.ask(&server, &["Why?", "--about=Db"]).exits(0);
    let prompt = server.chats()[1].prompt();
    assert!(!prompt.contains("zebrafish"), "{prompt}");
    assert_has(&prompt, "Try it without the marker");
}

#[test]
fn a_secret_from_a_file_that_no_model_reads_is_hidden_elsewhere() {
    let shop = Shop::new()
        .with(".env", "DB_PASSWORD=props-Pw-3329\n")
        .with("deploy.sh", "export DB_PASSWORD=yaml-Pw-4430\n")
        .with("Db.java", "class Db { void go() { open(\"props-Pw-3329\", \"yaml-Pw-4430\"); } }");
    let ran = shop.ask(&ModelServer::ollama(), &["Why?", "--about=Db", "--show-prompt"]).exits(0);
    assert_has(&ran.stdout, "open(\"<REDACTED:PASSWORD:1>\", \"<REDACTED:PASSWORD:2>\")");
}

#[test]
fn a_complaint_that_quotes_a_secret_is_redacted_in_json_too() {
    let server = ModelServer::ollama();
    server.will(Reply::status(400, "bad input: accessToken = \"java-Tok-2218\";"));
    let arguments = ["Why?", "--about=Db#connect", "--redaction=off", "--json"];
    let ran = shop().ask(&server, &arguments).exits(3);
    assert_has(&ran.stdout, "bad input");
    assert_clean("the answer or a log", &[ran.stdout, ran.stderr].concat());
}
