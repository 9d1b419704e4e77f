//! The library, read from what javac and `jar` really write.

mod class_files;
mod remembering;
mod searching;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use zip::write::SimpleFileOptions;

use super::ClassPaths;
use crate::finding::Snapshot;
use crate::java::library::Library;

fn write(file: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, bytes).unwrap();
}

fn run(program: &str, folder: &Path, arguments: &[&str]) {
    let mut command = Command::new(program);
    command.current_dir(folder).arg("-J-XX:TieredStopAtLevel=1").args(arguments);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Compiles `sources` into `folder/classes`.
fn compile(folder: &Path, sources: &[(&str, &str)]) -> PathBuf {
    let mut arguments = vec!["-encoding", "UTF-8", "-d", "classes"];
    for (path, text) in sources {
        write(&folder.join(path), text);
        arguments.push(path);
    }
    run("javac", folder, &arguments);
    folder.join("classes")
}

fn jar(file: PathBuf, entries: &[(&str, &[u8])]) -> PathBuf {
    let mut jar = zip::ZipWriter::new(fs::File::create(&file).unwrap());
    for (name, bytes) in entries {
        jar.start_file(*name, SimpleFileOptions::default()).unwrap();
        jar.write_all(bytes).unwrap();
    }
    jar.finish().unwrap();
    file
}

/// As a build would give it.
fn library(paths: &[&[&PathBuf]]) -> Library {
    let paths = paths.iter().map(|path| path.iter().copied().cloned().collect()).collect();
    ClassPaths { paths, is_complete: true }.open(Path::new("/"), &Snapshot::default())
}
