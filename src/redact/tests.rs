use super::Vault;

#[test]
fn one_value_has_one_number() {
    let text = "password = \"fake-pw-1\"; print(\"fake-pw-1\"); mail(\"ann@corp.example\");";
    let mut vault = Vault::default();
    let hidden = vault.hide(text);
    assert_eq!(
        hidden,
        "password = \"<REDACTED:PASSWORD:1>\"; print(\"<REDACTED:PASSWORD:1>\"); mail(\"<REDACTED:EMAIL:2>\");"
    );
    assert_eq!(vault.hidden(), ["PASSWORD", "EMAIL"]);
    assert_eq!(vault.restore(&hidden).unwrap(), text);
}
