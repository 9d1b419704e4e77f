package burnish;

import static burnish.Reflect.call;

import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;

/** Sees each plugin once Maven has configured it, and picks out those that compile, test and pack. */
public final class MojoSpy implements MojoExecutionListener {
    private final Map<Object, Surefire> running = new ConcurrentHashMap<>();

    @Override
    public void beforeMojoExecution(MojoExecutionEvent event) {
        try {
            Object mojo = call(event, "getMojo");
            Object project = call(event, "getProject");
            switch (goal(event)) {
                case "maven-compiler-plugin:compile":
                    CompilerSpy.attach(mojo, project, false);
                    break;
                case "maven-compiler-plugin:testCompile":
                    CompilerSpy.attach(mojo, project, true);
                    ifPossible(() -> Untested.recordCompilation(mojo, project));
                    break;
                case "maven-surefire-plugin:test":
                case "maven-failsafe-plugin:integration-test":
                    Exclusions.apply(mojo, project);
                    running.put(mojo, new Surefire(mojo, project));
                    break;
                case "maven-failsafe-plugin:verify":
                    Exclusions.skipIfExcluded(mojo, project);
                    break;
                default:
                    break;
            }
        } catch (ReflectiveOperationException | IOException | RuntimeException cause) {
            unreadable(cause);
        }
    }

    @Override
    public void afterMojoExecutionSuccess(MojoExecutionEvent event) {
        try {
            Object mojo = call(event, "getMojo");
            Surefire tests = running.remove(mojo);
            if (tests != null) {
                boolean hasRun = tests.record();
                if (goal(event).startsWith("maven-surefire-plugin:")) {
                    prepareForNewTests(event, tests, hasRun);
                }
            } else if (goal(event).startsWith("maven-jar-plugin:")) {
                recordJar(mojo, call(event, "getProject"));
            }
        } catch (ReflectiveOperationException | IOException | RuntimeException cause) {
            unreadable(cause);
        }
    }

    @Override
    public void afterExecutionFailure(MojoExecutionEvent event) {}

    private static void prepareForNewTests(MojoExecutionEvent event, Surefire tests, boolean hasRun)
            throws ReflectiveOperationException {
        Object project = call(event, "getProject");
        ifPossible(() -> Untested.recordDeclarations(call(event, "getExecution"), project));
        if (!hasRun) {
            ifPossible(() -> {
                if (tests.recordIdle()) {
                    Untested.fetchImplied(call(event, "getSession"), project);
                }
            });
        }
    }

    private interface Reading {
        void read() throws ReflectiveOperationException, IOException;
    }

    private static void ifPossible(Reading reading) {
        try {
            reading.read();
        } catch (ReflectiveOperationException | IOException | RuntimeException cause) {
            // Only new tests need it, and the rest of the record is whole without.
            System.out.println("Burnish can't tell how new tests would be built here: " + cause);
        }
    }

    private static void recordJar(Object mojo, Object project) throws ReflectiveOperationException {
        Object classifier = call(mojo, "getClassifier");
        Object name = Reflect.field(mojo, "finalName").get(mojo);
        File folder = (File) Reflect.field(mojo, "outputDirectory").get(mojo);
        File jar = new File(folder, name + (Reflect.text(classifier).isEmpty() ? "" : "-" + classifier) + ".jar");
        Channel.record("jar", "module", Reflect.id(project), "output", call(mojo, "getClassesDirectory"), "jar", jar);
    }

    private static String goal(MojoExecutionEvent event) throws ReflectiveOperationException {
        Object execution = call(event, "getExecution");
        return call(execution, "getArtifactId") + ":" + call(execution, "getGoal");
    }

    private static void unreadable(Exception cause) {
        Channel.problem("this version of a Maven plugin can't be read: " + cause);
    }
}
