//! Leaks, missing checks, swallowed failures and races.

mod blocks;
mod failure;
mod guards;
mod hash;
mod ignored_result;
mod null;
mod optional;
mod reading;
mod resource;
#[cfg(test)]
mod tests;
mod threads;

use super::rule::{Family, Rule};
use crate::finding::Severity;

pub(super) static FAMILY: Family = Family {
    patterns: &[
        include_str!("../patterns/stream.yml"),
        include_str!("../patterns/correctness.yml"),
    ],
    rules: RULES,
};

/// What the rules have in common.
const BUG: Rule = Rule {
    name: "",
    cwe: 0,
    severity: Severity::Bug,
    title: "",
    evidence: "",
    why: "",
    danger: None,
    triage: None,
    fix: None,
    keeps_results: true,
};

static RULES: &[Rule] = &[
    Rule {
        name: "unclosed-stream",
        cwe: 772,
        title: "Close a stream on every path",
        evidence: "opens a stream that is not closed on every path",
        why: "A stream that stays open after a return or an exception holds a file descriptor \
              until the garbage collector finds it, and may never write its buffer. \
              Try-with-resources closes it however the code ends.",
        triage: Some(resource::triage),
        fix: Some(resource::fix),
        ..BUG
    },
    Rule {
        name: "unclosed-jdbc",
        cwe: 772,
        title: "Close a JDBC resource on every path",
        evidence: "gives a JDBC resource here that is not closed on every path",
        why: "Connections, statements and result sets that stay open use up the pool and the \
              database's cursors, until every query fails. Try-with-resources closes them \
              however the code ends.",
        triage: Some(resource::jdbc::triage),
        fix: Some(resource::jdbc::fix),
        ..BUG
    },
    Rule {
        name: "unclosed-resource",
        cwe: 772,
        title: "Close a socket, channel or archive on every path",
        evidence: "opens a resource that is not closed on every path",
        why: "It holds a file descriptor, and perhaps a port or a lock on a file, after a return \
              or an exception. Try-with-resources closes it however the code ends.",
        triage: Some(resource::triage),
        fix: Some(resource::fix),
        ..BUG
    },
    Rule {
        name: "unchecked-optional",
        cwe: 252,
        title: "Say what is missing when an Optional is empty",
        evidence: "takes a value that nothing has shown to be there",
        why: "On an empty `Optional`, `get()` fails with \"No value present\", which tells \
              nobody what was missing.",
        triage: Some(optional::triage),
        fix: Some(optional::fix),
        keeps_results: false,
        ..BUG
    },
    Rule {
        name: "nullable-equals",
        cwe: 476,
        title: "Compare a value that may be null safely",
        evidence: "throws if the value is missing",
        why: "The value comes from a method that gives `null` when there is none. With the \
              constant first, the comparison is then false instead of throwing a \
              `NullPointerException`.",
        triage: Some(null::equals::triage),
        fix: Some(null::equals::fix),
        keeps_results: false,
        ..BUG
    },
    Rule {
        name: "missing-null-check",
        cwe: 476,
        title: "Reject null in the constructor",
        evidence: "stores a parameter that must not be `null`, without a check",
        why: "A `null` fails later, in whichever method first uses the field, far from the \
              caller that passed it. Other parameters here are checked at once.",
        triage: Some(null::constructor::triage),
        fix: Some(null::constructor::fix),
        keeps_results: false,
        ..BUG
    },
    Rule {
        name: "swallowed-interrupt",
        cwe: 391,
        title: "Keep a thread's interrupt",
        evidence: "is caught, and the interrupt is lost",
        why: "Throwing `InterruptedException` clears the thread's interrupt flag. Unless it is \
              restored or the exception is passed on, cancelling the task or shutting down its \
              executor has no effect.",
        triage: Some(failure::interrupt::triage),
        fix: Some(failure::restoring::fix),
        ..BUG
    },
    Rule {
        name: "swallowed-exception",
        cwe: 390,
        title: "Leave a trace of a failure",
        evidence: "is caught and dropped without a word",
        why: "The code goes on as if the work had been done, and nothing shows that it failed or \
              why.",
        triage: Some(failure::empty_catch::triage),
        fix: Some(failure::empty_catch::fix),
        keeps_results: false,
        ..BUG
    },
    Rule {
        name: "return-in-finally",
        cwe: 584,
        title: "Don't return from finally",
        evidence: "in a `finally` block discards any exception",
        why: "A `return` in `finally` replaces whatever the `try` threw or returned, so a \
              failure looks like success.",
        triage: Some(failure::finally::triage),
        ..BUG
    },
    Rule {
        name: "ignored-result",
        cwe: 252,
        title: "Use the result of a call on an immutable value",
        evidence: "makes a new value and drops it",
        why: "Strings, big numbers, dates and paths never change. Their methods return a new \
              value, so the call has no effect.",
        triage: Some(ignored_result::triage),
        fix: Some(ignored_result::fix),
        keeps_results: false,
        ..BUG
    },
    Rule {
        name: "lock-not-released",
        cwe: 667,
        title: "Release a lock on every path",
        evidence: "takes a lock that an exception or an early return leaves held",
        why: "Every other thread that needs the lock then waits for ever. A `finally` block \
              releases it however the code ends.",
        triage: Some(threads::lock::triage),
        fix: Some(threads::lock::fix),
        ..BUG
    },
    Rule {
        name: "shared-date-format",
        cwe: 362,
        title: "Give each thread its own date format",
        evidence: "is shared by all threads and used without a lock",
        why: "A `SimpleDateFormat` keeps its work in fields. Two threads that use it at once get \
              wrong dates or exceptions.",
        triage: Some(threads::date_format::triage),
        fix: Some(threads::date_format::fix),
        ..BUG
    },
    Rule {
        name: "double-checked-locking",
        cwe: 609,
        title: "Make a double-checked field volatile",
        evidence: "is set under a lock, read without it, and not `volatile`",
        why: "A thread that skips the lock can see the reference before the object is fully \
              made. `volatile` rules that out.",
        triage: Some(threads::double_check::triage),
        fix: Some(threads::double_check::fix),
        ..BUG
    },
    Rule {
        name: "thread-run",
        cwe: 572,
        title: "Start the thread",
        evidence: "does the work in the caller's thread, and starts none",
        why: "`run()` is an ordinary call. Only `start()` makes the new thread do the work.",
        triage: Some(threads::run::triage),
        fix: Some(threads::run::fix),
        keeps_results: false,
        ..BUG
    },
    Rule {
        name: "equals-without-hash-code",
        cwe: 581,
        title: "Override hashCode with equals",
        evidence: "is overridden, and `hashCode` is not",
        why: "Equal objects get different hash codes, so a `HashMap` or `HashSet` fails to find \
              them and keeps duplicates.",
        triage: Some(hash::missing),
        ..BUG
    },
    Rule {
        name: "absolute-of-hash",
        cwe: 682,
        title: "Take the remainder before the absolute value",
        evidence: "can be negative",
        why: "`Math.abs` of the smallest integer is still negative, so about one value in four \
              billion gives an index out of range. Taking the remainder first changes no other \
              result.",
        triage: Some(hash::absolute),
        fix: Some(hash::fix_absolute),
        ..BUG
    },
];
