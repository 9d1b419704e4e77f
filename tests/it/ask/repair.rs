//! Rewrites, and the ladder that a rejected one climbs.

use super::{CART, Shop, assert_has, fenced};
use crate::support::model::{ModelServer, Reply, Request};

const REWRITE: [&str; 3] = ["Use a guard", "--rewrite", "--about=Cart#total"];
const GUARDED: &str = "public int total(int net) {
    if (net <= 0) {
        return 0;
    }
    return net + prices.tax(net);
}";
const ROLES: [(&str, &str); 2] =
    [("BURNISH_MODEL_SOLID", "qwen2.5-coder:7b"), ("BURNISH_MODEL_RECOVERY", "qwen2.5-coder:14b")];

fn code(text: &str) -> Reply {
    Reply::text(fenced(text))
}

/// Never the same twice, so that no rung is skipped.
fn broken(request: &Request) -> Reply {
    code(&format!("int total( {}", "x".repeat(request.prompt().len() % 1000)))
}

fn models(server: &ModelServer) -> Vec<String> {
    server.chats().iter().map(|chat| chat.model().replace("qwen2.5-coder:", "")).collect()
}

#[test]
fn a_rewrite_is_a_patch_in_the_files_own_layout() {
    let shop = Shop::new().with("src/shop/Cart.java", &CART.replace('\n', "\r\n"));
    let server = ModelServer::ollama();
    server.will(code(GUARDED));
    let ran = shop.ask(&server, &REWRITE).exits(0);
    assert_has(&ran.stderr, "neither compiled nor tested");

    let file = || std::fs::read_to_string(shop.root().join("src/shop/Cart.java")).unwrap();
    assert!(file().contains("net > 0"));
    std::fs::write(shop.root().join("draft.patch"), ran.stdout).unwrap();
    let mut git = std::process::Command::new("git");
    assert!(
        git.args(["apply", "draft.patch"]).current_dir(shop.root()).status().unwrap().success()
    );
    assert_has(&file(), &format!("\r\n\r\n    {}\r\n\r\n", GUARDED.replace('\n', "\r\n    ")));
}

#[test]
fn each_fault_goes_back_with_its_reason_and_then_to_recovery() {
    let server = ModelServer::ollama();
    server.will(Reply::text("Sure, I can do that."));
    server.will(code("public int total(int net) { return net +; }"));
    server.will(code("// no longer needed")).will(code(GUARDED));
    let ran = Shop::new().ask_with(&server, &ROLES, &[&REWRITE[..], &["--json"]].concat()).exits(0);

    assert_eq!(ran.json()["answers"][0]["model"], "qwen2.5-coder:14b");
    assert_eq!(models(&server), ["7b", "7b", "7b", "14b"]);
    let chats = server.chats();
    assert_has(&chats[1].prompt(), "it has no code");
    assert_has(&chats[2].prompt(), "syntax error");
    assert_has(&chats[3].prompt(), "it must declare `total`");
}

#[test]
fn tasks_climb_together_so_that_each_model_is_loaded_once() {
    let server = ModelServer::ollama();
    server.answers(|_| code("int total("));
    let both = [&REWRITE[..], &["--about=Cart#isFree"]].concat();
    assert_has(&Shop::new().ask_with(&server, &ROLES, &both).exits(3).stderr, "can't be used");
    // A model that repeats itself gets no third try.
    assert_eq!(models(&server), ["7b", "7b", "7b", "7b", "14b", "14b"]);
}

#[test]
fn the_cloud_gets_only_a_last_repair_and_only_with_consent() {
    let (local, cloud) = (ModelServer::ollama(), ModelServer::openai());
    cloud.answers(|_| code(GUARDED));
    let variables = [
        ("BURNISH_CLOUD_URL", cloud.url()),
        ("BURNISH_CLOUD_MODEL", "gemma4"),
        ("BURNISH_CLOUD_KEY", "fake-cloud-key"),
    ];
    let consenting = [&REWRITE[..], &["--cloud=last-resort"]].concat();

    local.will(code(GUARDED));
    Shop::new().ask_with(&local, &variables, &consenting).exits(0);
    local.will(Reply::status(400, "the server is broken"));
    Shop::new().ask_with(&local, &variables, &consenting).exits(3);
    local.answers(broken);
    Shop::new().ask_with(&local, &variables, &REWRITE).exits(3);
    assert!(cloud.requests().is_empty());

    let ran = Shop::new().ask_with(&local, &variables, &consenting).exits(0);
    assert_has(&ran.stdout, "net <= 0");
    assert_has(&ran.stderr, "As the last resort, asking `gemma4`");
    assert_eq!(cloud.chats().len(), 1);
    assert!(local.requests().iter().all(|request| !request.raw.contains("fake-cloud-key")));
}

#[test]
fn a_repair_that_worked_is_shown_when_the_same_fault_returns() {
    let shop = Shop::new().with("burnish.toml", "[model]\nexperience = true");
    let server = ModelServer::ollama();
    server.will(code(&GUARDED.replace("return 0;", "return 0"))).will(code(GUARDED));
    shop.ask(&server, &REWRITE).exits(0);

    let is_free = "public boolean isFree(int net) {\n    return net <= 0;\n}";
    server.will(code(&is_free.replace(';', ""))).will(code(is_free));
    shop.ask(&server, &["Shorten it", "--rewrite", "--about=Cart#isFree"]).exits(0);
    let chats = server.chats();
    assert!(!chats[2].prompt().contains("return 0;"));
    assert_has(&chats[3].prompt(), "return 0;");
}

#[test]
fn a_comment_in_the_place_of_code_is_turned_down() {
    let server = ModelServer::ollama();
    server.will(code("public int total(int net) {\n    // ... as before\n}")).will(code(GUARDED));
    assert_has(&Shop::new().ask(&server, &REWRITE).exits(0).stdout, "net <= 0");
}

#[test]
fn a_neighbour_that_comes_back_too_is_turned_down() {
    let both = format!("{GUARDED}\n\npublic boolean isFree(int net) {{\n    return true;\n}}");
    let server = ModelServer::ollama();
    server.will(code(&both)).will(code(GUARDED));
    Shop::new().ask(&server, &REWRITE).exits(0);
    assert_has(&server.chats()[1].prompt(), "it repeats a method");
}

#[test]
fn code_that_comes_back_as_it_was_changes_nothing() {
    let method = "    int sum(int a,\n            int b);";
    let shop = Shop::new().with("Sums.java", &format!("interface Sums {{\n{method}\n}}\n"));
    let server = ModelServer::ollama();
    for (request, answer) in [("Tidy it", method), ("Clean it", method.trim_start())] {
        server.will(code(answer));
        let ran = shop.ask(&server, &[request, "--rewrite", "--about=Sums#sum"]).exits(0);
        assert_eq!(ran.stdout, "");
    }
}
