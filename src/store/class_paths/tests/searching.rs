use super::*;

const MANIFEST: &str = "META-INF/MANIFEST.MF";

#[test]
fn answers_only_what_holds_on_every_class_path() {
    let scratch = tempfile::tempdir().unwrap();
    let version = |members: &str| {
        let source = format!("package lib; public class Tool {{ {members} }}");
        let extra = ("Extra.java", "package lib; public class Extra {}");
        let classes = compile(scratch.path(), &[("Tool.java", &source), extra]);
        ["lib/Tool.class", "lib/Extra.class"].map(|it| fs::read(classes.join(it)).unwrap())
    };
    let [first, extra] = version("public int size() { return 1; }");
    let [mended, _] = version("private int size; public int size() { return size; }");
    let [second, _] = version("public long size() { return 1; }");
    let jar = |name: &str, entries: &[(&str, &[u8])]| jar(scratch.path().join(name), entries);
    let old = &jar("old.jar", &[("lib/Tool.class", &first)]);
    let patched = &jar("patched.jar", &[("lib/Tool.class", &mended)]);
    let new = &jar("new.jar", &[("lib/Tool.class", &second), ("lib/Extra.class", &extra)]);
    let size = |paths: &[&[&PathBuf]]| {
        library(paths).class("lib.Tool").map(|it| it.methods_named("size")[0].result.to_string())
    };
    let declares = |paths: &[&[&PathBuf]]| {
        ["Tool", "Extra", "Other"].map(|name| library(paths).declares("lib", name, 17))
    };

    assert_eq!(size(&[&[old, new]]).unwrap(), "int");
    assert_eq!(size(&[&[new, old]]).unwrap(), "long");
    assert_eq!(size(&[&[old], &[patched], &[]]).unwrap(), "int");
    assert_eq!(size(&[&[old], &[new]]), None);
    assert_eq!(declares(&[&[old, new], &[]]), [Some(true), Some(true), Some(false)]);
    assert_eq!(declares(&[&[old], &[new]]), [Some(true), None, Some(false)]);
    assert_eq!(library(&[&[old]]).declares("other", "Tool", 17), None);

    let releases = |later: &[u8]| {
        let entries = [
            (MANIFEST, &b"Multi-Release: true\n"[..]),
            ("lib/Tool.class", &first),
            ("META-INF/versions/11/lib/Tool.class", later),
            ("META-INF/versions/11/lib/Extra.class", &extra),
        ];
        jar("releases.jar", &entries)
    };
    assert_eq!(size(&[&[&releases(&mended)]]).unwrap(), "int");
    assert_eq!(size(&[&[&releases(&second)]]), None);
    assert_eq!(declares(&[&[&releases(&mended)]]), [Some(true), None, Some(false)]);

    let manifest = b"Class-Path: gone.jar pointer.jar ne\r\n w.jar\r\n";
    assert_eq!(size(&[&[&jar("pointer.jar", &[(MANIFEST, manifest)]), old]]).unwrap(), "long");

    let (pom, cut) = (&scratch.path().join("a.pom"), &scratch.path().join("cut.jar"));
    write(pom, "<project/>");
    write(cut, &fs::read(new).unwrap()[..200]);
    assert_eq!(declares(&[&[pom, old]]), [Some(true), Some(false), Some(false)]);
    assert_eq!(declares(&[&[old, cut]]), [Some(true), None, None]);
    let bomb = jar("bomb.jar", &[("lib/Tool.class", &[first, vec![0; 17 << 20]].concat())]);
    assert_eq!(size(&[&[&bomb]]), None);

    let open = |sources: &[&str]| {
        let sources = sources.iter().map(|path| (path.to_string(), Vec::new())).collect();
        ClassPaths::unordered(["new.jar".into()].into_iter()).open(scratch.path(), &sources)
    };
    assert_eq!(open(&[]).declares("lib", "Other", 17), None);
    assert!(open(&["src/lib/Tool.java", "src/mylib/Extra.java"]).class("lib.Extra").is_some());
    assert!(open(&["src/lib/Tool.java", "lib/Extra.java"]).class("lib.Extra").is_none());
}

#[test]
fn before_modules_an_unseen_jar_may_add_to_a_javax_package() {
    assert_eq!(Library::default().declares("javax.sql", "Other", 8), None);
    assert_eq!(Library::default().declares("javax.sql", "Other", 11), Some(false));
    assert_eq!(Library::default().declares("java.sql", "Other", 8), Some(false));
    assert_eq!(library(&[]).declares("javax.sql", "Other", 8), Some(false));
}

#[test]
fn a_class_path_may_be_in_a_file_and_have_wildcards() {
    let scratch = tempfile::tempdir().unwrap();
    let top = scratch.path().canonicalize().unwrap();
    let expected = ["z.jar", "lib/a.jar", "lib/b.JAR"].map(|name| top.join(name));
    expected.iter().chain([&top.join("lib/notes.txt")]).for_each(|file| write(file, ""));
    write(&top.join("path.txt"), format!("{0}/z.jar::{0}/lib/*\n", top.display()));
    let parsed = ClassPaths::parse(&format!("@{}/path.txt", top.display())).unwrap();
    assert_eq!(parsed.paths, [expected.to_vec()].into());
}
