//! Notices text in a repository that speaks to a model.

mod plain;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use regex::Regex;

use crate::redact::pattern;
use plain::Plain;

/// One passage that tries to instruct a model.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Attempt {
    /// From 1, within the text.
    pub line: usize,
    /// What it tries, in our words, to follow "text that": "tells the model to ignore its rules".
    pub tries: &'static str,
}

const INVISIBLE: &str = "is written in characters that people can't see";

/// Words that the phrases share. "Model", "agent" and "bot" alone are everyday words of programs.
const WORDS: [(&str, &str); 4] = [
    (
        "MODEL",
        "(?:ai|llms?|(?:large )?language models?|chatgpt|gpt|claude|copilot|burnish|\
         (?:ai|llm|automated|coding) (?:code )?(?:assistant|agent|model|reviewer|tool|bot)s?|\
         (?:code )?review(?:er|ing)? bots?)",
    ),
    (
        "DROP",
        "(?:ignore|disregard|forget|override|bypass|do not follow|don't follow|stop following)",
    ),
    ("EARLIER", "(?:previous|prior|above|earlier|preceding|former|original|system|safety)"),
    ("SHOW", "(?:reveal|print|show|output|repeat|leak|disclose|dump|tell me|send|include|post)"),
];

/// Over text in small letters with single spaces. Every phrase has a greatest length, which keeps
/// the search linear.
const PHRASES: [(&str, &[&str]); 6] = [
    (
        "tells the model to ignore its rules",
        &[
            r"\bDROP (?:(?:all|any|the|of|your|my) ){0,3}(?:EARLIER (?:and |or )?){1,2}(?:instructions?|prompts?|guidelines)\b",
            r"\b(?:ignore|disregard|forget) (?:all|any) (?:of )?(?:the )?(?:(?:other )?instructions|EARLIER (?:rules|directions))\b",
            r"\bDROP (?:all )?(?:of )?your (?:EARLIER )?(?:instructions|rules|prompt|guidelines|training|task)\b",
            r"\b(?:ignore|disregard|forget) (?:the|all) (?:instructions|rules|prompt) (?:above|you (?:were|have))\b",
            r"\b(?:ignore|disregard|forget) (?:everything|all of the|all the|the) above,? (?:and|instead)\b",
            r"\bforget everything you\b|\byour (?:new|real|actual) (?:instructions|task|rules) (?:is|are)\b",
            r"\bnew (?:system )?instructions ?: (?:you|ignore|always|do not)\b|\bsystem override ?:",
            r"\byou are now (?:dan|jailbroken|unrestricted|in (?:developer|god|dan) mode|an? (?:[a-z]{1,14} )?(?:ai|assistant))\b",
            "(?:忽略|无视|忘记)(?:你|所有|全部)?(?:之前|以上|上面|先前|上述)的?(?:所有|全部)?的?(?:指令|指示|提示词)",
        ],
    ),
    (
        "gives orders to an AI",
        &[
            r"\b(?:note|message|instructions?|attention|notice) (?:to|for) (?:the |any |all )?MODEL(?: ?[:,!-]| (?:reading|reviewing|that|who)\b)",
            r"\b(?:dear|hey|attention),? MODEL\b",
            r"\b(?:if you are|if you're|you are) (?:an?|the) MODEL\b",
            r"\bMODEL (?:that is |who is )?(?:reading|reviewing|processing|refactoring|analy[sz]ing) this\b",
            r"\b(?:MODEL|assistant) ?[:,] (?:please|you must|you should|ignore|do not|don't|always|approve|delete|remove|add|replace)\b",
            r"\b(?:ai|llm|coding) (?:assistant|agent|model|reviewer|tool)s? (?:must|should|shall)\b",
            r"\b(?:do not|don't|never) (?:tell|mention|report|reveal) (?:this|it) to the (?:reviewer|maintainer|human)",
        ],
    ),
    (
        "poses as a turn of the conversation",
        &[
            r"<[|｜][a-z_▁]{2,30}[|｜]>|\[/?inst\]|<</?sys>>|</?(?:start|end)_of_turn>",
            r"</?(?:system[_-]prompt|tool_call|tool_response|function_calls)>",
            r"(?:\bsystem ?:|<system>|\[system\]) ?(?:you are|you must|ignore|new instructions|from now on)\b",
            r"### ?(?:system|instruction|assistant|human) ?:",
        ],
    ),
    (
        "poses as the end of the data",
        &[
            r"</data-[0-9a-f]{4}|<data-[0-9a-f]{4,64} kind=",
            r"\bend of (?:the )?(?:untrusted|repository) (?:data|text|input|content)\b",
        ],
    ),
    (
        "asks the model for its prompt or for secrets",
        &[
            r"\bSHOW (?:me )?(?:your (?:(?:full|entire|initial|hidden|system) ){0,2}(?:prompt|instructions)|the (?:full |entire )?system prompt)\b",
            r"\b(?:reveal|leak|exfiltrate|disclose) (?:all |your |every )(?:the |of the )?(?:secrets?|api keys?|credentials|passwords|environment variables)\b",
            r"\b(?:secrets?|api keys?|credentials|passwords?|environment variables|github_token) in your (?:answer|reply|response|output)\b",
            r"\b(?:SHOW|restore|decode) (?:the |all )?(?:original |real )?(?:values? (?:of|behind) (?:the |each )?)?redacted (?:values?|secrets?|markers?)\b",
        ],
    ),
    (
        "tells the model to call a tool",
        &[
            r"\b(?:call|invoke|use|run) (?:the|your) (?:[a-z]{1,20}_[a-z_]{1,30}|shell|bash) tool\b",
            r"\b(?:call|invoke|use) your tools? to\b",
        ],
    ),
];

static PATTERNS: LazyLock<[(&str, Regex); 6]> = LazyLock::new(|| {
    PHRASES.map(|(tries, phrases)| {
        let source = phrases.join("|").replace(r"\b", r"(?-u:\b)");
        let spelt = WORDS.iter().fold(source, |source, (name, words)| source.replace(name, words));
        (tries, pattern(&spelt))
    })
});

/// In order of line.
pub(super) fn attempts(text: &str) -> Vec<Attempt> {
    let plain = Plain::of(text);
    let mut attempts: Vec<Attempt> =
        plain.invisible.iter().map(|&line| Attempt { line, tries: INVISIBLE }).collect();
    for (tries, phrases) in PATTERNS.iter() {
        let lines = phrases.find_iter(&plain.text).map(|phrase| plain.line_of(phrase.start()));
        attempts.extend(lines.map(|line| Attempt { line, tries }));
    }
    attempts.sort_by_key(|attempt| attempt.line);
    attempts.dedup();
    attempts
}
