//! Puts questions to the model about marked places in a piece of code.

use std::sync::Arc;
use std::thread;

use super::syntax::Node;
use super::{File, Project, Setting, Source, Unit};

/// Each `«code»` is a node to ask about, and may give the answer that it should get: `«code ⇒ 1»`.
/// Without one the model should be unsure. The first text is asked about, at Java 17.
#[track_caller]
pub(super) fn assert_answers(
    texts: &[&str],
    question: impl for<'a> Fn(&File<'a>, Node<'a>) -> Option<String> + Sync,
) {
    let mut pieces = texts[0].split('«');
    let (mut plain, mut marks) = (pieces.next().unwrap().to_owned(), Vec::new());
    for piece in pieces {
        let (marked, rest) = piece.split_once('»').unwrap();
        let (code, wanted) =
            marked.split_once(" ⇒ ").map_or((marked, None), |it| (it.0, Some(it.1)));
        marks.push((plain.len()..plain.len() + code.len(), wanted));
        plain.extend([code, rest]);
    }
    assert!(!marks.is_empty());
    let units = [plain.as_str()].into_iter().chain(texts[1..].iter().copied()).map(|text| {
        let source = Source::parse(&text.as_bytes().into()).unwrap();
        ("Some.java", Some(Arc::new(Unit::new(source))))
    });
    let project = Project::new(17, Setting::default(), units);
    let ask_all = || {
        let file = File::new(&project, &project.homes()[0]);
        let faults = marks.iter().filter_map(|(range, wanted)| {
            let node = file.source().root().covering(range.clone());
            let answer = question(&file, node);
            let fault = || format!("{:.80}: {answer:?} instead of {wanted:?}\n", node.text());
            (answer.as_deref() != *wanted).then(fault)
        });
        faults.collect::<String>()
    };
    let roomy = thread::Builder::new().stack_size(File::STACK_BYTES);
    let faults = thread::scope(|scope| roomy.spawn_scoped(scope, ask_all).unwrap().join().unwrap());
    assert!(faults.is_empty(), "{faults}");
}
