use crate::scan::system::tests::{assert_has, class, is_dismissed, is_flaw, method};
use crate::scan::testing::Case;

fn case(lines: &str) -> Case {
    method("command-injection", &lines.replace("exec(", "Runtime.getRuntime().exec("))
}

#[test]
fn only_what_is_read_as_code_is_a_flaw() {
    for harmless in [
        r#"new ProcessBuilder("ping", "-c", «name»);"#,
        r#"new ProcessBuilder("python3", "-u", "report.py", «name»);"#,
        r#"new ProcessBuilder("sh", "-c", "ls \"$1\" | wc", "sh", «name»);"#,
        r#"exec(«new String[] {"sudo", "ls", name}»);"#,
        r#"String[] words = {"git", "log", "--author=" + name}; exec(«words»);"#,
        r#"List<String> all = new ArrayList<>(); all.add("ls"); all.add(name); new ProcessBuilder(«all»);"#,
        r#"List<String> all = new ArrayList<>(); if (dir == null) { all.add("a.exe"); } else { all.add("a"); } all.add(name); new ProcessBuilder(«all»);"#,
        r#"exec("date", «new String[] {"TZ=" + name}»);"#,
    ] {
        assert!(is_dismissed(&case(harmless)), "{harmless}");
    }
    for flaw in [
        r#"exec(«"ping " + name»);"#,
        r#"new ProcessBuilder(«name», "-v");"#,
        r#"new ProcessBuilder("bash", "-o", "pipefail", "-c", «name»);"#,
        r#"new ProcessBuilder("sudo", "/bin/sh", "-c", «name»);"#,
        r#"new ProcessBuilder("cmd", "/c", "dir", «name»);"#,
        r#"new ProcessBuilder("perl", "-e", «name»);"#,
        r#"String shell = "sh"; if (dir == null) shell = "bash"; exec(«new String[] {shell, "-c", name}»);"#,
        r#"List<String> all = new ArrayList<>(); if (dir == null) { all.add("cmd"); } else { all.add("sh"); } all.add("-c"); all.add(name); new ProcessBuilder(«all»);"#,
        r#"String[] all = new String[3]; all[0] = "sh"; all[1] = "-c"; all[2] = name; exec(«all»);"#,
        r#"exec("date", «new String[] {name}»);"#,
        r#"exec("date", «new String[] {"LD_PRELOAD=" + name}»);"#,
    ] {
        assert!(is_flaw(&case(flaw)), "{flaw}");
    }
    assert_eq!(method("command-injection", "new Main().exec(«name»);").seen(), None);
}

#[test]
fn a_line_becomes_an_array() {
    let fixed = case("String line = \"cat -n \" + name.trim() + \".txt\";\nexec(«line»);").fixed();
    assert_has(&fixed, r#"String[] line = {"cat", "-n", "--", name.trim() + ".txt"};"#);
    let fixed =
        case(r#"exec(«String.format("git log --author=%s -n %d", name, name.length())»);"#).fixed();
    assert_has(
        &fixed,
        r#"new String[] {"git", "log", "--author=" + name, "-n", String.valueOf(name.length())}"#,
    );
}

#[test]
fn a_shell_that_is_not_needed_goes() {
    let lines =
        "String[] words = { \"/bin/bash\", \"-c\", \"ping -t 5 -c 5 \" + name };\nexec(«words»);";
    assert_has(
        &case(lines).fixed(),
        r#"{ "ping", "-t", "5", "-c", "5", "--", String.valueOf(name) }"#,
    );
    let lines = "if (name == null) return;\nString script = \"echo \" + name;\nnew ProcessBuilder(\"sh\", \"-c\", «script»);";
    assert_has(&case(lines).fixed(), r#"return; new ProcessBuilder("echo", name);"#);
}

#[test]
fn a_script_takes_its_values_as_parameters() {
    let members = r#"
    public static void show(String text) throws Exception {
        List<String> words = new ArrayList<>();
        words.add("sh");
        words.add("-c");
        words.add("echo '" + text + "' \"<" + text + ">\" 'a " + text + "' | tr a b");
        System.out.write(new ProcessBuilder(«words»).start().getInputStream().readAllBytes());
    }

    public static void main(String[] arguments) throws Exception {
        show("it's; $0");
    }"#;
    let (fixed, printed) = class("command-injection", members).fixed_and_run();
    assert_has(&fixed, r#""echo \"$1\" \"<${2}>\" 'a '\"$3\"'' | tr a b""#);
    assert_eq!(printed.trim(), "it's; $0 <it's; $0> b it's; $0");
}

#[test]
fn what_no_quoting_can_repair_is_explained() {
    for (lines, reason) in [
        (r#"new ProcessBuilder("cmd.exe", "/c", «"dir " + name»);"#, "cmd.exe"),
        (r#"exec(«"cmd /c dir " + name»);"#, "cmd.exe"),
        (r#"exec(«"sh -c " + name»);"#, "names the program"),
        (r#"exec(«name + " -v"»);"#, "names the program"),
        (r#"new ProcessBuilder("sh", "-c", «"cd /; " + name»);"#, "names the program"),
        (r#"new ProcessBuilder("sh", "-c", «"ls | awk '" + name + "'"»);"#, "names the program"),
        (r#"new ProcessBuilder("sh", "-c", «"echo $(ls " + name + ")"»);"#, "substitutions"),
        (r#"String options = name; exec(«"ls " + options»);"#, "several arguments"),
        (r#"exec("ls", «new String[] {name}»);"#, "environment"),
    ] {
        let declined = case(lines).declined().reason;
        assert!(declined.contains(reason), "{lines}: {declined}");
    }
}
