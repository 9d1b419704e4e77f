//! Holds the semantic model to javac: whatever it is sure of must be what the compiler finds.

mod dump;
mod questions;
mod spelling;
mod tally;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs, thread};

use dump::{Dump, RELEASE, ROOT};
use questions::Examiner;
use tally::Tally;

use crate::finding::Snapshot;
use crate::java::library::Library;
use crate::java::{File, Project, Setting, Source, Unit};
use crate::store::class_paths::ClassPaths;

/// Between them they have generics, lambdas, bit twiddling and every kind of statement.
const JDK_PACKAGES: [&str; 4] = ["java/util", "java/util/stream", "java/time", "java/lang/invoke"];

#[test]
fn the_model_agrees_with_javac_on_tricky_code() {
    let entries = |folder| {
        let all = fs::read_dir(format!("{ROOT}/tests/cases/{folder}")).unwrap();
        all.map(|entry| entry.unwrap().path())
    };
    let mut projects = vec![PathBuf::from(format!("{ROOT}/tests/cases/model"))];
    projects.extend(entries("syntax").chain(entries("refactor").filter(|it| it.is_dir())));
    let Some(printed) = dump::attribute(&[], &projects) else { return };
    let tally = compare(&printed, &Arc::default(), &|_| true);
    assert_agreement(&tally, 0.9);

    // Without the sources that the others build on, it knows less but is no more often wrong.
    let tally = compare(&printed, &Arc::default(), &|path| !path.starts_with("library/"));
    assert_agreement(&tally, 0.85);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn the_model_agrees_with_javac_on_the_sources_of_the_jdk() {
    let Some(Ok(zip)) = dump::jdk().map(|home| fs::File::open(home.join("lib/src.zip"))) else {
        return eprintln!("skipped: no JDK {RELEASE} has its sources");
    };
    let (mut zip, folder) = (zip::ZipArchive::new(zip).unwrap(), tempfile::tempdir().unwrap());
    let names: Vec<String> =
        zip.file_names_raw().map(|it| String::from_utf8_lossy(it).into_owned()).collect();
    for name in &names {
        let Some(path) = name.strip_prefix("java.base/") else { continue };
        if let Some((package, _)) = path.rsplit_once('/').filter(|it| JDK_PACKAGES.contains(&it.0))
        {
            fs::create_dir_all(folder.path().join(package)).unwrap();
            let mut copy = fs::File::create(folder.path().join(path)).unwrap();
            std::io::copy(&mut zip.by_name(name).unwrap(), &mut copy).unwrap();
        }
    }
    let patch = format!("--patch-module=java.base={}", folder.path().display());
    let printed = dump::attribute(&[patch], &[folder.path().to_owned()]).unwrap();
    // A tenth of their calls go to internal classes, which the table of the JDK leaves out.
    assert_agreement(&compare(&printed, &Arc::default(), &|_| true), 0.85);
}

/// `docs/semantics.md` describes the variables.
#[test]
fn the_model_agrees_with_javac_on_a_given_folder() {
    let given = |name: &str| env::var(format!("BURNISH_ORACLE_{name}")).ok();
    let Some(folder) = given("SOURCES") else {
        return eprintln!("skipped: BURNISH_ORACLE_SOURCES is not set");
    };
    let printed =
        given("DUMP").and_then(|path| fs::read_to_string(path).ok()).unwrap_or_else(|| {
            let options = given("JAVAC_OPTIONS").unwrap_or_default();
            let options: Vec<String> = options.split_whitespace().map(str::to_owned).collect();
            let printed = dump::attribute(&options, &[PathBuf::from(&folder)]).unwrap();
            given("DUMP").into_iter().for_each(|path| fs::write(path, &printed).unwrap());
            printed
        });
    let library = given("CLASS_PATH").map_or_else(Library::default, |jars| {
        ClassPaths::parse(&jars).unwrap().open(Path::new(&folder), &Snapshot::default())
    });
    let tally = compare(&printed, &Arc::new(library), &|_| true);
    if let Some(path) = given("UNSURE") {
        fs::write(path, tally.unsure.join("\n")).unwrap();
    }
    assert_agreement(&tally, 0.0);
}

/// A model that never answered would never be wrong.
#[track_caller]
fn assert_agreement(tally: &Tally, least_answered: f64) {
    println!("{tally}");
    assert!(tally.wrong.is_empty(), "wrong answers:\n{}", tally.wrong.join("\n"));
    for topic in ["type", "meaning", "method", "constant", "completes", "final"] {
        assert!(tally.answered(topic) >= least_answered, "{topic}:\n{}", tally.unsure.join("\n"));
    }
}

fn compare(printed: &str, library: &Arc<Library>, shows: &(dyn Fn(&str) -> bool + Sync)) -> Tally {
    let all = || {
        let mut tally = Tally::default();
        for mut dump in dump::projects(printed) {
            assert_eq!(dump.error, None, "{} doesn't compile", dump.top);
            dump.files.retain(|(path, _)| shows(path));
            let setting = Setting { library: Arc::clone(library), ..Setting::default() };
            compare_project(&dump, setting, &mut tally);
        }
        tally
    };
    let roomy = thread::Builder::new().stack_size(File::STACK_BYTES);
    thread::scope(|scope| roomy.spawn_scoped(scope, all).unwrap().join().unwrap())
}

fn compare_project(dump: &Dump<'_>, setting: Setting, tally: &mut Tally) {
    let units = dump.files.iter().map(|&(path, _)| {
        let top = Path::new(dump.top);
        let (name, saved) =
            if path.is_empty() { (dump.top, top.to_owned()) } else { (path, top.join(path)) };
        let source = Source::parse(&fs::read(saved).unwrap().into());
        tally.count("parsed", source.is_ok().then_some(true), || name.to_owned());
        (name, source.ok().map(|it| Arc::new(Unit::new(it))))
    });
    let project = Project::new(RELEASE, setting, units);
    for home in project.homes() {
        let (_, lines) =
            dump.files.iter().find(|it| it.0.is_empty() || *it.0 == *home.path).unwrap();
        Examiner { file: &File::new(&project, home), facts: dump::facts(lines), tally }.examine();
    }
}
