//! Works out which findings, or which of their sites, the words after a command name.

use std::collections::BTreeSet;
use std::path::Path;

use super::queue::{Item, Queue};
use crate::config::did_you_mean;
use crate::finding::Fingerprint;
use crate::store::state::Place;

const SHORTEST_ID: usize = 6;
const FILLERS: [&str; 11] =
    ["rule", "stage", "path", "line", "site", "file", "in", "at", "only", "just", "and"];

/// Where a command was given.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Focus<'a> {
    /// That of the pull request. Without it, only an id names a finding.
    pub branch: Option<&'a str>,
    /// The id of the finding whose thread it is.
    pub finding: Option<&'a str>,
    /// Whether `all`, a path and a rule count in every queue, as they do in the terminal.
    pub is_everywhere: bool,
}

pub(crate) struct Pick<'a> {
    pub queue: &'a Queue,
    pub item: &'a Item,
    pub sites: BTreeSet<Fingerprint>,
}

impl Pick<'_> {
    pub(crate) fn is_whole(&self) -> bool {
        self.sites.len() == self.item.record.sites.len()
    }
}

#[derive(Default)]
struct Names<'a> {
    all: bool,
    ids: Vec<&'a str>,
    rules: Vec<&'a str>,
    places: Vec<&'a str>,
}

pub(crate) fn is_id(word: &str) -> bool {
    (SHORTEST_ID..=10).contains(&word.len()) && word.bytes().all(|it| it.is_ascii_hexdigit())
}

/// Names end at the first word that is none, so a reason may follow them. The error is the reply,
/// in plain text. No name may go unmatched: a slip must not discard more than was meant.
pub(crate) fn select<'a>(
    queues: &'a [Queue],
    focus: Focus<'_>,
    words: &[String],
) -> Result<Vec<Pick<'a>>, String> {
    let items = || queues.iter().flat_map(|queue| queue.items.iter().map(move |it| (queue, it)));
    let is_near =
        |queue: &Queue| focus.is_everywhere || Some(queue.branch.as_str()) == focus.branch;
    let near: Vec<&Item> = items().filter(|it| is_near(it.0)).map(|it| it.1).collect();
    let names = read(words, &near)?;
    let has_id = |item: &Item, id: &str| item.note.id.starts_with(&id.to_ascii_lowercase());
    if let Some(id) = names.ids.iter().find(|id| !items().any(|(_, item)| has_id(item, id))) {
        return Err(format!("No finding that is under review has the id `{id}`."));
    }
    let is_in_thread = focus.finding.is_some() && !names.all && names.rules.is_empty();
    if names.ids.is_empty()
        && !is_in_thread
        && !names.all
        && names.rules.is_empty()
        && names.places.is_empty()
    {
        return Err("Name a finding by its id, or reply to the finding itself.".to_owned());
    }
    let is_named = |(queue, item): &(&Queue, &Item)| {
        let by_id = match &names.ids[..] {
            [] => is_near(queue) && (!is_in_thread || focus.finding == Some(&item.note.id)),
            ids => ids.iter().any(|id| has_id(item, id)),
        };
        by_id && (names.rules.is_empty() || names.rules.iter().any(|it| has_rule(item, it)))
    };
    let named: Vec<_> = items().filter(is_named).collect();
    let has_site =
        |name: &str| named.iter().any(|(_, it)| it.record.sites.values().any(|it| is_at(it, name)));
    if let Some(name) = names.places.iter().find(|name| !has_site(name)) {
        return Err(format!(
            "No site here is at `{name}`. Name one as its comment lists it, such as `Order.java:12`, or name a file or a folder."
        ));
    }
    let pick = |(queue, item): (&'a Queue, &'a Item)| {
        let is_picked =
            |place| names.places.is_empty() || names.places.iter().any(|it| is_at(place, it));
        let sites = item.record.sites.iter().filter(|(_, place)| is_picked(place));
        let sites: BTreeSet<_> = sites.map(|(site, _)| site.clone()).collect();
        (!sites.is_empty()).then_some(Pick { queue, item, sites })
    };
    let picks: Vec<_> = named.into_iter().filter_map(pick).collect();
    if picks.is_empty() {
        Err("No such finding is under review here.".to_owned())
    } else {
        Ok(picks)
    }
}

fn read<'a>(words: &'a [String], near: &[&Item]) -> Result<Names<'a>, String> {
    let rules: BTreeSet<&str> = near.iter().flat_map(|it| it.note.rule.split('/')).collect();
    let is_class =
        |word: &str| near.iter().flat_map(|it| it.record.sites.values()).any(|it| is_at(it, word));
    let mut names = Names::default();
    let words = words.iter().map(|word| word.trim_end_matches(['.', ':']));
    let is_rule = |word: &str| near.iter().any(|item| has_rule(item, word));
    let is_place =
        |word: &str| word.contains(['/', ':']) || word.contains(".java") || is_class(word);
    let has_no_reason =
        words.clone().all(|it| FILLERS.contains(&it) || is_id(it) || is_rule(it) || is_place(it));
    let (is_alone, mut previous) = (words.len() == 1, "");
    for word in words {
        let follows = std::mem::replace(&mut previous, word);
        // A stage such as `naming` may also be the first word of a reason.
        let may_be_a_rule =
            has_no_reason || matches!(follows, "rule" | "stage") || word.contains(['-', '/']);
        let is_like_a_class = is_alone && word.starts_with(char::is_uppercase);
        let is_like_an_id =
            word.chars().all(|it| it.is_ascii_hexdigit()) && word.contains(char::is_numeric);
        let is_like_a_rule = word.contains('-')
            && word.starts_with(char::is_alphabetic)
            && word.chars().all(|c| c.is_ascii_lowercase() || c == '-');
        match word {
            "all" if is_alone => names.all = true,
            _ if FILLERS.contains(&word) => {}
            _ if is_id(word) => names.ids.push(word),
            _ if is_like_an_id => {
                return Err(format!(
                    "`{word}` is no finding's id, which has ten digits. Name a site with its file, as in `Order.java:12`."
                ));
            }
            _ if may_be_a_rule && is_rule(word) => names.rules.push(word),
            _ if is_like_a_class || is_place(word) => names.places.push(word),
            _ if is_like_a_rule && !rules.is_empty() => {
                let advice = did_you_mean(word, &rules.into_iter().collect::<Vec<_>>());
                return Err(format!("No finding here is of the rule `{word}`. {advice}"));
            }
            _ => break,
        }
    }
    Ok(names)
}

fn has_rule(item: &Item, name: &str) -> bool {
    item.note.rule == name || item.note.rule.split('/').any(|part| part == name)
}

/// `name` is a folder, the end of a path or a class, the last two perhaps with `:LINE`.
fn is_at(place: &Place, name: &str) -> bool {
    let numbered = name.rsplit_once(':').and_then(|(file, line)| Some((file, line.parse().ok()?)));
    let (file, line) = numbered.map_or((name, None), |(file, line): (_, usize)| (file, Some(line)));
    let (path, file) =
        (Path::new(&place.path), file.trim_start_matches("./").trim_end_matches("/**"));
    let is_folder = || path.ancestors().skip(1).any(|it| file.contains('/') && it.ends_with(file));
    let is_file = path.ends_with(file) || path.file_stem().is_some_and(|stem| stem == file);
    !file.is_empty() && line.is_none_or(|line| line == place.line) && (is_file || is_folder())
}

#[cfg(test)]
mod tests {
    use super::{Focus, select};
    use crate::review::testing::queue;

    fn picked(focus: Focus<'_>, words: &str) -> Result<String, String> {
        let queues = [queue(&[
            (
                "aaaaaa1111",
                "clean-imports/unused-import",
                &["src/a/A.java:3", "src/a/A.java:4", "src/b/B.java:3"],
            ),
            ("bbbbbb2222", "simplify/is-empty", &["src/b/B.java:9"]),
        ])];
        let words: Vec<String> = words.split_whitespace().map(str::to_owned).collect();
        let picks = select(&queues, focus, &words)?;
        Ok(picks.iter().map(|it| format!("{}{}", &it.item.note.id[..1], it.sites.len())).collect())
    }

    const ON_THE_PULL: Focus<'_> =
        Focus { branch: Some("burnish/refactor"), finding: None, is_everywhere: false };
    const IN_A_THREAD: Focus<'_> = Focus { finding: Some("aaaaaa1111"), ..ON_THE_PULL };

    #[test]
    fn a_thread_names_its_finding_and_a_place_narrows_it() {
        for (words, expected) in [
            ("", "a3"),
            ("we like it as it is", "a3"),
            ("simplify would not be simpler", "a3"),
            ("stage simplify", "b1"),
            ("simplify in B", "b1"),
            ("A.java:4", "a1"),
            ("only in B because of the generator", "a1"),
            ("src/a", "a2"),
            ("is-empty", "b1"),
            ("BBBBBB", "b1"),
        ] {
            assert_eq!(picked(IN_A_THREAD, words).as_deref(), Ok(expected), "{words}");
        }
    }

    #[test]
    fn a_pull_request_offers_all_its_findings_and_elsewhere_only_ids_count() {
        assert_eq!(picked(ON_THE_PULL, "src/b/").as_deref(), Ok("a1b1"));
        assert_eq!(picked(ON_THE_PULL, "all").as_deref(), Ok("a3b1"));
        assert_eq!(picked(Focus::default(), "aaaaaa1111 B.java").as_deref(), Ok("a1"));
        assert!(picked(Focus::default(), "all").is_err());
    }

    #[test]
    fn a_slip_picks_nothing() {
        assert!(
            picked(IN_A_THREAD, "unused-imports").unwrap_err().contains("mean `unused-import`")
        );
        for words in ["A.java:5", "C.java", "cccccc3333", "/", "line 4", "Ordr", "bbb22"] {
            assert!(picked(IN_A_THREAD, words).is_err(), "{words}");
        }
        assert!(picked(ON_THE_PULL, "").is_err());
    }
}
