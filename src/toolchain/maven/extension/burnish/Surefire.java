package burnish;

import static burnish.Reflect.call;
import static burnish.Reflect.items;
import static burnish.Reflect.optional;
import static burnish.Reflect.text;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;

/** Records how one execution of Surefire or Failsafe ran its tests. */
final class Surefire {
    private final Object mojo;
    private final Object project;
    private final Map<File, Long> earlierReports;

    Surefire(Object mojo, Object project) throws ReflectiveOperationException {
        this.mojo = mojo;
        this.project = project;
        this.earlierReports = reports();
    }

    /** False if no test ran. */
    boolean record() throws ReflectiveOperationException, IOException {
        Map<File, Long> reports = reports();
        reports.entrySet().removeAll(earlierReports.entrySet());
        if (!reports.isEmpty()) {
            record("tests", reports.keySet());
        }
        return !reports.isEmpty();
    }

    /** How tests would have run. False if they are skipped. */
    boolean recordIdle() throws ReflectiveOperationException, IOException {
        if ((Boolean) call(mojo, "isSkipExecution")) {
            return false;
        }
        record("idle", Collections.emptySet());
        return true;
    }

    private void record(String kind, Set<File> reports) throws ReflectiveOperationException, IOException {
        Object folder = call(mojo, "getWorkingDirectory");
        Channel.record(
                kind,
                "module", Reflect.id(project),
                "jdk", jdk(),
                "working_folder", folder == null ? call(project, "getBasedir") : inFirstFork(folder),
                "class_path", classPath(),
                "jvm_arguments", jvmArguments(),
                "properties", inFirstFork((Map<?, ?>) call(mojo, "setupProperties")),
                "environment", inFirstFork((Map<?, ?>) call(mojo, "getEnvironmentVariables")),
                "reports", reports,
                "included_tags", commaSeparated(call(mojo, "getGroups")),
                "excluded_tags", commaSeparated(call(mojo, "getExcludedGroups")),
                "excluded_tests", Channel.planned("exclude-test"));
    }

    private Map<File, Long> reports() throws ReflectiveOperationException {
        Map<File, Long> found = new TreeMap<>();
        for (Object item : items(((File) call(mojo, "getReportsDirectory")).listFiles())) {
            File file = (File) item;
            if (file.getName().startsWith("TEST-")) {
                found.put(file, file.lastModified());
            }
        }
        return found;
    }

    private String jdk() throws ReflectiveOperationException {
        String java = text(optional(mojo, "getJvm"));
        Object toolchain = optional(mojo, "getToolchain");
        if (java.isEmpty() && toolchain != null) {
            java = text(call(toolchain, "findTool", "java"));
        }
        File program = new File(java);
        return program.isAbsolute() ? program.getParentFile().getParent() : System.getProperty("java.home");
    }

    private Object classPath() throws ReflectiveOperationException {
        Object path = call(mojo, "generateTestClasspath");
        Object unwrapped = optional(path, "toClasspath");
        return call(unwrapped == null ? path : unwrapped, "getClassPath");
    }

    private List<String> jvmArguments() throws ReflectiveOperationException {
        String line = inFirstFork(text(call(mojo, "getArgLine")));
        Properties late = (Properties) call(project, "getProperties");
        for (String name : late.stringPropertyNames()) {
            line = line.replace("@{" + name + "}", late.getProperty(name));
        }
        List<String> arguments = new ArrayList<>();
        if ((Boolean) call(mojo, "effectiveIsEnableAssertions")) {
            arguments.add("-ea");
        }
        arguments.addAll(words(line));
        return arguments;
    }

    /** Splits at white space outside quotes. */
    private static List<String> words(String line) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        char quote = 0;
        for (char c : line.toCharArray()) {
            if (quote == 0 && (c == '"' || c == '\'')) {
                quote = c;
            } else if (quote != 0 && c == quote) {
                quote = 0;
            } else if (quote == 0 && Character.isWhitespace(c)) {
                words.add(word.toString());
                word.setLength(0);
            } else {
                word.append(c);
            }
        }
        words.add(word.toString());
        words.removeAll(Collections.singleton(""));
        return words;
    }

    private static List<String> commaSeparated(Object list) {
        List<String> values = new ArrayList<>();
        for (String value : text(list).split(",")) {
            if (!value.trim().isEmpty()) {
                values.add(value.trim());
            }
        }
        return values;
    }

    private static Map<String, String> inFirstFork(Map<?, ?> values) {
        Map<String, String> replaced = new TreeMap<>();
        if (values != null) {
            for (Object name : values.keySet()) {
                Object value = values.get(name);
                replaced.put(name.toString(), value == null ? "" : inFirstFork(value));
            }
        }
        replaced.remove(Channel.PROPERTY);
        replaced.remove("maven.ext.class.path");
        return replaced;
    }

    private static String inFirstFork(Object value) {
        return value.toString().replace("${surefire.forkNumber}", "1").replace("${surefire.threadNumber}", "1");
    }
}
