use super::equipment::{Equipment, Part};
use super::lack::{Lack, Library};
use super::text::Saved;
use super::{gradle, pom, wants_mocks};
use crate::finding::Snapshot;
use crate::toolchain::build::model::Declared;

fn junit() -> Lack {
    Lack { libraries: vec![Library::new("g", "a", Some("1"))], ..Lack::default() }
}

/// The lines that `after` adds, with their numbers. It may change no other.
fn added(before: &str, after: &str) -> String {
    let diff = similar::TextDiff::from_lines(before, after);
    let lines =
        diff.iter_all_changes().filter(|it| it.old_index().is_none() || it.new_index().is_none());
    lines.map(|it| format!("{}{}", it.new_index().expect(after) + 1, it.value())).collect()
}

#[test]
fn a_dependency_joins_the_projects_own_and_no_look_alike() {
    let before = "<project>
\t<!-- <dependencies></dependencies> -->
\t<description><![CDATA[<dependencies></dependencies>]]></description>
\t<dependencyManagement><dependencies></dependencies></dependencyManagement>
\t<dependencies>
\t\t<dependency><groupId>x</groupId></dependency> <!-- why -->
\t</dependencies>
\t<build><plugins><plugin><dependencies/></plugin></plugins></build>
\t<profiles><profile><dependencies/></profile></profiles>
</project>";
    assert_eq!(
        added(before, &pom::add(before, &junit()).unwrap()),
        "7\t\t<dependency>\n8\t\t\t<groupId>g</groupId>\n9\t\t\t<artifactId>a</artifactId>\n\
         10\t\t\t<version>1</version>\n11\t\t\t<scope>test</scope>\n12\t\t</dependency>\n"
    );
}

#[test]
fn missing_sections_take_their_usual_places() {
    let before = "<project>
  <name>x</name> <!-- short -->

  <profiles>
    <profile><build><plugins/></build></profile>
  </profiles>
</project>
";
    let lack = Lack { surefire: Some("3"), ..junit() };
    insta::assert_snapshot!(pom::add(before, &lack).unwrap(), @r"
    <project>
      <name>x</name> <!-- short -->

      <dependencies>
        <dependency>
          <groupId>g</groupId>
          <artifactId>a</artifactId>
          <version>1</version>
          <scope>test</scope>
        </dependency>
      </dependencies>

      <build>
        <plugins>
          <plugin>
            <groupId>org.apache.maven.plugins</groupId>
            <artifactId>maven-surefire-plugin</artifactId>
            <version>3</version>
          </plugin>
        </plugins>
      </build>

      <profiles>
        <profile><build><plugins/></build></profile>
      </profiles>
    </project>
    ");
}

#[test]
fn a_declared_surefire_only_gets_its_version() {
    let before = "<project>\n <build><plugins><plugin>\n  <artifactId>maven-surefire-plugin</artifactId>\n  \
                  <configuration/>\n </plugin></plugins></build>\n</project>";
    let lack = Lack { surefire: Some("3"), ..Lack::default() };
    assert_eq!(added(before, &pom::add(before, &lack).unwrap()), "4  <version>3</version>\n");
}

#[test]
fn an_empty_element_is_opened_and_a_broken_pom_is_left() {
    let edited = pom::add("<project>\n  <dependencies />\n</project>", &junit()).unwrap();
    assert!(edited.starts_with("<project>\n  <dependencies>\n    <dependency>\n"), "{edited}");
    assert!(edited.ends_with("    </dependency>\n  </dependencies>\n</project>"), "{edited}");
    for broken in ["", "<project><dependencies></project>", "<project>", "<settings/>"] {
        assert_eq!(pom::add(broken, &junit()), None);
    }
}

#[test]
fn encodings_and_line_ends_are_kept() {
    let before = "<project>\r\n  <name>Zoë</name>\r\n</project>\r\n";
    let after = pom::add(&before.replace("\r\n", "\n"), &junit()).unwrap().replace('\n', "\r\n");
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| text.chars().map(|it| it as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let saved = Saved::read(&encode(before));
        assert_eq!(saved.bytes_of(&pom::add(&saved.text, &junit()).unwrap()), encode(&after));
    }
}

fn script(before: &str, path: &str) -> Option<String> {
    let files: Snapshot = [(path.to_owned(), before.as_bytes().to_vec())].into_iter().collect();
    gradle::add(before, path, &Lack { platform: true, ..junit() }, &files, false)
}

#[test]
fn a_groovy_script_gets_lines_in_its_own_blocks() {
    let before = r#"buildscript {
  dependencies { classpath 'x:y:1' }
}
repositories { mavenCentral() }
// dependencies {
def odd = "${ ['}': "{"] }" + '''
dependencies {''' =~ /'{/
dependencies {
  api 'b:c:2' // why
}
tasks.named('test') {
  maxHeapSize = '1g'
}
"#;
    assert_eq!(
        added(before, &script(before, "build.gradle").unwrap()),
        "10  testImplementation 'g:a:1'\n14  useJUnitPlatform()\n"
    );
    assert_eq!(script("dependencies {", "build.gradle"), None);
}

#[test]
fn a_bare_script_gets_new_blocks() {
    let blocks = "repositories {\n    mavenCentral()\n}\n\ndependencies {\n    ";
    assert_eq!(
        script("plugins { java }\n", "build.gradle.kts").unwrap(),
        format!(
            "plugins {{ java }}\n\n{blocks}testImplementation(\"g:a:1\")\n}}\n\n\
             tasks.test {{\n    useJUnitPlatform()\n}}\n"
        )
    );
    assert!(script("", "build.gradle").unwrap().starts_with(blocks));
}

fn lack(level: u16, parts: &[(Part, &str)], declared: &Declared) -> String {
    let parts = parts.iter().map(|(part, version)| (*part, (*version).to_owned())).collect();
    let has = Equipment { parts, level, jdk: level.max(8), ..Equipment::default() };
    let words = Lack::of(&has, declared, true).map_or_else(|why| why, |it| it.in_words());
    words.replace("org.junit.jupiter:", "").replace("org.mockito:", "").replace('`', "")
}

fn maven(surefire: &str, is_runner_pinned: bool) -> Declared {
    Declared { runner_version: surefire.to_owned(), is_runner_pinned, ..Declared::default() }
}

#[test]
fn versions_suit_the_java_release_and_the_runner() {
    assert_eq!(
        lack(8, &[], &maven("2.12.4", false)),
        "junit-jupiter:5.13.4, mockito-core:4.11.0, mockito-junit-jupiter:4.11.0 and \
         Surefire 3.5.4, which runs JUnit 5"
    );
    assert_eq!(lack(7, &[], &maven("3.2.5", false)), "junit:junit:4.13.2 and mockito-core:2.28.2");
    assert_eq!(lack(17, &[], &maven("2.19", true)), "junit:junit:4.13.2 and mockito-core:5.20.0");
    assert_eq!(
        lack(17, &[(Part::ByteBuddy, "1.12.7")], &maven("2.22.2", true)),
        "junit-jupiter:5.10.2 and mockito-core:4.11.0"
    );
}

#[test]
fn what_is_there_or_managed_is_not_repeated() {
    let mut declared = maven("3.5.3", true);
    assert_eq!(lack(17, &[(Part::JUnit4, "4.12"), (Part::Mockito, "")], &declared), "");
    assert_eq!(lack(17, &[(Part::TestNg, "7.8")], &declared), "mockito-core:5.20.0");
    assert!(lack(17, &[(Part::JUnit3, "3.8.1")], &declared).contains("Raise junit:junit"));
    assert!(lack(17, &[(Part::Jupiter, "5.9")], &maven("2.19", true)).contains("can't run"));
    for id in ["org.junit.jupiter:junit-jupiter", "org.mockito:mockito-core"] {
        declared.managed.insert(id.to_owned(), "5.14.2".to_owned());
    }
    assert_eq!(lack(17, &[], &declared), "junit-jupiter and mockito-core");
}

#[test]
fn gradle_needs_an_engine_a_launcher_and_the_platform() {
    let declared = Declared { framework: "JUnit".to_owned(), ..maven("9.3", false) };
    assert_eq!(
        lack(17, &[(Part::Jupiter, "5.9.3"), (Part::Mockito, "")], &declared),
        "junit-jupiter-engine:5.9.3, org.junit.platform:junit-platform-launcher and useJUnitPlatform()"
    );
}

#[test]
fn only_collaborators_call_for_mocks() {
    let wants = |code: &str| {
        let files = [
            ("a/A.java", code),
            ("a/Store.java", "interface Store { int size(); }"),
            ("a/Shape.java", "interface Shape { int area(); } class Dot implements Shape {}"),
        ];
        let files = files.map(|(path, text)| (path.to_owned(), text.as_bytes().to_vec()));
        wants_mocks("a/A.java", &files.into_iter().collect())
    };
    assert!(wants("class A { @EJB private Shape shape; }"));
    assert!(wants("@Service class A { private final Shape shape; }"));
    assert!(wants("class A { private final Store store; }"));
    assert!(wants("import java.sql.*; class A { int read(ResultSet rows) { return 0; } }"));
    assert!(!wants("class A { private Shape shape; void draw(Connection line) {} }"));
    assert!(!wants("import java.util.List; @Service class A { int size; List<Store> all; }"));
    assert!(!wants("class A {"));
}
