//! What holds for every protocol.

use std::process::Command;
use std::sync::Barrier;
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::json;

use super::stand_in::{Answer, StandIn, not_found};
use super::{chat, endpoint, fault, open, request, user};
use crate::model::backend::{Fault, Request, connect};
use crate::model::{Api, Endpoint};
use crate::telemetry::interrupt;

const APIS: [Api; 3] = [Api::Ollama, Api::OpenAi, Api::Anthropic];

/// Says "Hi" in all three protocols at once.
fn greeting() -> Answer {
    let all = json!({
        "message": { "content": "Hi" }, "done": true,
        "choices": [{ "message": { "content": "Hi" } }],
        "content": [{ "type": "text", "text": "Hi" }], "stop_reason": "end_turn",
    });
    Answer::new(200, format!("{all:#}"))
}

#[test]
fn a_server_with_only_a_chat_route_and_no_streams_or_counts_will_do() {
    for api in APIS {
        let server = StandIn::new(|asked| match asked.body.get("messages") {
            Some(_) => greeting(),
            None => not_found(),
        });
        let backend = open(&endpoint(api, &server.url()));
        assert_eq!(backend.survey().unwrap().models, None);
        assert_eq!(backend.describe("m").unwrap().context_tokens, None);
        assert!(backend.loaded().unwrap().is_empty());
        let reply = chat(&*backend, &request("m", &user("Hello"))).unwrap();
        assert_eq!((reply.text.as_str(), reply.usage), ("Hi", None));
    }
}

#[test]
fn a_web_site_is_no_model_server() {
    let server = StandIn::new(|_| Answer::new(200, "<!doctype html><p>Welcome"));
    for api in APIS {
        assert!(matches!(open(&endpoint(api, &server.url())).survey(), Err(Fault::Unreachable(_))));
        assert!(matches!(fault(api, not_found()), Fault::Unreachable(_)));
    }
}

#[test]
fn nonsense_is_never_a_result() {
    let deep = format!("{{\"a\":{}", "[".repeat(100_000));
    let bodies =
        ["", "Hello", "{}", "[]", "data: 7\n\n", "data: [DONE]\n\n", "{\"message\":{", &deep];
    for (api, body) in APIS.into_iter().flat_map(|api| bodies.map(|body| (api, body))) {
        assert!(matches!(fault(api, Answer::new(200, body)), Fault::Broken(_)), "{body:.20}");
    }
}

#[test]
fn an_endless_line_is_given_up() {
    let ended = fault(Api::Ollama, Answer::new(200, "x".repeat(33 << 20)).then_silence());
    assert!(matches!(ended, Fault::Broken(why) if why.contains("larger")));
}

#[test]
fn a_silent_server_is_left_at_the_deadline() {
    let server = StandIn::always(Answer::new(200, "").then_silence());
    let (deadline, hello) = (Instant::now() + Duration::from_millis(200), user("Hello"));
    let backend = open(&endpoint(Api::OpenAi, &server.url()));
    let ended = chat(&*backend, &Request { deadline, ..request("m", &hello) });
    assert_eq!(ended.unwrap_err(), Fault::TimedOut);
}

#[test]
fn a_redirect_is_not_followed() {
    let elsewhere = StandIn::always(greeting());
    let redirect = Answer::new(307, "").with_header(&format!("location: {}", elsewhere.url()));
    assert!(matches!(fault(Api::OpenAi, redirect), Fault::Unreachable(why) if why.contains("307")));
    assert!(elsewhere.asked().is_empty());
}

#[test]
fn the_key_is_sent_but_never_printed() {
    let server = StandIn::new(|asked| {
        let message = format!("Wrong:\n\u{1b}[2J{}.", asked.headers["authorization"]);
        Answer::new(401, json!({ "error": { "message": message } }))
    });
    let keyed =
        |key: &str| Endpoint { key: Some(key.into()), ..endpoint(Api::OpenAi, &server.url()) };
    let denied = open(&keyed("fake-key\n")).survey().unwrap_err();
    assert_eq!(denied, Fault::Denied("HTTP 401: Wrong: \u{fffd}[2JBearer ***".into()));
    assert!(
        matches!(connect(&keyed("fake\nkey"), None), Err(Fault::Denied(why)) if !why.contains("fake"))
    );
}

#[test]
fn calls_from_several_threads_are_under_way_together() {
    let all_have_come = Barrier::new(4);
    let server = StandIn::new(move |_| {
        all_have_come.wait();
        greeting()
    });
    let backend = open(&endpoint(Api::Ollama, &server.url()));
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                assert_eq!(chat(&*backend, &request("m", &user("Hello"))).unwrap().text, "Hi")
            });
        }
    });
}

#[test]
fn the_routes_are_found_under_any_form_of_address() {
    for (api, given, route) in [
        (Api::Ollama, "/v1/", "/api/chat"),
        (Api::Ollama, "/gpu/api", "/gpu/api/chat"),
        (Api::OpenAi, "", "/v1/chat/completions"),
        (Api::OpenAi, "", "/chat/completions"),
        (Api::OpenAi, "/llm/", "/llm/v1/chat/completions"),
        (Api::OpenAi, "/llm", "/llm/chat/completions"),
        (Api::OpenAi, "/compatible-mode/v1", "/compatible-mode/v1/chat/completions"),
        (Api::OpenAi, "/v4/chat/completions?at=1", "/v4/chat/completions?at=1"),
        (Api::Anthropic, "/v1", "/v1/messages"),
        (Api::Anthropic, "/anthropic", "/anthropic/v1/messages"),
    ] {
        let server =
            StandIn::new(move |asked| if asked.path == route { greeting() } else { not_found() });
        let backend = open(&endpoint(api, &(server.url() + given)));
        assert!(chat(&*backend, &request("m", &user("Hello"))).is_ok(), "{given} to {route}");
    }
}

#[test]
fn extra_fields_merge_deeply_but_leave_the_conversation_and_its_guards() {
    let server = StandIn::always(greeting());
    let extra = json!({
        "options": { "num_thread": 1, "seed": null }, "keep_alive": "1h",
        "messages": [], "model": "other", "truncate": true, "shift": null,
    });
    let extra_body = extra.as_object().unwrap().clone();
    let backend = open(&Endpoint { extra_body, ..endpoint(Api::Ollama, &server.url()) });
    chat(&*backend, &request("m", &user("Hello"))).unwrap();
    let expected = json!({
        "model": "m", "stream": true, "think": false, "truncate": false, "shift": false,
        "messages": [
            { "role": "system", "content": "Answer briefly." },
            { "role": "user", "content": "Hello" },
        ],
        "options": { "num_ctx": 256, "num_predict": 100, "temperature": 0.0, "num_thread": 1 },
        "keep_alive": "1h",
    });
    assert_eq!(server.last_body(), expected);
}

/// Signals and variables belong to a whole process, so the calling test runs again in a new one.
fn in_own_process(variables: &[(&str, String)], test: impl FnOnce()) {
    const MARK: &str = "BURNISH_TEST_IS_ALONE";
    if env::var_os(MARK).is_some() {
        return test();
    }
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap()]).env(MARK, "1");
    let output = command.envs(variables.iter().cloned()).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
}

#[test]
fn a_local_server_is_never_reached_through_a_proxy() {
    let proxy = StandIn::always(greeting());
    let variables = [
        ("HTTP_PROXY", proxy.url()),
        ("ALL_PROXY", proxy.url()),
        ("NO_PROXY", String::new()),
        ("no_proxy", String::new()),
    ];
    in_own_process(&variables, || {
        let server = StandIn::always(greeting());
        for url in [server.url(), server.url().replace("127.0.0.1", "localhost")] {
            chat(&*open(&endpoint(Api::Ollama, &url)), &request("m", &user("Hello"))).unwrap();
        }
        assert_eq!(server.asked().len(), 2);
    });
    assert!(proxy.asked().is_empty());
}

#[test]
fn ctrl_c_ends_the_wait_for_an_answer() {
    in_own_process(&[], || {
        interrupt::listen().unwrap();
        let begun = Answer::lines(&[json!({ "message": { "content": "int" } })]);
        let server = StandIn::always(begun.then_silence());
        let mut press =
            |_: &str| signal_hook::low_level::raise(signal_hook::consts::SIGINT).unwrap();
        let backend = open(&endpoint(Api::Ollama, &server.url()));
        let ended = backend.chat(&request("m", &user("Hello")), &mut press);
        assert_eq!(ended.unwrap_err(), Fault::Interrupted);
    });
}
