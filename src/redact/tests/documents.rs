use crate::redact::{DocumentStream, Vault, alike, for_document, for_log, remember};

#[test]
fn a_secret_reads_the_same_in_every_document() {
    let mut vault = Vault::default();
    let hidden = vault.hide("password=fake-pw-1");
    let document = for_document("password=fake-pw-1");
    assert_eq!(vault.to_document(&hidden), document);
    assert_eq!(document.len(), "password=<REDACTED:PASSWORD:01234567>".len());
    assert_ne!(for_document("password=fake-pw-2"), document);
}

#[test]
fn a_remembered_secret_is_hidden_where_it_stands_bare() {
    remember("db.password=fake-remembered-1");
    assert!(for_document("but was fake-remembered-1").starts_with("but was <REDACTED:PASSWORD:"));
}

#[test]
fn a_log_names_the_server_but_not_its_password() {
    let line = for_log("http://10.0.0.5:11434 is down, as is mysql://ann:fake@10.9.8.7/db");
    assert!(line.starts_with("http://10.0.0.5:11434 is down"));
    assert!(!line.contains("fake") && !line.contains("10.9.8.7"));
    assert!(!for_document("http://10.0.0.5").contains("10.0.0.5"));
}

#[test]
fn documents_of_two_runs_are_alike() {
    let body = |hmac: &str| format!("was &lt;REDACTED:API\\_KEY:{hmac}&gt; in 0123abcd");
    assert!(alike(&body("00000000"), &body("ffffffff")));
    assert!(!alike(&body("00000000"), &body("00000000").replace("abcd", "abce")));
}

#[test]
fn a_stream_holds_back_only_an_unfinished_marker() {
    let mut vault = Vault::default();
    vault.hide("password=fake");
    let mut stream = DocumentStream::new(&vault);
    assert_eq!(stream.push("a <b> List<R"), "a <b> List");
    assert_eq!(stream.push("> <REDACTED:PASS"), "<R> ");
    assert_eq!(stream.push("WORD:1> <"), vault.to_document("<REDACTED:PASSWORD:1> "));
    assert_eq!(stream.finish(), "<");
}
