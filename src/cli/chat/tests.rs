//! Findings on real commits, against real working files.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::bench::{Bench, Ids, Obstacle};
use super::working::WorkingFiles;
use crate::git::Repo;
use crate::git::testing::commit;
use crate::review::testing::queue;
use crate::review::{Queue, Standing};

/// A checkout with the file `A`, in which each letter is a line.
struct Shop {
    _folder: TempDir,
    top: PathBuf,
    repo: Repo,
    queues: Vec<Queue>,
}

fn lines(letters: &str, end: &str) -> String {
    letters.chars().map(|it| format!("{it}{end}")).collect()
}

impl Shop {
    /// Each branch has findings, each an id, a path and that file afterwards.
    fn with(branches: &[&[(&str, &str, &str)]]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        git2::Repository::init(folder.path())
            .unwrap()
            .config()
            .unwrap()
            .set_bool("core.autocrlf", false)
            .unwrap();
        let (repo, top) =
            (Repo::discover(folder.path()).unwrap(), folder.path().canonicalize().unwrap());
        let base = commit(&repo, None, "A", &lines("abcde", "\n"));
        let branch = |findings: &&[(&str, &str, &str)]| {
            let named: Vec<_> =
                findings.iter().map(|it| (it.0, "simplify/x", &["A:1"][..])).collect();
            let mut queue = Queue { tip: base, ..queue(&named) };
            queue.record.base = base;
            for (item, (_, path, after)) in queue.items.iter_mut().zip(*findings) {
                queue.tip = commit(&repo, Some(queue.tip), path, &lines(after, "\n"));
                (item.commits, item.record.commit) = (vec![queue.tip], queue.tip);
            }
            queue
        };
        let queues = branches.iter().map(branch).collect();
        fs::write(top.join("A"), lines("abcde", "\n")).unwrap();
        Self { _folder: folder, top, repo, queues }
    }

    fn bench(&self) -> Bench<'_> {
        Bench::new(&self.repo, WorkingFiles { top: &self.top }, self.queues.clone()).unwrap()
    }

    /// The ids that it took.
    fn apply(&mut self, id: &str) -> Result<String, Obstacle> {
        let bench = self.bench();
        let mut wanted = Ids::from([id]);
        WorkingFiles { top: &self.top }.write(&bench.edits_for(&mut wanted)?).unwrap();
        let taken: String = wanted.into_iter().collect();
        let items = self.queues.iter_mut().flat_map(|it| &mut it.items);
        items
            .filter(|it| taken.contains(&it.note.id))
            .for_each(|it| it.standing = Standing::Applied);
        Ok(taken)
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.top.join(path)).unwrap()
    }
}

#[test]
fn any_order_of_applying_ends_in_the_tree_of_the_branch() {
    let mut shop =
        Shop::with(&[&[("1", "A", "aXbcde"), ("2", "A", "aXYbcde"), ("3", "A", "aXYbcdE")]]);
    assert_eq!(shop.apply("3").unwrap(), "3");
    assert_eq!(shop.apply("2").unwrap(), "2");
    assert_eq!(shop.read("A"), lines("aYbcdE", "\n"));
    assert!(!shop.repo.has_working_files_of(shop.queues[0].tip).unwrap());
    shop.apply("1").unwrap();
    assert!(shop.repo.has_working_files_of(shop.queues[0].tip).unwrap());
}

#[test]
fn a_finding_brings_only_what_it_builds_on() {
    let findings =
        [("0", "Test", "t"), ("1", "A", "Abcde"), ("2", "A", "AbcdE"), ("3", "A", "XbcdE")];
    let mut shop = Shop::with(&[&findings]);
    shop.queues[0].items[1].record.builds_on.insert("0".to_owned());
    assert_eq!(shop.apply("3").unwrap(), "013");
    assert_eq!([shop.read("A"), shop.read("Test")], [lines("Xbcde", "\n"), lines("t", "\n")]);
}

#[test]
fn two_branches_share_a_file_but_not_a_line() {
    let mut shop =
        Shop::with(&[&[("1", "A", "Abcde")], &[("2", "A", "abcdE"), ("3", "A", "XbcdE")]]);
    shop.apply("2").unwrap();
    shop.apply("1").unwrap();
    assert!(matches!(shop.apply("3"), Err(Obstacle::Conflict(_))));
    assert_eq!(shop.read("A"), lines("AbcdE", "\n"));
}

#[test]
fn an_edit_stops_a_patch_and_undoing_an_applied_finding_does_not() {
    let mut shop = Shop::with(&[&[("1", "A", "Abcde"), ("2", "A", "AbcdE")]]);
    shop.apply("1").unwrap();
    fs::write(shop.top.join("A"), lines("Ab!de", "\n")).unwrap();
    assert!(matches!(shop.apply("2"), Err(Obstacle::Changed(paths)) if paths.contains("A")));
    fs::write(shop.top.join("A"), lines("abcde", "\n")).unwrap();
    shop.apply("2").unwrap();
    assert_eq!(shop.read("A"), lines("abcdE", "\n"));
}

#[test]
fn with_autocrlf_old_and_new_files_have_crlf() {
    let mut shop = Shop::with(&[&[("1", "A", "AbcXde"), ("2", "New", "n")]]);
    git2::Repository::open(&shop.top)
        .unwrap()
        .config()
        .unwrap()
        .set_bool("core.autocrlf", true)
        .unwrap();
    shop.repo = Repo::discover(&shop.top).unwrap();
    fs::write(shop.top.join("A"), lines("abcde", "\r\n")).unwrap();
    shop.apply("1").unwrap();
    shop.apply("2").unwrap();
    assert_eq!([shop.read("A"), shop.read("New")], [lines("AbcXde", "\r\n"), lines("n", "\r\n")]);
    assert!(shop.repo.has_working_files_of(shop.queues[0].tip).unwrap());
}
