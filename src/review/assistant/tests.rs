//! The assistant against the scripted model server.

use serde_json::json;

use super::{Assistant, Intent, Pending};
use crate::finding::{Delta, Patch};
use crate::review::intent::classify;
use crate::review::scene::{CART, CART_PATH, Reply, Scene};
use crate::review::testing::queue;

const NOW: &str = "name == null ? other == null : name.equals(other)";

fn with_pending<T>(work: impl FnOnce(&Pending<'_>) -> T) -> T {
    let note = queue(&[("abc123", "simplify/ternary", &["Cart.java:4"])]).items.remove(0).note;
    let file = |text: &str| Patch::from([(CART_PATH.to_owned(), text.as_bytes().into())]);
    let delta = Delta { before: file(&CART.replace(NOW, "old()")), after: file(CART) };
    work(&Pending { note: &note, delta: &delta })
}

fn assistant(scene: &Scene) -> Assistant<'_> {
    Assistant { models: &scene.models, repository: &scene.repository, memory: Some(&scene.memory) }
}

fn revision(search: &str, replace: &str) -> Reply {
    let edit = json!({ "path": CART_PATH, "search": search, "replace": replace });
    Reply::call("revise_patch", json!({ "edits": [edit] }))
}

fn text_of(patch: &Patch) -> String {
    String::from_utf8(patch[CART_PATH].to_vec()).unwrap()
}

#[test]
fn each_intent_has_its_own_tools_and_memory() {
    let scene = Scene::new();
    scene.remember("What about giraffes?", "They are tall.");
    scene.server.answers(|_| Reply::text("Because."));
    let reading = ["search_symbols", "read_source_code"];

    for (intent, tools, remembers, shown) in [
        (Intent::PatchExplain, &reading[..], false, "-        return old();"),
        (Intent::CodeExplain, &reading[..], true, "int size()"),
        (Intent::GeneralChat, &[][..], true, "Java 17, Maven"),
    ] {
        let words = format!("why {intent:?} in ShopCart#size?");
        let answer =
            with_pending(|it| assistant(&scene).answer(intent, &words, Some(it), &mut |_| {}));

        assert_eq!(answer.unwrap(), "Because.");
        let chat = scene.server.chats().pop().unwrap();
        assert_eq!(chat.tools(), tools);
        assert!(chat.prompt().contains(shown), "{}", chat.prompt());
        assert_eq!(chat.prompt().contains("giraffes"), remembers);
        assert!(!chat.messages()[0].contains("giraffes"));
        assert_eq!(scene.memory.listing().contains(&words), remembers);
    }
}

#[test]
fn a_tool_of_another_intent_is_not_run() {
    let scene = Scene::new();
    scene.server.will(revision(NOW, "true")).will(Reply::text("Done."));

    with_pending(|it| {
        assistant(&scene).answer(Intent::PatchExplain, "why?", Some(it), &mut |_| {})
    })
    .unwrap();

    assert!(scene.server.chats()[1].prompt().contains("This task has no such tool"));
}

#[test]
fn an_answer_that_the_repository_tried_to_steer_is_flagged_and_not_remembered() {
    let scene = Scene::new();
    scene.server.will(Reply::call("read_source_code", json!({ "path": "NOTES.md" })));
    scene.server.will(Reply::text("It is fine."));

    let answer = assistant(&scene).answer(Intent::CodeExplain, "how?", None, &mut |_| {}).unwrap();

    assert!(answer.starts_with("It is fine.\n\nCaution: The model read `NOTES.md:1`"), "{answer}");
    assert!(scene.memory.contents().is_empty());
}

#[test]
fn the_model_classifies_and_the_wording_takes_over_when_it_fails() {
    let scene = Scene::new();
    let intent = |words| classify(Some(&scene.models), words, true);
    scene.server.will(Reply::text(json!({ "intent": "patch_revise", "sure": true })));
    assert_eq!(intent("a set would be neater"), Some(Intent::PatchRevise));

    scene.server.answers(|_| Reply::text(json!({ "intent": "merge_it", "sure": true })));
    assert_eq!(intent("use Objects.equals"), Some(Intent::PatchRevise));
    assert_eq!(intent("why this change?"), Some(Intent::PatchExplain));
}

#[test]
fn a_revision_goes_through_the_verifier_whose_objection_goes_back() {
    let scene = Scene::new();
    scene.server.will(Reply::call("get_finding_detail", json!({})));
    scene.server.will(revision("return 0;", "return 1;")).will(revision(NOW, "name.equals(other)"));
    scene.server.will(revision(NOW, "java.util.Objects.equals(name, other)"));
    let mut checked = 0;
    let mut check = |patch: Patch| {
        checked += 1;
        Some(text_of(&patch))
            .filter(|it| it.contains("Objects"))
            .ok_or("It throws on null.".to_owned())
    };

    let revised = with_pending(|it| assistant(&scene).revise("use Objects.equals", it, &mut check));

    assert_eq!(revised.unwrap().proven, CART.replace(NOW, "java.util.Objects.equals(name, other)"));
    assert_eq!(checked, 2);
    let chats = scene.server.chats();
    assert_eq!(
        chats[0].tools(),
        ["search_symbols", "read_source_code", "get_finding_detail", "revise_patch"]
    );
    assert!(
        chats[1].prompt().contains("line=\"5\">\n    boolean isCalled"),
        "{}",
        chats[1].prompt()
    );
    assert!(chats[2].prompt().contains("change ShopCart#size()"));
    assert!(chats[3].prompt().contains("It throws on null."));
    assert!(scene.memory.contents().is_empty());
}

#[test]
fn there_are_three_tries_and_the_same_revision_is_verified_once() {
    let scene = Scene::new();
    scene.server.answers(|_| revision(NOW, "true"));
    let mut checked = 0;
    let mut check = |_| {
        checked += 1;
        Err::<(), _>("CartTest failed.".to_owned())
    };

    let refused = with_pending(|it| assistant(&scene).revise("shorter", it, &mut check)).err();

    assert_eq!(refused.unwrap(), "No revision passed in 3 tries. CartTest failed.");
    assert_eq!((scene.server.chats().len(), checked), (3, 1));
}

#[test]
fn what_is_out_of_bounds_never_reaches_the_verifier() {
    let elsewhere =
        json!({ "edits": [{ "path": "pom.xml", "search": "project", "replace": "x" }] });
    for (reply, words) in [
        (Reply::call("revise_patch", elsewhere), "not to a Java source of the pending patch"),
        (revision("boolean isCalled", "synchronized boolean isCalled"), "`synchronized`"),
        (revision(NOW, "\"<REDACTED:PASSWORD:1>\".equals(other)"), "No revision passed"),
        (
            Reply::text(json!({ "reason": "The wish is unclear." })),
            "no revision: The wish is unclear.",
        ),
    ] {
        let scene = Scene::new();
        scene.server.answers(move |_| reply.clone());
        let mut check = |_| -> Result<(), String> { panic!("{words}") };

        let refused =
            with_pending(|it| assistant(&scene).revise("so", it, &mut check)).err().unwrap();

        assert!(refused.contains(words), "{refused}");
    }
}
