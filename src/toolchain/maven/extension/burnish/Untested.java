package burnish;

import static burnish.Reflect.call;
import static burnish.Reflect.optional;
import static burnish.Reflect.text;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What it takes to give a module its first test. */
final class Untested {
    private static final String PLATFORM = "org.junit.platform:junit-platform-";
    private static final String JUPITER = "org.junit.jupiter:junit-jupiter-";

    private Untested() {}

    /** The plugin makes no command line without a source, so this is what sets tests apart. */
    static void recordCompilation(Object mojo, Object project) throws ReflectiveOperationException {
        if ((Boolean) Reflect.field(mojo, "skip").get(mojo)) {
            return;
        }
        List<String> path = new ArrayList<>();
        Reflect.items(call(project, "getTestClasspathElements")).forEach(entry -> path.add(text(entry)));
        List<Object> arguments = new ArrayList<>(Arrays.asList(
                "-d", call(mojo, "getOutputDirectory"), "-classpath", String.join(File.pathSeparator, path)));
        String release = text(optional(mojo, "getRelease"));
        String source = text(call(mojo, "getSource"));
        String target = text(call(mojo, "getTarget"));
        if (!release.isEmpty()) {
            arguments.addAll(Arrays.asList("--release", release));
        } else if (!source.isEmpty() && !target.isEmpty()) {
            arguments.addAll(Arrays.asList("-source", source, "-target", target));
        }
        Channel.record(
                "awaited",
                "module", Reflect.id(project),
                "is_test", true,
                "extends_production", true,
                "source_roots", call(mojo, "getCompileSourceRoots"),
                "arguments", arguments);
    }

    /** What an edit of the pom has to know, and can't read in it. */
    static void recordDeclarations(Object execution, Object project) throws ReflectiveOperationException {
        Map<String, String> managed = new TreeMap<>();
        Object management = call(project, "getDependencyManagement");
        for (Object dependency : Reflect.items(management == null ? null : call(management, "getDependencies"))) {
            if (text(call(dependency, "getGroupId")).matches("junit|org\\.junit\\..*|org\\.mockito|net\\.bytebuddy")) {
                managed.put(Reflect.id(dependency), text(call(dependency, "getVersion")));
            }
        }
        Object location = call(call(execution, "getPlugin"), "getLocation", "version");
        Object source = location == null ? null : call(location, "getSource");
        boolean isPinned = source != null && !text(call(source, "getModelId")).startsWith("org.apache.maven:maven-");
        Channel.record(
                "declared",
                "module", Reflect.id(project),
                "file", call(project, "getFile"),
                "managed", managed,
                "runner_version", call(execution, "getVersion"),
                "is_runner_pinned", isPinned);
    }

    /** Into the local repository, as Surefire would if there were a test. */
    static void fetchImplied(Object session, Object project) throws ReflectiveOperationException {
        Map<?, ?> artifacts = (Map<?, ?>) call(project, "getArtifactMap");
        String[][] implied = {
            {JUPITER + "api", JUPITER + "engine"},
            {PLATFORM + "commons", PLATFORM + "engine"},
            {PLATFORM + "commons", PLATFORM + "launcher"},
        };
        for (String[] pair : implied) {
            if (artifacts.containsKey(pair[0]) && !artifacts.containsKey(pair[1])) {
                fetch(session, project, pair[1] + ":" + call(artifacts.get(pair[0]), "getBaseVersion"));
            }
        }
    }

    private static void fetch(Object session, Object project, String coordinates) throws ReflectiveOperationException {
        ClassLoader maven = project.getClass().getClassLoader();
        Class<?> artifact = maven.loadClass("org.eclipse.aether.artifact.DefaultArtifact");
        Object request = maven.loadClass("org.eclipse.aether.resolution.ArtifactRequest").getConstructor().newInstance();
        call(request, "setArtifact", artifact.getConstructor(String.class).newInstance(coordinates));
        call(request, "setRepositories", call(project, "getRemoteProjectRepositories"));
        Object system = call(session, "lookup", "org.eclipse.aether.RepositorySystem");
        call(system, "resolveArtifact", call(session, "getRepositorySession"), request);
    }
}
