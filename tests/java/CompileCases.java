import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles small projects in memory, and runs those that have a {@code main}.
 *
 * <p>A request is a line: the release, then the path and the text of each file, in hex. The answer
 * is {@code ok} or {@code error}, then in hex what the program printed or the compiler said.
 */
class CompileCases {
    static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    static final Map<String, JavaFileManager> MANAGERS = new HashMap<>();

    public static void main(String[] args) throws Exception {
        PrintStream answers = System.out;
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            Map<String, ByteArrayOutputStream> classes = new TreeMap<>();
            var messages = new StringWriter();
            boolean compiles = compile(line.split(" ", -1), classes, messages);
            byte[] said = compiles ? run(classes) : messages.toString().getBytes(StandardCharsets.UTF_8);
            answers.println((compiles ? "ok " : "error ") + HexFormat.of().formatHex(said));
        }
    }

    static boolean compile(String[] request, Map<String, ByteArrayOutputStream> classes, StringWriter messages) {
        var sources = new ArrayList<JavaFileObject>();
        for (int i = 1; i < request.length; i += 2) {
            String text = decode(request[i + 1]);
            sources.add(new SimpleJavaFileObject(URI.create("case:///" + decode(request[i])), JavaFileObject.Kind.SOURCE) {
                @Override
                public CharSequence getCharContent(boolean lenient) {
                    return text;
                }
            });
        }
        JavaFileManager shared = MANAGERS.computeIfAbsent(request[0], release -> JAVAC.getStandardFileManager(null, null, null));
        var inMemory = new ForwardingJavaFileManager<>(shared) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject from) {
                return new SimpleJavaFileObject(URI.create("class:///" + classes.size()), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
                    }
                };
            }
        };
        var options = List.of("--release", request[0], "-proc:none", "-nowarn", "-Xlint:-options");
        return JAVAC.getTask(messages, inMemory, null, options, null, sources).call();
    }

    static byte[] run(Map<String, ByteArrayOutputStream> classes) throws Exception {
        var printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        var loader = new ClassLoader() {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (!classes.containsKey(name)) {
                    throw new ClassNotFoundException(name);
                }
                byte[] bytes = classes.get(name).toByteArray();
                return defineClass(name, bytes, 0, bytes.length);
            }
        };
        for (var entry : classes.entrySet()) {
            if (entry.getValue().toString(StandardCharsets.ISO_8859_1).contains("main")) {
                runMain(loader.loadClass(entry.getKey()));
            }
        }
        return printed.toByteArray();
    }

    static void runMain(Class<?> type) throws IllegalAccessException {
        try {
            Method main = type.getDeclaredMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException thrown) {
            System.out.print("threw " + thrown.getCause().getClass().getName());
        } catch (NoSuchMethodException none) {
            return;
        }
    }

    static String decode(String hex) {
        return new String(HexFormat.of().parseHex(hex), StandardCharsets.UTF_8);
    }
}
