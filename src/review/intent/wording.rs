//! What the form of a message shows, with no model. It knows English, and other languages' question marks.

use std::sync::LazyLock;

use regex::Regex;

use super::english::{
    ASKING, CHANGING_VERBS, CODE_WORDS, COURTESIES, DOUBTS, FILLERS, FLAWS, HELPING_OR_ORDERING,
    HELPING_VERBS, OBJECTIONS, SEARCHING_VERBS, SUBJECTS, WISHES, WONDERING,
};
use crate::redact::pattern;

/// Stands for a piece of code, whose `?` asks nothing.
const CODE: &str = " some_code ";

/// "Hey Burnish," and "@burnish" say nothing about what is wanted.
pub(in crate::review) fn without_address(words: &str) -> &str {
    static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"^\s*(?i-u:(?:hey|hi|hello|dear),? +)?(?i-u:@burnish(?:\[bot\])?[,:\s]|burnish[,:])",
        )
    });
    ADDRESS.find(words).map_or(words, |address| &words[address.end()..]).trim()
}

/// Such as `Invoice#total`, `roundHalfUp`, `MAX_SIZE` or `src/Invoice.java`.
pub(in crate::review) fn is_code_like(word: &str) -> bool {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric());
    let has_hump =
        word.chars().zip(word.chars().skip(1)).any(|(a, b)| a.is_lowercase() && b.is_uppercase());
    has_hump || word.contains(['#', '/', '_', '(', '.'])
}

pub(super) struct Wording {
    /// Without quotations and code.
    prose: String,
    /// Each in small letters, and without the fillers at its start.
    clauses: Vec<Clause>,
    /// All words in small letters, each between spaces.
    spaced: String,
}

struct Clause {
    words: Vec<String>,
    starts_a_sentence: bool,
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

fn words_of(text: &str) -> impl Iterator<Item = String> {
    let trimmed = text
        .split_whitespace()
        .map(|it| it.trim_matches(|c: char| !c.is_alphanumeric() && c != '+'));
    trimmed.filter(|it| !it.is_empty()).map(|it| it.to_lowercase().replace('’', "'"))
}

impl Wording {
    pub(super) fn of(message: &str) -> Self {
        static CODE_SPAN: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?s)```.*?(?:```|$)|`[^`\n]+`"));
        static SENTENCE_END: LazyLock<Regex> = LazyLock::new(|| pattern(r"[.!?;:]\s|\n| [-–—] "));
        let own: Vec<_> = message.lines().filter(|it| !it.trim_start().starts_with('>')).collect();
        let prose = CODE_SPAN.replace_all(&own.join("\n"), CODE).into_owned();
        let mut clauses = Vec::new();
        for sentence in SENTENCE_END.split(&prose) {
            let meant =
                |part| words_of(part).skip_while(|it| is_among(it, FILLERS)).collect::<Vec<_>>();
            let parts = sentence.split(',').map(meant).filter(|words| !words.is_empty());
            clauses.extend(
                parts.enumerate().map(|(at, words)| Clause { words, starts_a_sentence: at == 0 }),
            );
        }
        let spaced = words_of(&prose).fold(" ".to_owned(), |all, word| all + &word + " ");
        Self { prose, clauses, spaced }
    }

    /// Nothing but thanks or agreement, or nothing at all.
    pub(super) fn is_courtesy(&self) -> bool {
        !self.is_question() && self.words().all(|word| is_among(word, COURTESIES))
    }

    pub(super) fn is_question(&self) -> bool {
        // Code is often typed bare, as in `List<?>` and `a ? b : c`.
        static OF_CODE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"<\?|, ?\?>| \? [^?:\n]{1,80} : "));
        OF_CODE.replace_all(&self.prose, "").contains(['?', '？', '¿', '؟'])
            || self.clauses.iter().any(Clause::asks)
            || self.says(WONDERING)
    }

    pub(super) fn has_doubt(&self) -> bool {
        self.says(DOUBTS)
    }

    pub(super) fn objects(&self) -> bool {
        self.says(OBJECTIONS)
    }

    pub(super) fn orders_a_change(&self) -> bool {
        let orders = |clause: &Clause| match clause.start() {
            ["don't", verb, _] | ["do", "not", verb] | [verb, ..] => is_among(verb, CHANGING_VERBS),
        };
        // "Good catch" and "name looks fine" hold such verbs too.
        (self.clauses.iter().any(orders) || self.says(WISHES))
            && !self.says(&["fine", "lgtm", "looks good"])
    }

    pub(super) fn orders_an_audit(&self) -> bool {
        self.clauses.iter().any(|it| is_among(it.verb(), "audit scan"))
    }

    pub(super) fn asks_for_flaws(&self) -> bool {
        let searches = self.clauses.iter().any(|it| is_among(it.verb(), SEARCHING_VERBS));
        (searches || self.says(&["are there", "is there", "any"]))
            && self.words().any(|word| FLAWS.iter().any(|flaw| word.starts_with(flaw)))
    }

    pub(super) fn is_about_code(&self) -> bool {
        let is_a_name = |word: &str| {
            word.len() > 2 && word.starts_with(char::is_uppercase) && !word.starts_with("Java")
        };
        self.words().any(|word| is_among(word, CODE_WORDS))
            || self.prose.split_whitespace().any(|word| word.starts_with('@') || is_code_like(word))
            || self.prose.split_whitespace().skip(1).any(is_a_name)
    }

    /// It starts with a mention. One with a capital letter is more often an annotation.
    pub(super) fn is_for_a_person(&self) -> bool {
        self.prose.split_whitespace().next().is_some_and(is_a_mention)
    }

    pub(super) fn names_a_person(&self) -> bool {
        static CALLED: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"^\s*([A-Z][a-z]+),|, ([A-Z][a-z]+)\?"));
        let called = CALLED.find(&self.prose).and_then(|it| words_of(it.as_str()).next());
        called.is_some_and(|name| !is_among(&name, FILLERS) && name != "burnish")
            || self.prose.split_whitespace().any(is_a_mention)
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.spaced.split_whitespace()
    }

    fn says(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.spaced.contains(&format!(" {phrase} ")))
    }
}

/// In the terminal, `@` also names files and folders.
fn is_a_mention(word: &str) -> bool {
    word.trim_end_matches([',', ':', '?', '.']).strip_prefix('@').is_some_and(|login| {
        login.starts_with(|c: char| c.is_ascii_lowercase())
            && login.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
            && !matches!(login, "burnish" | "src")
    })
}

impl Clause {
    /// Its first three words, which are empty where it has fewer.
    fn start(&self) -> [&str; 3] {
        [0, 1, 2].map(|at| self.words.get(at).map_or("", String::as_str))
    }

    /// What it asks to be done, however politely.
    fn verb(&self) -> &str {
        match self.start() {
            ["can" | "could" | "would" | "will", "you", verb] | [verb, ..] => verb,
        }
    }

    fn asks(&self) -> bool {
        match self.start() {
            // After a comma, these only say more about what came before.
            ["which" | "who" | "whose", ..] if !self.starts_a_sentence => false,
            ["when" | "where", verb, _] => is_among(verb, HELPING_VERBS) || verb == "do",
            [verb, subject, _] if is_among(verb, HELPING_OR_ORDERING) => {
                is_among(subject, SUBJECTS)
            }
            // "Should be final" and "must use a constant" have no subject.
            ["should" | "must", "be" | "use" | "not", _] => false,
            [first, ..] => is_among(first, ASKING) || is_among(first, HELPING_VERBS),
        }
    }
}
