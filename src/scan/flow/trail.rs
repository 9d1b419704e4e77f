//! The way that outside text has taken.

use std::iter::successors;
use std::rc::Rc;

use crate::finding::Waypoint;
use crate::java::syntax::Node;
use crate::java::{File, Home};
use crate::scan::found::quote;

const MOST_WAYPOINTS: usize = 10;
const MOST_STEPS: usize = 60;

/// A node, in any file.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub home: &'a Home,
    pub node: Node<'a>,
}

#[derive(Clone)]
pub(super) struct Trail<'a> {
    last: Rc<Step<'a>>,
    length: usize,
    /// It starts at a public method's parameter, so a trail from a request would tell more.
    pub is_presumed: bool,
}

struct Step<'a> {
    place: Place<'a>,
    /// A sentence, with `{}` for the code.
    words: &'static str,
    before: Option<Rc<Self>>,
}

impl<'a> Place<'a> {
    pub(super) fn of(file: &File<'a>, node: Node<'a>) -> Self {
        Self { home: file.home, node }
    }

    pub(super) fn with(self, node: Node<'a>) -> Self {
        Self { node, ..self }
    }

    fn waypoint(self, words: &str) -> Waypoint {
        Waypoint {
            path: self.home.path.to_string(),
            line: self.home.unit.source.line_of(self.node.start()),
            message: words.replacen("{}", &quote(self.node.text()), 1),
        }
    }
}

impl PartialEq for Place<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl<'a> Trail<'a> {
    pub(super) fn starting(place: Place<'a>, words: &'static str) -> Self {
        Self { last: Rc::new(Step { place, words, before: None }), length: 1, is_presumed: false }
    }

    pub(super) fn presumed(parameter: Place<'a>) -> Self {
        let words = "{} is a parameter of a public method, so a caller can pass any text.";
        Self { is_presumed: true, ..Self::starting(parameter, words) }
    }

    pub(super) fn extend(&mut self, place: Place<'a>, words: &'static str) {
        // A long concatenation or a chain of `append`s is one step.
        let is_repeated = self.last.words == words
            && std::ptr::eq(self.last.place.home, place.home)
            && place.node.contains(self.last.place.node);
        if self.length < MOST_STEPS {
            let before =
                if is_repeated { self.last.before.clone() } else { Some(Rc::clone(&self.last)) };
            self.last = Rc::new(Step { place, words, before });
            self.length += usize::from(!is_repeated);
        }
    }

    /// The source, at most one step for each line, and the sink.
    pub(super) fn to(&self, sink: Place<'a>) -> Vec<Waypoint> {
        let steps = successors(Some(&*self.last), |step| step.before.as_deref());
        let mut all: Vec<Waypoint> = steps.map(|it| it.place.waypoint(it.words)).collect();
        all.reverse();
        let end = sink.waypoint("It reaches {}.");
        let same_line = |a: &Waypoint, b: &Waypoint| a.line == b.line && a.path == b.path;
        all.dedup_by(|a, b| same_line(a, b));
        if all.len() > 1 {
            all.pop_if(|last| same_line(last, &end));
        }
        if all.len() >= MOST_WAYPOINTS {
            all.drain(MOST_WAYPOINTS / 2..=all.len() - MOST_WAYPOINTS / 2);
        }
        all.push(end);
        all
    }
}

/// Which way the text took doesn't matter to whether a loop has settled.
impl PartialEq for Trail<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.is_presumed == other.is_presumed
    }
}
