use crate::scan::testing::Case;
use crate::scan::triage::Seen;

const IMPORTS: &str = "import java.io.*;\nimport java.nio.file.*;\nimport java.util.*;\nimport java.util.zip.*;\n\
    import javax.xml.parsers.*;\nimport javax.xml.transform.*;\nimport javax.xml.transform.stream.*;\n";

const REQUEST: &str = "package javax.servlet;\npublic interface ServletRequest {\n\
    String getParameter(String name);\njava.io.InputStream getInputStream();\n}\n";

/// A class with these members.
pub(super) fn class(rule: &'static str, members: &str) -> Case {
    let text = format!(
        "{IMPORTS}import javax.servlet.ServletRequest;\n\npublic class Main {{\n{members}\n}}\n"
    );
    Case::new(rule, &text).beside(REQUEST)
}

/// A method with these lines, in which `name` comes from a request.
pub(super) fn method(rule: &'static str, lines: &str) -> Case {
    with_helpers(rule, lines, "")
}

pub(super) fn with_helpers(rule: &'static str, lines: &str, helpers: &str) -> Case {
    let lines = lines.replace('\n', "\n        ");
    let start = "    void run(ServletRequest request, File dir, Path root) throws Exception {\n        \
                 String name = request.getParameter(\"name\");";
    class(rule, &format!("{start}\n        {lines}\n    }}\n{helpers}"))
}

pub(super) fn is_flaw(case: &Case) -> bool {
    case.seen().is_some_and(|it| it.is_flaw())
}

pub(super) fn is_dismissed(case: &Case) -> bool {
    matches!(case.seen(), Some(Seen::Dismissed(_)))
}

#[track_caller]
pub(super) fn assert_has(text: &str, part: &str) {
    let ink = |it: &str| it.split_whitespace().collect::<String>();
    assert!(ink(text).contains(&ink(part)), "no `{part}` in:\n{text}");
}

#[test]
fn a_filter_or_a_choice_of_classes_makes_a_stream_harmless() {
    let case = |lines: &str| method("unsafe-deserialization", lines);
    let made = "new ObjectInputStream(«request.getInputStream()»)";
    assert!(is_flaw(&case(&format!("{made}.readObject();"))));
    assert!(is_dismissed(&case(&format!(
        "try (var in = {made}) {{ in.setObjectInputFilter(it -> null); }}"
    ))));
    let own = "protected Class<?> resolveClass(ObjectStreamClass it) { return String.class; }";
    assert!(is_dismissed(&case(&format!("Object in = {made} {{ {own} }};"))));
}

#[test]
fn yaml_is_reported_for_outside_text_unless_it_is_known_to_be_safe() {
    let case = |lines: &str| method("unsafe-yaml", lines);
    assert!(is_flaw(&case("«new Yaml()».load(name);")));
    assert_eq!(case("«new Yaml()».dump(name);").seen(), None);
    assert_eq!(case("«new Yaml()».load(\"a: 1\");").seen(), None);
    assert_eq!(
        case("Yaml yaml = «new Yaml(new SafeConstructor())»;\nyaml.load(name);").seen(),
        None
    );
    let inspector = "package org.yaml.snakeyaml.inspector; public interface TagInspector {}";
    assert!(is_dismissed(&case("«new Yaml()».load(name);").beside(inspector)));
}

#[test]
fn a_temporary_file_in_the_shared_folder_becomes_private() {
    let case = |lines: &str| method("insecure-temp-file", lines);
    let fixed = case("File file = «File.createTempFile(\"report\", null)»;").fixed();
    assert_has(&fixed, "File file = Files.createTempFile(\"report\", null).toFile();");
    assert_eq!(case("«File.createTempFile(\"report\", null, dir)»;").seen(), None);
    assert_eq!(
        case("File it = «File.createTempFile(\"work\", null)»;\nit.delete();\nit.mkdir();").seen(),
        None
    );
    assert!(
        case("«File.createTempFile(\"report\", null)»;")
            .at_level(6)
            .declined()
            .reason
            .contains("Java 7")
    );
}

#[test]
fn a_temporary_folder_is_made_in_one_step() {
    let case = |steps: &str| {
        let made = "File work = «File.createTempFile(\"work\", Long.toString(System.nanoTime()))»;";
        method("temp-directory-race", &format!("{made}\n{steps}\nwork.list();"))
    };
    let fixed =
        case("work.delete();\nif (!work.mkdir()) {\n    throw new IOException();\n}").fixed();
    assert_has(&fixed, "File work = Files.createTempDirectory(\"work\").toFile(); work.list();");
    assert!(
        case("work.delete();\nboolean isMade = work.mkdir();")
            .declined()
            .reason
            .contains("between")
    );
    assert_eq!(case("work.delete();").seen(), None);
}

#[test]
fn permissions_count_if_they_are_applied_and_not_copied() {
    let case = |lines: &str| method("world-writable-file", lines);
    let (add, apply) = ("«mode.add(OTHERS_WRITE)»;", "Files.setPosixFilePermissions(root, mode);");
    assert!(is_flaw(&case("«dir.setWritable(true, false)»;")));
    assert!(is_flaw(&case(&format!("{add}\n{apply}"))));
    assert!(!is_flaw(&case(add)));
    assert!(!is_flaw(&case(&format!("if ((bits & 2) != 0) {add}\n{apply}"))));
}
