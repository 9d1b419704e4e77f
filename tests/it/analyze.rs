//! `burnish analyze`, on a small legacy shop that doesn't build. A scripted model tests our logic alone.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::command::{Ran, burnish, write};
use crate::support::model::{ModelServer, Reply};

const DAO: &str = "core/src/shop/OrderDao.java";
const FILES: [(&str, &str); 11] = [
    (
        "pom.xml",
        "<project><properties><maven.compiler.source>1.6</maven.compiler.source></properties></project>",
    ),
    ("core/pom.xml", "<project/>"),
    ("web/pom.xml", "<project/>"),
    (
        DAO,
        r#"package shop;
import java.sql.*;
import sun.misc.BASE64Encoder;
public class OrderDao {
    private String password = "fake-pw-9Xq2";
    public void revoke(Statement statement, String id) throws SQLException {
        statement.executeUpdate("delete from orders where id = " + id);
        OrderBean.audit();
    }
    enum State { OPEN }
}"#,
    ),
    (
        "core/src/shop/OrderBean.java",
        "package shop;\r\n// Geändert\r\npublic class OrderBean implements javax.ejb.SessionBean {\r\n\
         OrderDao dao;\r\nstatic void audit() {}\r\npublic void revoke(String id) {\r\n\
         try { dao.revoke(null, id); } catch (Exception e) {}\r\n}\r\n\
         int fee(int a) { if (a > 0) if (a > 1) if (a > 2) if (a > 3) if (a > 4) return 1; return 0; } }",
    ),
    (
        "web/src/web/CancelAction.java",
        "package web;\nimport org.apache.struts.action.*;\npublic class CancelAction extends Action {\n\
         public ActionForward execute(ActionMapping m, ActionForm f, Object in, Object out) {\n\
         new shop.OrderBean().revoke(f.toString()); return null; } }",
    ),
    ("web/src/web/Broken.java", "package web;\nclass Broken { void f( }"),
    (
        "web/WEB-INF/struts-config.xml",
        "\u{feff}<struts-config><action-mappings>\n\
         <action path='/cancel`|@team' type='web.CancelAction'/></action-mappings></struts-config>",
    ),
    ("web/WEB-INF/web.xml", "<web-app>\n<servlet></web-app>"),
    ("web/show.jsp", "<%@ page import=\"shop.OrderBean\" %>\n<%= request.getParameter(\"id\") %>"),
    ("core/db.properties", "user=shop\ndb.password=fake-pw-7Lm4\n"),
];

struct Shop {
    project: TempDir,
    data: TempDir,
}

impl Shop {
    fn new() -> Self {
        let [project, data] = [(); 2].map(|()| tempfile::tempdir().expect("a folder is made"));
        FILES.iter().for_each(|(path, text)| write(project.path(), path, text));
        Self { project, data }
    }

    /// With an empty `PATH`, so that it finds no JVM and no scanner.
    fn command(&self, flags: &[&str]) -> Command {
        let mut command = burnish();
        command.current_dir(self.project.path()).env("BURNISH_DATA_DIR", self.data.path());
        command.env("PATH", "").arg("analyze").args(flags);
        command
    }

    fn run(&self, flags: &[&str]) -> Ran {
        Ran::of(&mut self.command(flags))
    }

    fn written(&self, folder: &str) -> BTreeMap<String, String> {
        let folder = self.project.path().join(folder);
        let read = |file: &Path| {
            let name = file.strip_prefix(&folder).ok()?.to_str()?.to_owned();
            Some((name, fs::read_to_string(file).ok()?))
        };
        ignore::Walk::new(&folder).flatten().filter_map(|it| read(it.path())).collect()
    }

    fn git(&self, arguments: &[&str]) {
        let mut git = Command::new("git");
        git.current_dir(self.project.path()).env("GIT_CONFIG_GLOBAL", "/dev/null");
        Ran::of(
            git.args(["-c", "user.name=A", "-c", "user.email=a@example.invalid"]).args(arguments),
        )
        .exits(0);
    }
}

fn each(list: &Value, key: &str) -> Value {
    list.as_array().into_iter().flatten().map(|it| it[key].clone()).collect()
}

#[test]
fn describes_a_project_that_does_not_build() {
    let ran = Shop::new().run(&["--json"]).exits(0);
    let found = ran.json();
    let classes = &found["classes"];
    assert_eq!(
        each(classes, "name"),
        json!(["shop.OrderBean", "shop.OrderDao", "web.CancelAction"])
    );
    assert_eq!(each(classes, "role"), json!(["session-bean", "repository", "struts-action"]));
    assert_eq!(
        each(classes, "depends_on"),
        json!([["shop.OrderDao"], ["shop.OrderBean"], ["shop.OrderBean"]])
    );
    assert_eq!(each(&classes[0]["risks"], "rule"), json!(["swallowed-exception"]));
    assert_eq!(each(&classes[1]["risks"], "kind"), json!(["removed-api", "secret", "injection"]));
    assert_eq!(each(&classes[1]["risks"], "line"), json!([3, 5, 7]));
    assert_eq!(each(&classes[1]["nested"], "name"), json!(["shop.OrderDao.State"]));
    assert_eq!(each(&found["file_risks"], "path"), json!(["core/db.properties", "web/show.jsp"]));
    assert_eq!(each(&found["modules"], "depends_on"), json!([[], ["core"]]));
    let entry = &found["entry_points"][0];
    assert_eq!(
        entry["flows"],
        json!([["CancelAction.execute", "OrderBean.revoke", "OrderDao.revoke"]])
    );
    assert_eq!(entry["writes"], json!(["orders"]));
    assert_eq!(
        each(&found["unread"], "path"),
        json!(["web/WEB-INF/web.xml", "web/src/web/Broken.java"])
    );
    assert!(ran.stderr.contains("Broken.java was not read"), "{}", ran.stderr);

    let plan = &found["plan"];
    assert_eq!(plan["target"], "jakarta");
    assert_eq!(each(&plan["waves"][0], "is_cycle"), json!([true]));
    assert_eq!(each(&plan["waves"][1], "classes"), json!([["web.CancelAction"]]));
    assert!(plan["waves"][0].to_string().contains("burnish run --stages coverage core/src/shop"));
}

#[test]
fn the_pages_come_again_from_the_json_alone_and_hold_no_secret() {
    let shop = Shop::new();
    shop.run(&["--out", "docs/first"]).exits(0);
    let first = shop.written("docs/first");
    assert!(first.values().all(|it| !it.contains("fake-pw")));
    assert!(first["README.md"].contains("web/src/web/Broken.java"));
    assert!(first["risks.md"].contains("(./../../core/src/shop/OrderDao.java#L7)"));
    assert!(first["entry-points.md"].contains("| `` /cancel`\\|@team `` |"));
    assert!(first["architecture.md"].contains("```mermaid"));

    fs::remove_dir_all(shop.project.path().join("core")).unwrap();
    shop.run(&["--from", "docs/first/analysis.json", "--out", "docs/second"]).exits(0);
    assert_eq!(shop.written("docs/second"), first);
    shop.run(&[
        "--from",
        "docs/first/analysis.json",
        "--out",
        "docs/second",
        "--target",
        "spring-boot",
    ])
    .exits(0);
    assert!(shop.written("docs/second")["plan.md"].contains("Turn EJBs into Spring beans"));

    shop.run(&["--out", "docs/first"]).exits(0);
    assert!(
        first.contains_key("classes/shop.md")
            && !shop.written("docs/first").contains_key("classes/shop.md")
    );
}

#[test]
fn a_model_adds_only_prose_whose_names_exist_and_is_asked_once() {
    let (shop, server) = (Shop::new(), ModelServer::ollama());
    server.answers(|request| {
        Reply::text(match request.prompt().contains("account of this method") {
            true => json!({ "account": "`fee` grades a number. It calls `OrderDao.refund`." }),
            false => json!({ "responsibilities": ["Works with `OrderBean`. <img src=x>", "Asks the PaymentGateway."] }),
        })
    });
    let run = || {
        let mut command = shop.command(&["--out", "out", "--json", "--language", "Deutsch"]);
        server.configure(&mut command);
        Ran::of(&mut command).exits(0)
    };
    let found = run().json();
    assert_eq!(
        found["classes"][1]["responsibilities"],
        json!(["Works with `OrderBean`. <img src=x>"])
    );
    assert_eq!(found["classes"][0]["members"][3]["account"], "`fee` grades a number.");
    assert!(found["remarks"].to_string().contains("4 sentences"), "{}", found["remarks"]);
    assert!(shop.written("out")["classes/shop.md"].contains("&lt;img src=x&gt;"));
    assert!(
        server
            .chats()
            .iter()
            .all(|it| it.prompt().contains("Deutsch") && !it.raw.contains("fake-pw"))
    );

    let again = run();
    assert_eq!((again.json(), server.chats().len()), (found, 4));
    assert!(again.stderr.contains("unchanged since the last time"), "{}", again.stderr);
}

#[test]
fn hot_spots_come_from_history_and_outlive_a_move() {
    let shop = Shop::new();
    shop.git(&["init"]);
    for lines in 0..3 {
        write(shop.project.path(), FILES[4].0, FILES[4].1.to_owned() + &"\n".repeat(lines));
        shop.git(&["add", "--all"]);
        shop.git(&["commit", "--message=Change"]);
    }
    shop.git(&["mv", "core", "heart"]);
    shop.git(&["commit", "--message=Move"]);
    let found = shop.run(&["--json"]).exits(0).json();
    assert_eq!(
        found["hot_spots"],
        json!([{ "class": "shop.OrderBean", "commits": 2, "authors": 1, "complexity": 16 }])
    );
}

#[test]
fn a_folder_narrows_the_classes_but_not_what_they_depend_on() {
    let found = Shop::new().run(&["web", "--json"]).exits(0).json();
    assert_eq!(each(&found["classes"], "depends_on"), json!([["shop.OrderBean"]]));
}

#[test]
fn bad_input_is_refused_with_its_remedy() {
    let shop = Shop::new();
    write(shop.project.path(), "README.md", "Ours");
    assert!(shop.run(&["--out", "."]).exits(2).stderr.contains("README.md is not Burnish's"));
    assert_eq!(shop.written("")["README.md"], "Ours");
    assert!(shop.run(&["--out", "pom.xml"]).exits(2).stderr.contains("Give --out a folder"));
    assert!(
        shop.run(&["--from", "pom.xml", "--out", "o"])
            .exits(2)
            .stderr
            .contains("Name the analysis.json")
    );
    write(shop.project.path(), "later.json", r#"{"schema": 2}"#);
    assert!(shop.run(&["--from", "later.json", "--json"]).exits(2).stderr.contains("schema 2"));
    shop.run(&["missing", "--out", "o"]).exits(2);
    shop.run(&[]).exits(2);
}
