use super::*;
use crate::config::Build;
use crate::store::class_paths::Memory;

#[test]
fn class_paths_are_recalled_only_while_the_build_would_give_them_again() {
    let scratch = tempfile::tempdir().unwrap();
    let (data, top) = (scratch.path().join("data"), scratch.path().canonicalize().unwrap());
    for file in [".git", "lib/a.jar"] {
        write(&top.join(file), "");
    }
    write(&top.join("pom.xml"), "<project>\r\n");
    let class_paths = ClassPaths { paths: [vec!["lib/a.jar".into()]].into(), is_complete: true };
    let committed = [("pom.xml".to_owned(), b"<project>\n".to_vec())];
    let usual = Build::default();
    let memory = Memory::new(class_paths.clone(), vec!["core".into()], &committed, &usual);
    memory.save(&data, &top).unwrap();
    let recall = |root: &str, build_file: &str, build: &Build| {
        let folder = top.join(root);
        let (memory, top) = Memory::find(&data, &folder)?;
        memory.recall(top, &[root.into()], &[build_file.into()], build)
    };

    assert_eq!(recall("", "pom.xml", &usual), Some(class_paths));
    assert!(recall("core", "pom.xml", &usual).is_some());
    assert!(recall("examples", "pom.xml", &usual).is_none());
    assert!(recall("", "new/pom.xml", &usual).is_none());
    let with_profile = Build { arguments: vec!["-Pold".into()], ..Build::default() };
    assert!(recall("", "pom.xml", &with_profile).is_none());

    write(&top.join("pom.xml"), "<project >\n");
    assert!(recall("", "pom.xml", &usual).is_none());
    write(&top.join("pom.xml"), "<project>\n");
    assert!(recall("", "pom.xml", &usual).is_some());
    fs::remove_file(top.join("lib/a.jar")).unwrap();
    assert!(recall("", "pom.xml", &usual).is_none());

    let file = fs::read_dir(data.join("class-paths")).unwrap().next().unwrap().unwrap().path();
    write(&file, fs::read_to_string(&file).unwrap().replace("\"version\":1", "\"version\":2"));
    assert!(Memory::find(&data, &top).is_none());
}
