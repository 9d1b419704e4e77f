import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/**
 * Compiles many small projects in one JVM. Its arguments are pairs of a release and a folder.
 *
 * <p>With {@code -Dmain=CLASS} it also runs each, and leaves what it printed in {@code output.txt}.
 */
class CompileEach {
    public static void main(String[] args) throws Exception {
        int failures = 0;
        for (int i = 0; i < args.length; i += 2) {
            Path folder = Path.of(args[i + 1]);
            Path classes = Files.createDirectories(folder.resolve("classes"));
            if (!compile(args[i], folder, classes)) {
                failures++;
            } else if (System.getProperty("main") != null) {
                run(classes, folder.resolve("output.txt"));
            }
        }
        System.exit(failures == 0 ? 0 : 1);
    }

    static boolean compile(String release, Path folder, Path classes) throws Exception {
        var arguments = new ArrayList<>(List.of(
                "--release", release, "-encoding", "UTF-8", "-proc:none", "-nowarn", "-d", classes.toString()));
        try (var files = Files.walk(folder)) {
            files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
        }
        return ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)) == 0;
    }

    static void run(Path classes, Path output) throws Exception {
        try (var loader = new URLClassLoader(new URL[] {classes.toUri().toURL()});
                var printed = new PrintStream(output.toFile(), "UTF-8")) {
            System.setOut(printed);
            var main = loader.loadClass(System.getProperty("main")).getMethod("main", String[].class);
            main.invoke(null, (Object) new String[0]);
        }
    }
}
