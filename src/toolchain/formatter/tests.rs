use super::{Invocation, find, without_ratchet};
use crate::config::FormatTool;
use crate::toolchain::build::Layout;

const SPOTLESS: &str =
    "<groupId>com.diffplug.spotless</groupId><artifactId>spotless-maven-plugin</artifactId>";
const SPRING: &str = "<groupId>io.spring.javaformat</groupId>\
                      <artifactId>spring-javaformat-maven-plugin</artifactId>";

fn found(files: &[(&str, &str)], chosen: FormatTool) -> Vec<Invocation> {
    let paths: Vec<String> = files.iter().map(|(path, _)| (*path).to_owned()).collect();
    let files = files.iter().map(|(path, text)| ((*path).to_owned(), text.as_bytes().to_vec()));
    find(&Layout::of(&paths, None), &files.collect::<Vec<_>>(), chosen)
}

fn goals(path: &str, text: &str) -> String {
    let all = found(&[(path, text)], FormatTool::Auto);
    all.iter().flat_map(|it| it.arguments(["A.java"].into_iter())).collect::<Vec<_>>().join(" ")
}

fn pom(name: &str, parent: &str, plugin: &str) -> String {
    format!(
        "<project><parent><artifactId>{parent}</artifactId></parent><artifactId>{name}</artifactId>\
         <build><plugins><plugin>{plugin}</plugin></plugins></build></project>"
    )
}

#[test]
fn a_plugin_is_run_with_the_execution_that_configures_it() {
    let java = "<configuration><java><googleJavaFormat/></java></configuration>";
    let of = |rest: &str| goals("pom.xml", &pom("a", "", &format!("{SPOTLESS}{rest}")));
    assert_eq!(of(java), "com.diffplug.spotless:spotless-maven-plugin:apply");
    let executions = format!(
        "<executions><execution><id>a</id></execution><execution>{java}<id>b</id></execution></executions>"
    );
    assert_eq!(of(&executions), "com.diffplug.spotless:spotless-maven-plugin:apply@b");
}

#[test]
fn a_mention_is_no_formatter() {
    let for_poms = format!("{SPOTLESS}<configuration><pom><sortPom/></pom></configuration>");
    let as_dependency = format!("<dependencies><dependency>{SPRING}</dependency></dependencies>");
    for plugin in [for_poms, as_dependency, format!("<!-- {SPRING} -->")] {
        assert_eq!(goals("pom.xml", &pom("a", "", &plugin)), "");
    }
    for script in [
        "// id 'io.spring.javaformat'",
        "checkstyle 'io.spring.javaformat:spring-javaformat-checkstyle:1'",
        "spotless { kotlin { ktlint() } }\njava { withSourcesJar() }",
    ] {
        assert_eq!(goals("build.gradle", script), "");
    }
}

#[test]
fn gradle_scripts_name_their_tasks() {
    assert_eq!(goals("build.gradle.kts", "id(\"io.spring.javaformat\")"), "formatMain formatTest");
    let script = "spotless {\n  kotlin { ktlint() }\n  java {\n googleJavaFormat() } }";
    assert_eq!(goals("build.gradle", script), "spotlessJavaApply");
}

#[test]
fn only_modules_that_inherit_the_plugin_are_formatted() {
    let (top, parent) = (pom("top", "", ""), pom("base", "base", SPRING));
    let (heir, other) = (pom("heir", "base", ""), pom("other", "top", ""));
    let files = [
        ("pom.xml", top.as_str()),
        ("base/pom.xml", &parent),
        ("heir/pom.xml", &heir),
        ("other/pom.xml", &other),
    ];
    let [invocation] = &found(&files, FormatTool::Auto)[..] else { panic!() };
    assert!(invocation.covers("heir/A.java") && !invocation.covers("other/A.java"));
    assert_eq!(invocation.arguments(["heir/A.java"].into_iter())[..2], ["-pl", "./heir/pom.xml"]);
}

#[test]
fn a_chosen_plugin_may_come_from_a_parent_elsewhere() {
    let files = [("pom.xml", &*pom("a", "corporate", SPRING))];
    let [invocation] = &found(&files, FormatTool::Spotless)[..] else { panic!() };
    assert_eq!(invocation.names, ["Spotless"]);
}

#[test]
fn a_ratchet_is_taken_out() {
    let without = |path, text: &str| without_ratchet(path, text.as_bytes());
    assert_eq!(without("pom.xml", "<a><ratchetFrom>main</ratchetFrom></a>").unwrap(), b"<a></a>");
    assert_eq!(without("build.gradle", "a {\n  ratchetFrom 'main'\n}").unwrap(), b"a {\n}");
    assert_eq!(without("build.gradle", "// ratchetFrom"), None);
}
