use super::Intent::{CodeAudit, CodeExplain, GeneralChat, PatchExplain, PatchRevise};
use super::{Classified, Intent, Label, Wording, classify, decide};

#[track_caller]
fn assert_all(messages: &[&str], has_patch: bool, wanted: Option<Intent>) {
    for words in messages {
        assert_eq!(classify(None, words, has_patch), wanted, "{words}");
    }
}

fn overruled(intent: Label, sure: bool, words: &str, has_patch: bool) -> Option<Intent> {
    decide(Some(Classified { intent, sure }), &Wording::of(words), has_patch)
}

const QUESTIONS: [&str; 12] = [
    "why this change?",
    "why not use Objects.equals",
    "Could you use Objects.equals",
    "hmm, is this safe",
    "Use a set here, or does it need the order",
    "Use a set. What would that cost",
    "do we need the null check",
    "I wonder if a set is better",
    "use Objects.equals?",
    "shouldn’t this be final",
    "please explain",
    "用集合吗？",
];

#[test]
fn an_order_revises() {
    let orders = [
        "use Objects.equals",
        "Burnish, please rename it to `total`",
        "Thanks! But call it netPrice, which is what we say elsewhere.",
        "> why this change?\n\nuse `a == null ? b : a`",
        "return x > 0 ? x : 0 and use List<?>",
        "don't use var",
        "should be final",
        "When it is empty, return null",
        "check for null first",
    ];
    assert_all(&orders, true, Some(PatchRevise));
}

#[test]
fn a_question_or_a_doubt_never_revises_whatever_the_model_says() {
    let doubts = ["maybe use a set", "Use a set, I guess"];
    for words in QUESTIONS.iter().chain(&doubts) {
        assert_eq!(classify(None, words, true), Some(PatchExplain), "{words}");
        assert_eq!(overruled(Label::PatchRevise, true, words, true), Some(PatchExplain), "{words}");
    }
    assert_eq!(overruled(Label::PatchRevise, false, "use a set", true), Some(PatchExplain));
    assert_eq!(overruled(Label::PatchRevise, true, "lieber ein Set", true), Some(PatchRevise));
    assert_all(&["drop this change", "this looks wrong"], true, Some(PatchExplain));
}

#[test]
fn there_is_no_patch_intent_without_a_patch() {
    for label in [Label::PatchExplain, Label::PatchRevise] {
        assert_eq!(overruled(label, true, "use a set", false), Some(CodeExplain));
    }
    let about_code = ["use Objects.equals", "how does Invoice round?", "where are prices rounded"];
    assert_all(&about_code, false, Some(CodeExplain));
    assert_all(&["what is a sealed interface in Java?", "hello"], false, Some(GeneralChat));
}

#[test]
fn an_audit_must_be_asked_for() {
    let audits =
        ["audit @src/Pay.java", "can you scan the dao package?", "any SQL injection in Dao?"];
    assert_all(&audits, false, Some(CodeAudit));
    assert_all(&["what does the audit class do?"], false, Some(CodeExplain));
    assert_all(&["is there any bug in this?"], true, Some(PatchExplain));
    assert_eq!(overruled(Label::CodeAudit, false, "look at Dao", false), Some(CodeExplain));
}

#[test]
fn thanks_and_talk_between_people_get_no_answer() {
    let remarks = [
        "Thanks!",
        "LGTM 👍",
        "",
        "> why?",
        "good catch",
        "@ann why is it so?",
        "merging on Monday",
    ];
    assert_all(&remarks, true, None);
    assert_eq!(overruled(Label::None, true, "what do you think, Ann?", true), None);
    assert_eq!(overruled(Label::None, true, "Hmm, why this change?", true), Some(PatchExplain));
}

proptest::proptest! {
    #[test]
    fn any_text_that_ends_in_a_question_mark_is_safe(text in "[^`>\n<]{0,60}") {
        let words = format!("use {text}?");
        proptest::prop_assert_ne!(overruled(Label::PatchRevise, true, &words, true), Some(PatchRevise));
        classify(None, &text, false);
    }
}
