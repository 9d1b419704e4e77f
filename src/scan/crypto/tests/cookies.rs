use super::{assert_has, assert_tells};
use crate::scan::testing::Case;

const COOKIE: &str = "package jakarta.servlet.http; public class Cookie {
    public Cookie(String name, String value) {}
    public void setSecure(boolean on) {}
    public void setHttpOnly(boolean on) {} }";
const RESPONSE: &str =
    "import jakarta.servlet.http.Cookie; interface Response { void addCookie(Cookie cookie); }";

fn without_api(rule: &'static str, body: &str) -> Case {
    let start = "import jakarta.servlet.http.Cookie;\nclass A {\n  void f(Response r, String s) {";
    Case::new(rule, &format!("{start}\n    {body}\n  }}\n}}\n")).beside(RESPONSE)
}

fn sent(rule: &'static str, body: &str) -> Case {
    without_api(rule, body).beside(COOKIE)
}

#[test]
fn a_cookie_is_insecure_if_it_is_sent_and_nothing_can_set_its_flag() {
    assert_tells(
        |it| without_api("insecure-cookie", it),
        &[
            "Cookie c = «new Cookie(s, s)»; r.addCookie(c);",
            "Cookie c = new Cookie(s, s); «c.setSecure(false)»; r.addCookie(c);",
            "Cookie c = «new Cookie(s, s)»; if (s == null) { c.setMaxAge(0); } r.addCookie(c);",
            "«ResponseCookie.from(s, s)».secure(false).build();",
            "Cookie c = new Cookie(s, s); c.setSecure(true); c = «new Cookie(s, s)»; r.addCookie(c);",
            "Cookie c = «new Cookie(s, s)»; r.addCookie(c); c = new Cookie(s, s); c.setSecure(true);",
            "Cookie c = new Cookie(s, s); c.setSecure(true); c = new Cookie(s, s); «c.setSecure(false)»;",
        ],
        &[
            "Cookie c = «new Cookie(s, s)»; c.setSecure(false); r.addCookie(c);",
            "Cookie c = «new Cookie(s, s)»; c.setSecure(request.isSecure()); r.addCookie(c);",
            "Cookie c = «new Cookie(s, s)»; harden(c); r.addCookie(c);",
            "Cookie c = «new Cookie(s, s)»; c.setMaxAge(0); r.addCookie(c);",
            "r.addCookie(«new Cookie(s, null)»);",
            "«ResponseCookie.from(s, s)».maxAge(Duration.ZERO).build();",
            "«request.setSecure(false)»;",
            "Cookie c; if (s == null) { c = «new Cookie(s, s)»; } else { c = f(); } c.setSecure(true); r.addCookie(c);",
            "Cookie c = new Cookie(s, s); if (s == null) { «c.setSecure(false)»; } else { c.setSecure(true); }",
        ],
    );
}

#[test]
fn both_flags_can_be_set_in_either_order() {
    let rules = ["insecure-cookie", "cookie-without-httponly"];
    for [first, second] in [rules, [rules[1], rules[0]]] {
        let made = "new Cookie(\"sid\", s)";
        let once = sent(first, &format!("r.addCookie(«{made}»); // why")).fixed();
        let marked = once.replace(made, &format!("«{made}»"));
        let twice = Case::new(second, &marked).beside(COOKIE).beside(RESPONSE).fixed();
        assert_has(&twice, &format!("    Cookie cookie = {made};\n"));
        assert_has(&twice, "\n    cookie.setSecure(true);\n");
        assert_has(&twice, "\n    cookie.setHttpOnly(true);\n");
        assert_has(&twice, "\n    r.addCookie(cookie); // why\n");
    }
}

#[test]
fn a_cleared_flag_is_set() {
    let case = sent("insecure-cookie", "Cookie c = new Cookie(s, s); «c.setSecure(false)»;");
    assert_has(&case.fixed(), "c.setSecure(true);");
    let twice = "Cookie c = new Cookie(s, s); c.setSecure(false); «c.setSecure(false)»;";
    assert!(!sent("insecure-cookie", twice).fixed().contains("false"));
    let at_times = "Cookie c = new Cookie(s, s); if (s == null) { «c.setSecure(false)»; }";
    assert!(sent("insecure-cookie", at_times).declined().could_harm);
}

#[test]
fn a_builder_gets_one_more_call() {
    let builder = "class ResponseCookie {
        static ResponseCookie from(String name, String value) { return null; }
        ResponseCookie secure(boolean on) { return this; }
        ResponseCookie build() { return this; } }";
    let case = sent("insecure-cookie", "«ResponseCookie.from(s, s)»\n        .build();");
    assert_has(&case.beside(builder).fixed(), "s)\n        .secure(true)\n        .build();");
}

#[test]
fn only_a_credential_is_hidden_from_scripts() {
    let body = |name: &str| format!("r.addCookie(«new Cookie(\"{name}\", s)»);");
    let named = |name: &str| sent("cookie-without-httponly", &body(name));
    assert_tells(named, &["JSESSIONID", "basket"], &["XSRF-TOKEN", "theme"]);
    assert!(named("basket").declined().could_harm);
    let old = without_api("cookie-without-httponly", &body("auth"));
    assert_has(&old.beside(&COOKIE.replace("setHttpOnly", "setOther")).declined().reason, "3.0");
}
