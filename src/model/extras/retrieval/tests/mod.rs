mod real_embeddings;

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::{fs, thread};

use sha2::{Digest, Sha256};

use super::{BATCH, Index};
use crate::model::context::Repository;
use crate::model::extras::testing::{files_in, password, repository, stored};
use crate::model::extras::{Embedder, cost};

/// Counts words, and keeps what it was given.
struct Words {
    name: &'static str,
    dimensions: usize,
    batches_left: Cell<usize>,
    texts: RefCell<Vec<String>>,
}

impl Words {
    fn new() -> Self {
        Self { name: "a", dimensions: 256, batches_left: 99.into(), texts: RefCell::default() }
    }

    fn cost_of(self, repository: &Repository, folder: &Path) -> usize {
        Index::build(repository, &self, folder).unwrap();
        self.texts.take().len()
    }
}

impl Embedder for Words {
    fn identity(&self) -> String {
        self.name.to_owned()
    }

    fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, String> {
        self.batches_left.set(self.batches_left.get().checked_sub(1).ok_or("The server died.")?);
        self.texts.borrow_mut().extend_from_slice(texts);
        let count = |text: &String| {
            let mut vector = vec![0.0; self.dimensions];
            for word in text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()) {
                vector[usize::from(Sha256::digest(word)[0]) % self.dimensions] += 1.0;
            }
            vector
        };
        Ok(texts.iter().map(count).collect())
    }
}

fn methods(number: usize) -> Repository {
    let methods: String = (0..number).map(|n| format!("void ship{n}() {{ go({n}); }}\n")).collect();
    repository(&[("A.java", &format!("class A {{\n{methods}}}"))])
}

fn shop() -> Repository {
    let cart = "class Cart {
        int total(int price, int tax) { return price + price * tax; }
        int gross(int price, int tax) { return price * tax + price + 0; }
    }";
    let bill = "class Bill {
        int due(int price, int tax) { return price + tax * price; }
        void greet(String who) { System.out.println(who); }
        boolean exists(File file) { return file.isFile(); }
    }";
    repository(&[("Cart.java", cart), ("Bill.java", bill)])
}

#[test]
fn related_code_is_neither_the_subject_nor_a_weak_match() {
    let (folder, shop, words) = (tempfile::tempdir().unwrap(), shop(), Words::new());
    let index = Index::build(&shop, &words, folder.path()).unwrap();
    words.batches_left.set(0);
    let related =
        |name, tokens| index.related(&shop.locate(name).unwrap(), &words, tokens).unwrap();
    let places = |name| {
        let found = related(name, 1000).into_iter();
        found.map(|data| format!("{}:{}", data.origin, data.line.unwrap())).collect::<Vec<_>>()
    };

    assert_eq!(places("Cart#total"), ["Bill.java:2", "Cart.java:3"]);
    assert_eq!(places("Cart"), ["Bill.java:2"]);
    assert_eq!(places("Bill#greet"), [""; 0]);
    let best = related("Cart#total", 1000).remove(0);
    assert_eq!(related("Cart#total", cost(&best)), [best]);
}

#[test]
fn only_what_changed_is_embedded_and_what_is_gone_is_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let cost = |number| Words::new().cost_of(&methods(number), folder.path());

    assert_eq!([cost(20), cost(20), cost(23), cost(5), cost(20)], [20, 0, 3, 0, 15]);
    assert!(!stored(folder.path()).contains("ship"));
    assert_eq!(Words { name: "b", ..Words::new() }.cost_of(&methods(20), folder.path()), 20);
    assert_eq!(cost(20), 0);
}

#[test]
fn a_failure_half_way_keeps_what_was_embedded() {
    let (folder, project) = (tempfile::tempdir().unwrap(), methods(40));
    let dying = Words { batches_left: 1.into(), ..Words::new() };

    assert_eq!(Index::build(&project, &dying, folder.path()).err().unwrap(), "The server died.");
    assert_eq!(Words::new().cost_of(&project, folder.path()), 40 - BATCH);
}

#[test]
fn a_damaged_file_is_made_again() {
    let (folder, project) = (tempfile::tempdir().unwrap(), methods(3));
    Words::new().cost_of(&project, folder.path());
    let file = files_in(folder.path()).remove(0);
    let good = fs::read(&file).unwrap();
    let mut flipped = good.clone();
    flipped[100] ^= 1;

    for damaged in [&flipped[..], &good[..good.len() / 2], b""] {
        fs::write(&file, damaged).unwrap();
        assert_eq!(Words::new().cost_of(&project, folder.path()), 3);
        assert_eq!(fs::read(&file).unwrap(), good);
    }
}

#[test]
fn two_builders_at_once_leave_a_whole_file() {
    let (folder, project) = (tempfile::tempdir().unwrap(), methods(40));
    let build = || Words::new().cost_of(&project, folder.path());
    thread::scope(|scope| drop([scope.spawn(build), scope.spawn(build)]));
    assert_eq!((build(), files_in(folder.path()).len()), (0, 1));
}

#[test]
fn another_model_under_the_same_name_replaces_every_vector() {
    let folder = tempfile::tempdir().unwrap();
    Words::new().cost_of(&methods(20), folder.path());
    assert_eq!(Words { dimensions: 8, ..Words::new() }.cost_of(&methods(21), folder.path()), 21);
}

#[test]
fn unusable_vectors_are_an_error() {
    struct Fixed(Vec<Vec<f32>>);
    impl Embedder for Fixed {
        fn identity(&self) -> String {
            String::new()
        }
        fn embed(&self, _: &[String]) -> Result<Vec<Vec<f32>>, String> {
            Ok(self.0.clone())
        }
    }
    let folder = tempfile::tempdir().unwrap();
    for second in [None, Some(vec![0.0]), Some(vec![f32::NAN]), Some(vec![1.0, 1.0])] {
        let embedder = Fixed([vec![1.0]].into_iter().chain(second).collect());
        let error = Index::build(&methods(2), &embedder, folder.path()).err().unwrap();
        assert!(error.starts_with("The embedding model answered with"), "{error}");
    }
}

#[test]
fn a_chunk_is_short_holds_code_and_no_part_of_a_secret() {
    let key = format!("-----BEGIN {0}-----\n{1}-----END {0}-----", "PRIVATE KEY", {
        format!("{}\n", "FAKE".repeat(16)).repeat(40)
    });
    let source = format!(
        "class A {{\n/**\n{}*/\nvoid open() {{\nString password = \"{}\";\n{}}}\n\
         String key() {{ return \"\"\"\n{key}\"\"\"; }}\nint[] wide() {{ return of({}0); }}\n}}",
        " * Opens it.\n".repeat(100),
        password(),
        "step();\n".repeat(500),
        "1, ".repeat(5000),
    );
    let (folder, words) = (tempfile::tempdir().unwrap(), Words::new());
    Index::build(&repository(&[("A.java", &source)]), &words, folder.path()).unwrap();

    let texts = words.texts.take();
    assert!(texts.iter().any(|text| text.contains("void open()") && text.ends_with("step();\n")));
    assert!(texts.iter().any(|text| text.starts_with("int[] wide()")));
    for text in texts {
        assert!(
            text.len() < 800 && !text.contains("FAKE") && !text.contains(&password()),
            "{text}"
        );
    }
}
