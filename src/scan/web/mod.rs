//! Outside text in pages, headers, logs, addresses and other interpreters.

mod addresses;
mod escaper;
mod format;
mod helper;
mod interpreters;
mod ldap;
mod lines;
mod markup;
mod origins;
mod pieces;
mod regex;
mod response;
mod session;
mod settings;
mod sink;
#[cfg(test)]
mod tests;
mod xpath;
mod xss;

use super::rule::{Family, Rule};

pub(super) static FAMILY: Family = Family {
    patterns: &[include_str!("../patterns/injection.yml"), include_str!("../patterns/web.yml")],
    rules: RULES,
};

static RULES: &[Rule] = &[
    xss::RULE,
    lines::LOG,
    lines::HEADER,
    ldap::RULE,
    xpath::RULE,
    addresses::REDIRECT,
    addresses::SSRF,
    addresses::FORWARDING,
    regex::RULE,
    format::RULE,
    interpreters::SCRIPT,
    interpreters::EXPRESSION,
    interpreters::TEMPLATE,
    interpreters::JNDI,
    interpreters::REFLECTION,
    session::RULE,
    settings::CORS,
    settings::CSRF,
    settings::STACK_TRACE,
];
