use super::{assert_tells, class, method};
use crate::finding::Snapshot;
use crate::scan::testing::scanner;

#[test]
fn a_secret_s_name_is_not_enough() {
    assert_tells(
        |it| class("hard-coded-secret", &format!("static final String {it};")),
        &[
            "«DB_PASSWORD» = \"hunter2\"",
            "«apiKey» = \"q8Zr41LmT0vXw93b\"",
            "«password» = \"tiger\"",
        ],
        &[
            "«PASSWORD» = \"\"",
            "«PASSWORD» = \"j_password\"",
            "«PASSWORD» = \"${db.password}\"",
            "«JWT_SECRET» = \"app.jwt.secret\"",
            "«AUTH_TOKEN» = \"X-Auth-Token\"",
            "«CHANGE_PASSWORD» = \"/account/change\"",
            "«INVALID_PASSWORD» = \"E1042\"",
            "«PASSWORD_CHARS» = \"abcdefghijk0123456789\"",
            "«CACHE_KEY» = \"orders2\"",
        ],
    );
}

#[test]
fn a_constant_counts_where_a_password_or_a_key_is_taken() {
    assert_tells(
        |it| method("hard-coded-secret", it),
        &[
            "String p = \"root\"; «java.sql.DriverManager.getConnection(s, s, p)»;",
            "«new Properties().put(\"mail.password\", \"tiger\")»;",
            "«\"letmein\".equals(user.getPassword())»;",
        ],
        &[
            "String p = \"none\"; p = s; «source.setPassword(p)»;",
            "«user.setPassword(\"********\")»;",
            "«KeyStore.getInstance(s).load(null, \"changeit\".toCharArray())»;",
            "String «password» = \"hunter2\"; source.setPassword(password);",
        ],
    );
    assert_tells(
        |it| method("hard-coded-key", it),
        &["«new SecretKeySpec(Base64.getDecoder().decode(\"AAECAw==\"), s)»;"],
        &["«new SecretKeySpec(s.getBytes(), s)»;", "«new SecretKeySpec(new byte[32], s)»;"],
    );
}

#[test]
fn no_finding_shows_the_value() {
    let text = "import javax.crypto.spec.*; class A {
        String password = \"walrus1\";
        void f(String url, String pwd) throws Exception {
            java.sql.DriverManager.getConnection(url, url, \"walrus2\").close();
            new SecretKeySpec(\"walrus3\".getBytes(), url);
            new IvParameterSpec(\"walrus4\".getBytes());
            new java.security.SecureRandom(\"walrus5\".getBytes());
            pwd.equals(\"walrus6\");
        } }";
    let tree: Snapshot = [("A.java".to_owned(), text.as_bytes().to_vec())].into_iter().collect();
    let found = scanner().scan(&tree, &|_| true).unwrap().found;
    let said: Vec<String> = found.iter().map(|it| format!("{:?}", it.finding)).collect();
    assert_eq!(said.len(), 6, "{said:#?}");
    assert!(!said.concat().contains("walrus"), "{said:#?}");
}
