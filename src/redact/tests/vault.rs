use std::sync::Arc;

use super::{assert_hides, edge, key_lines};
use crate::redact::{Known, Vault, added_marker};

#[test]
fn one_value_has_one_number() {
    let mut vault = Vault::default();
    assert_eq!(
        vault.hide("print(fake-pw-1); password = \"fake-pw-1\"; // ann@corp.example"),
        "print(<REDACTED:PASSWORD:1>); password = \"<REDACTED:PASSWORD:1>\"; // <REDACTED:EMAIL:2>"
    );
    assert_eq!(
        vault.hide("was fake-pw-1, not fake-pw-12"),
        "was <REDACTED:PASSWORD:1>, not fake-pw-12"
    );
    assert_eq!(vault.hidden(), ["PASSWORD", "EMAIL"]);
}

#[test]
fn the_repositorys_secrets_are_hidden_without_their_surroundings() {
    let [one, two, _] = key_lines();
    let key = [edge("BEGIN"), one, two.clone(), edge("END")].join("\n");
    let files = [("a.pem", key.as_str()), ("A.java", r#"password = "fa\"ke\u00e9";"#)];
    let known = Known::of(files.into_iter().map(|(path, text)| (path, text.into())));
    let hidden = Vault::new(Arc::new(known)).hide(&format!("7| {two}\nbut was fa\"keé"));
    assert_eq!(hidden, "7| <REDACTED:PRIVATE_KEY:1>\nbut was <REDACTED:PASSWORD:2>");
}

#[test]
fn an_ordinary_word_is_hidden_only_as_a_whole_literal() {
    assert_hides(
        "password=«petclinic»\npackage a.petclinic; f(\"«petclinic»\"); expected: <«petclinic»>",
    );
    assert_hides("password=«admin»\nhasRole(\"admin\")");
}

#[test]
fn text_that_looks_like_a_marker_comes_back_as_it_was() {
    let text = "a = \"<REDACTED:PASSWORD:2>\"; password = \"fake\"; // REDACTED:IP:1";
    let mut vault = Vault::default();
    let hidden = vault.hide(text);
    assert_eq!(vault.hidden(), ["PASSWORD"]);
    assert_eq!(vault.restore(&hidden).unwrap(), text);
}

#[test]
fn a_damaged_or_foreign_marker_is_refused() {
    let mut vault = Vault::default();
    vault.hide("password=fake");
    for marker in [
        "<REDACTED:PASSWORD>",
        "REDACTED:PASSWORD:1",
        "<REDACTED:PASSWORD:1",
        "&lt;REDACTED:PASSWORD:1&gt;",
        "<redacted:password:1>",
        "<REDACTED_PASSWORD_1>",
        "<REDACTED>",
        "<REDACTED:TOKEN:1>",
        "<REDACTED:PASSWORD:2>",
        "<REDACTED:PASSWORD:00000001>",
    ] {
        let code = format!("f(\"{marker}\");");
        assert_eq!(vault.restore(&code), Err(marker.to_owned()));
        assert_eq!(added_marker("f();", &code).as_deref(), Some(marker));
        assert_eq!(added_marker(&code, &format!("g(); {code}")), None);
        assert!(added_marker(&code, &code.repeat(2)).is_some());
    }
    assert_eq!(added_marker("", "String REDACTED = \"[REDACTED]\";"), None);
}
