use crate::scan::system::tests::{assert_has, class, is_dismissed, is_flaw, method, with_helpers};
use crate::scan::testing::Case;

const HELPERS: &str = r#"
    static void demand(File folder, File file) throws IOException {
        if (!file.getCanonicalFile().toPath().startsWith(folder.toPath())) throw new IOException();
    }
    static boolean isInside(Path folder, Path path) { return path.normalize().startsWith(folder); }
    static void touch(File file) {}"#;

fn case(lines: &str) -> Case {
    with_helpers("path-traversal", lines, HELPERS)
}

#[test]
fn a_check_that_comes_before_every_use_dismisses() {
    for lines in [
        "Path it = root.resolve(«name»).normalize(); if (!it.startsWith(root)) return; Files.delete(it);",
        "Path it = root.resolve(«name»); if (it.toRealPath().startsWith(root)) { Files.delete(it); }",
        "File it = new File(dir, «name»); String full = it.getCanonicalPath(); boolean isIn = full.startsWith(dir + File.separator); if (!isIn) throw new IOException(); it.delete();",
        "File it = new File(dir, «name»); demand(dir, it); it.delete();",
        "Path it = root.resolve(«name»); if (!isInside(root, it)) return; Files.delete(it);",
        r#"if (name == null || name.contains("..")) return; new FileReader(«"/srv/" + name»);"#,
        r#"if (name.indexOf("..") != -1) return; new File(dir, «name»).delete();"#,
        "String last = new File(«name»).getName();",
    ] {
        assert!(is_dismissed(&case(lines)), "{lines}");
    }
}

#[test]
fn a_check_that_protects_nothing_does_not() {
    for lines in [
        "Path it = root.resolve(«name»); if (!it.startsWith(root)) return; Files.delete(it);",
        "Path it = root.resolve(«name»).normalize(); if (it.startsWith(root)) return; Files.delete(it);",
        "Path it = root.resolve(«name»).normalize(); if (!it.startsWith(root)) touch(dir); Files.delete(it);",
        "Path it = root.resolve(«name»).normalize(); Files.delete(it); if (!it.startsWith(root)) return;",
        "Path it = root.resolve(«name»).normalize(); if (dir == null && !it.startsWith(root)) return; Files.delete(it);",
        "File it = new File(dir, «name»); try { demand(dir, it); } catch (IOException e) {} it.delete();",
        "File it = new File(dir, «name»); touch(it); it.delete();",
        r#"if (request.getParameter("b").contains("..")) return; new File(dir, «name»).delete();"#,
    ] {
        assert!(is_flaw(&case(lines)), "{lines}");
    }
    assert_eq!(case("File it = new File(dir, name); new FileReader(«it»);").seen(), None);
    assert_eq!(case("dir.toURI().resolve(«name»);").seen(), None);
}

#[test]
fn an_archive_unpacks_what_stays_inside() {
    let members = r#"
    static String place(ZipEntry entry, File folder) throws IOException {
        File target = new File(folder, «entry.getName()»);
        return target.getPath();
    }

    public static void main(String[] arguments) {
        for (String name : List.of("a/b", "./", "a/../c", "../d", "a/../../e")) {
            try {
                System.out.print(new File(place(new ZipEntry(name), new File("."))).getName());
            } catch (IOException e) {
                System.out.print("!");
            }
        }
    }"#;
    assert_eq!(class("zip-slip", members).fixed_and_run().1.trim(), "b.c!!");
}

#[test]
fn a_path_that_is_used_in_place_gets_a_name_and_its_check_is_recognised() {
    let fixed = method(
        "path-traversal",
        "try (Reader in = new FileReader(«dir + \"/img/small-\" + name»)) {\n}",
    )
    .fixed();
    assert_has(&fixed, r#"String path = dir + "/img/small-" + name; if (!Paths.get(path)"#);
    assert_has(&fixed, r#".startsWith(Paths.get(dir + "/img").toAbsolutePath().normalize())"#);
    for (old, new) in [("Reader(path)", "Reader(«path»)"), ("get(path)", "get(«path»)")] {
        let again = Case::new("path-traversal", &fixed.replace(old, new));
        assert!(is_dismissed(&again), "{new}");
    }
}

#[test]
fn a_computed_folder_is_evaluated_once() {
    let members = r#"
    Path home() { return null; }

    Path find(ServletRequest request) {
        return home().resolve(«request.getParameter("name")»);
    }"#;
    let fixed = class("path-traversal", members).fixed();
    assert_has(&fixed, "Path folder = home(); Path path = folder.resolve(");
    assert_has(&fixed, "throw new IllegalArgumentException(");
}

#[test]
fn without_a_folder_there_is_no_fix() {
    for lines in [
        "new File(«name»).delete();",
        r#"new File(«name», "index.html").delete();"#,
        r#"new File(request.getParameter("folder"), «name»).delete();"#,
        "new FileReader(«dir + name»);",
    ] {
        assert!(case(lines).declined().reason.contains("no folder"), "{lines}");
    }
}

#[test]
fn a_prefix_is_compared_by_whole_names() {
    let case = |lines: &str| {
        method("path-prefix-check", &format!("File it = new File(dir, name);\n{lines}"))
    };
    let fixed =
        case("if (!«it.getCanonicalPath().startsWith(dir.getCanonicalPath())») return;").fixed();
    assert_has(&fixed, "it.getCanonicalFile().toPath().startsWith(dir.getCanonicalPath())");
    let full = "String full = it.getCanonicalPath(), base = dir.getCanonicalPath();";
    assert_has(
        &case(&format!("{full}\n«full.startsWith(base)»;")).fixed(),
        "Paths.get(full).startsWith(base)",
    );
    let constant = case(&format!("{full}\n«full.startsWith(\"/srv/files\")»;"));
    assert!(constant.declined().could_harm);
    for fine in [
        "«full.startsWith(base + File.separator)»;",
        "base += '/'; «full.startsWith(base)»;",
        "«name.startsWith(base)»;",
    ] {
        assert_eq!(case(&format!("{full}\n{fine}")).seen(), None, "{fine}");
    }
}
