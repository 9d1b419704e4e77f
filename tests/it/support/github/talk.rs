//! What people write on the site. Each deed that starts a workflow gives its event.

use super::events::{Event, Happening};
use super::records::Review;
use super::{MAINTAINER, StandIn, conversation, issues, threads};

impl StandIn {
    /// Gives the number.
    pub fn open_issue(&self, title: &str) -> u64 {
        issues::open(&mut self.state(), MAINTAINER, title.to_owned(), String::new())
    }

    pub fn close_issue(&self, number: u64) {
        self.state().issue(number).expect("the issue exists").is_closed = true;
    }

    /// In the conversation of an issue or a pull request.
    pub fn comment(&self, number: u64, user: &str, body: &str) -> Event {
        conversation::add(&mut self.state(), number, user, body.to_owned())
            .expect("the number exists");
        self.latest_event()
    }

    pub fn edit_comment(&self, id: u64, body: &str) -> Event {
        conversation::edit(&mut self.state(), id, body.to_owned()).expect("the comment exists");
        self.latest_event()
    }

    /// Makes a comment of a conversation so much older.
    pub fn backdate(&self, id: u64, days: u64) {
        let mut state = self.state();
        let times =
            &mut conversation::find(&mut state, Some(id)).expect("the comment exists").1.times;
        times.created -= days * 86_400;
        times.updated -= days * 86_400;
    }

    /// In the review thread whose first comment is `thread`.
    pub fn reply(&self, number: u64, thread: u64, user: &str, body: &str) -> Event {
        threads::add(&mut self.state(), number, thread, user, body.to_owned())
            .expect("the thread exists");
        self.latest_event()
    }

    /// Like `reply`, as part of a review that was drafted for ten minutes and then submitted.
    pub fn reply_in_review(&self, number: u64, thread: u64, user: &str, body: &str) -> Event {
        let event = self.reply(number, thread, user, body);
        let id = event.payload["comment"]["id"].as_u64();
        threads::find(&mut self.state(), id).expect("the reply exists").times.created -= 600;
        event
    }

    /// Of the pull request's latest commit.
    pub fn approve(&self, number: u64, user: &str) -> Event {
        self.review(number, user, "APPROVED", &self.pull_request(number).head_commit)
    }

    /// `verdict` is as in `Review`.
    pub fn review(&self, number: u64, user: &str, verdict: &'static str, commit: &str) -> Event {
        let mut state = self.state();
        let review = Review {
            id: state.next_id(),
            author: user.to_owned(),
            commit: commit.to_owned(),
            body: String::new(),
            pending: false,
            verdict,
            comments: Vec::new(),
        };
        state.pull(number).expect("the pull request exists").reviews.push(review.clone());
        state.happenings.push(Happening::Review { number, review });
        drop(state);
        self.latest_event()
    }
}
