//! Cookies without the `Secure` or the `HttpOnly` flag.
//!
//! A finding is on the code that makes the cookie, or on the setter that clears its flag. Neither
//! fix rewrites the other's, so both can be applied.

mod flag;
mod made;

use super::names::{has_word, words};
use super::values;
use crate::finding::Severity;
use crate::java::File;
use crate::java::syntax::{Kind, Node};
use crate::scan::rule::{Declined, Repair, Rule, Ruling, Spot};
use flag::{Flag, HTTP_ONLY, SECURE};
use made::Cookie;

pub(super) const INSECURE_COOKIE: Rule = Rule {
    name: "insecure-cookie",
    cwe: 614,
    severity: Severity::Medium,
    title: "Send a cookie over HTTPS only",
    evidence: "leaves a cookie without the `Secure` flag",
    why: "A browser sends such a cookie over plain HTTP too, where anyone on the network can read \
          it.",
    danger: None,
    triage: Some(|file, spot| lacking(file, spot.at, &SECURE).map(|_| spot.at).into()),
    fix: Some(set_secure),
    keeps_results: false,
};

pub(super) const COOKIE_WITHOUT_HTTPONLY: Rule = Rule {
    name: "cookie-without-httponly",
    cwe: 1004,
    severity: Severity::Low,
    title: "Hide a cookie from scripts",
    evidence: "leaves a cookie without the `HttpOnly` flag",
    why: "Any script on the page can read such a cookie, so one cross-site scripting flaw is \
          enough to steal it.",
    triage: Some(open_to_scripts),
    fix: Some(set_http_only),
    ..INSECURE_COOKIE
};

const CREDENTIALS: &str = "session sessionid jsessionid sid token auth authorization jwt remember \
    rememberme login sso ticket credential credentials secret password";
const PREFERENCES: &str = "theme lang language locale timezone tz consent currency layout view \
    sort banner preference preferences prefs";
const FOR_SCRIPTS: Declined = Declined::harmful(
    "The cookie doesn't look like a credential, so a script may need to read it. If none does, \
     set `HttpOnly`.",
);
const OLD_SERVLETS: Declined = Declined::harmful(
    "`setHttpOnly` came with Servlet 3.0, and this project has an older API. Upgrade it, or have \
     the container set the flag.",
);

/// The cookie that `matched` makes or configures, if it is sent without the flag.
fn lacking<'a>(file: &File<'a>, matched: Node<'a>, flag: &Flag) -> Option<Cookie<'a>> {
    let cookie = Cookie::at(file, matched)?;
    let settings: Vec<Node<'a>> = cookie.calls(&[flag.setter, flag.builder]).collect();
    let lacks = if settings.is_empty() {
        cookie.is_sent_as_made(file)
    } else {
        // A setter has a match of its own.
        (settings.contains(&matched) || cookie.is_built())
            && settings.iter().all(|it| flag::cleared_by(*it).is_some())
    };
    (lacks && !cookie.only_deletes(file)).then_some(cookie)
}

fn open_to_scripts<'a>(file: &File<'a>, spot: Spot<'a>) -> Ruling<'a> {
    let Some(cookie) = lacking(file, spot.at, &HTTP_ONLY) else { return Ruling::Unrelated };
    let names = names(file, &cookie);
    let is_csrf = |word: &String| word.contains("csrf") || word.contains("xsrf");
    let reason = if words(&names).iter().any(is_csrf) {
        "A CSRF token is there for the page's scripts to read."
    } else if has_word(&names, CREDENTIALS) {
        return Ruling::Flaw(spot);
    } else if has_word(&names, PREFERENCES) {
        "It holds a preference, which is no secret."
    } else if spot.at.name() == Some(HTTP_ONLY.setter) {
        "It is opened to scripts on purpose, and doesn't look like a credential."
    } else {
        return Ruling::Flaw(spot);
    };
    Ruling::Harmless(reason.to_owned())
}

/// What the code calls the cookie, its name and its value.
fn names<'a>(file: &File<'a>, cookie: &Cookie<'a>) -> String {
    let parts = cookie.made.into_iter().flat_map(Node::arguments);
    let mut all: Vec<String> = parts.filter_map(values::last_name).map(str::to_owned).collect();
    let name = cookie.made.and_then(|it| values::argument(it, 0));
    let texts = name.into_iter().flat_map(|it| values::source(file, it).descendants());
    all.extend(texts.filter(|it| !it.is(Kind::Token)).filter_map(|it| values::text(file, it)));
    all.extend(cookie.label.map(str::to_owned));
    all.join(" ")
}

fn set_secure<'a>(file: &File<'a>, spot: Spot<'a>) -> Result<Repair, Declined> {
    let caution = "Browsers no longer send this cookie over plain HTTP. Check that every \
                   environment, test servers included, is reached by HTTPS.";
    Ok(Repair { cautions: vec![caution.to_owned()], ..SECURE.set(file, spot.at)?.into() })
}

fn set_http_only<'a>(file: &File<'a>, spot: Spot<'a>) -> Result<Repair, Declined> {
    let cookie = Cookie::at(file, spot.at).filter(|it| has_word(&names(file, it), CREDENTIALS));
    let made = cookie.ok_or(FOR_SCRIPTS)?.made.filter(|it| it.is(Kind::ObjectCreationExpression));
    // Where the class is unknown, the build tells.
    let class = made.and_then(|it| file.class(file.type_of(it)?.class_name()?));
    if class.is_some_and(|it| it.methods_named(HTTP_ONLY.setter).is_empty()) {
        return Err(OLD_SERVLETS);
    }
    let caution = "Scripts can no longer read this cookie. Check that none of yours does.";
    Ok(Repair { cautions: vec![caution.to_owned()], ..HTTP_ONLY.set(file, spot.at)?.into() })
}
