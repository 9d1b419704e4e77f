package burnish;

import static burnish.Reflect.call;
import static burnish.Reflect.items;
import static burnish.Reflect.optional;
import static burnish.Reflect.text;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Adds Burnish's exclusions to the pom's own. A `-D` flag would replace those, or lose to them. */
final class Exclusions {
    private static final String NESTED_CLASSES = "**/*$*";

    private Exclusions() {}

    static void apply(Object mojo, Object project) throws ReflectiveOperationException, IOException {
        skipIfExcluded(mojo, project);
        excludeTags(mojo, project);
        excludePatterns(mojo);
    }

    static void skipIfExcluded(Object mojo, Object project) throws ReflectiveOperationException, IOException {
        File folder = (File) call(project, "getBasedir");
        for (String excluded : Channel.planned("exclude-module")) {
            if (folder.toPath().startsWith(Paths.get(excluded))) {
                call(mojo, "setSkipTests", true);
            }
        }
    }

    private static void excludeTags(Object mojo, Object project) throws ReflectiveOperationException, IOException {
        for (String tag : Channel.planned("exclude-tag")) {
            if (understands(project, tag)) {
                String own = text(call(mojo, "getExcludedGroups"));
                call(mojo, "setExcludedGroups", own.isEmpty() ? tag : own + "," + tag);
            }
        }
    }

    /** Surefire fails on a tag in a module without a framework, and on a category that is no class. */
    private static boolean understands(Object project, String tag) throws ReflectiveOperationException, IOException {
        Map<?, ?> artifacts = (Map<?, ?>) call(project, "getArtifactMap");
        if (artifacts.containsKey("org.junit.platform:junit-platform-commons")
                || artifacts.containsKey("org.testng:testng")) {
            return true;
        }
        List<URL> path = new ArrayList<>();
        for (Object entry : items(call(project, "getTestClasspathElements"))) {
            path.add(new File(entry.toString()).toURI().toURL());
        }
        try (URLClassLoader loader = new URLClassLoader(path.toArray(new URL[0]), null)) {
            return loader.findResource(tag.replace('.', '/') + ".class") != null;
        }
    }

    private static void excludePatterns(Object mojo) throws ReflectiveOperationException, IOException {
        List<String> ours = new ArrayList<>();
        Channel.planned("exclude-test").forEach(pattern -> ours.add(regex(pattern)));
        // A TestNG suite names its own tests, and choosing any here would displace it.
        if (ours.isEmpty() || !items(optional(mojo, "getSuiteXmlFiles")).isEmpty()) {
            return;
        }
        List<String> excludes = patterns(mojo, "getExcludes", "getExcludesFile");
        if (excludes.isEmpty()) {
            excludes.add(NESTED_CLASSES);
        }
        String chosen = text(call(mojo, "getTest"));
        boolean namesMethods = ours.stream().anyMatch(pattern -> pattern.contains("#"));
        if (chosen.isEmpty() && !namesMethods || !canNegate(mojo)) {
            excludes.addAll(ours);
            excludes.removeIf(pattern -> pattern.contains("#"));
            call(mojo, "setExcludes", excludes);
            return;
        }
        // Only `test` can name methods, and it replaces the includes and excludes, so it repeats them.
        List<String> all = new ArrayList<>();
        if (chosen.isEmpty()) {
            all.addAll(patterns(mojo, "getIncludes", "getIncludesFile"));
            if (all.isEmpty()) {
                items(call(mojo, "getDefaultIncludes")).forEach(pattern -> all.add(text(pattern)));
            }
            ours.addAll(excludes);
        } else {
            all.add(chosen);
        }
        ours.forEach(pattern -> all.add("!" + pattern));
        call(mojo, "setTest", String.join(",", all));
        call(mojo, "setFailIfNoSpecifiedTests", false);
    }

    /** Surefire learnt `!` in 2.19, with a class that moved in 3.0. */
    private static boolean canNegate(Object mojo) {
        ClassLoader plugin = mojo.getClass().getClassLoader();
        return plugin.getResource("org/apache/maven/surefire/api/testset/TestListResolver.class") != null
                || plugin.getResource("org/apache/maven/surefire/testset/TestListResolver.class") != null;
    }

    private static List<String> patterns(Object mojo, String listGetter, String fileGetter)
            throws ReflectiveOperationException, IOException {
        List<Object> lines = items(call(mojo, listGetter));
        File file = (File) optional(mojo, fileGetter);
        if (file != null) {
            lines.addAll(Files.readAllLines(file.toPath()));
        }
        List<String> patterns = new ArrayList<>();
        for (Object line : lines) {
            if (!text(line).startsWith("#")) {
                for (String pattern : text(line).split(",")) {
                    patterns.add(pattern.trim());
                }
            }
        }
        patterns.removeIf(String::isEmpty);
        return patterns;
    }

    private static String regex(String pattern) {
        String[] parts = pattern.replace('.', '/').replace("$", "[$]").replace("*", ".*").split("#");
        return "%regex[" + parts[0] + "([$].*)?[.]class" + (parts.length > 1 ? "#" + parts[1] : "") + "]";
    }
}
