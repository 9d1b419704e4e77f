import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.lang.model.element.Modifier;
import javax.tools.ToolProvider;

import com.sun.source.util.JavacTask;

/**
 * Lists the public types of the JDK's common packages, each with the release that added it.
 * A type that was removed again, such as {@code java.lang.Compiler}, gets a release that never comes.
 *
 * <p>With the newest JDK: {@code java scripts/JdkTypes.java > src/java/jdk_types.txt}
 */
class JdkTypes {
    static final int OLDEST = 8;
    static final int NEVER = 999;
    static final List<String> PACKAGES = List.of(
            "java.io", "java.lang", "java.lang.annotation", "java.lang.reflect", "java.math",
            "java.net", "java.nio", "java.nio.charset", "java.nio.file", "java.security",
            "java.sql", "java.text", "java.time", "java.time.format", "java.util",
            "java.util.concurrent", "java.util.concurrent.atomic", "java.util.concurrent.locks",
            "java.util.function", "java.util.logging", "java.util.regex", "java.util.stream");

    public static void main(String[] args) {
        int newest = Runtime.version().feature();
        Map<String, Map<String, Integer>> packages = new TreeMap<>();
        for (int release = OLDEST; release <= newest; release++) {
            var options = List.of("-Xlint:-options", "--release", String.valueOf(release));
            var task = (JavacTask) ToolProvider.getSystemJavaCompiler()
                    .getTask(null, null, null, options, null, null);
            task.getElements().getTypeElement("java.lang.Object");
            for (String name : PACKAGES) {
                var types = packages.computeIfAbsent(name, unused -> new TreeMap<>());
                var present = new HashSet<String>();
                for (var type : task.getElements().getPackageElement(name).getEnclosedElements()) {
                    if (type.getModifiers().contains(Modifier.PUBLIC)) {
                        present.add(type.getSimpleName().toString());
                    }
                }
                types.replaceAll((type, since) -> present.contains(type) ? since : NEVER);
                for (String type : present) {
                    types.putIfAbsent(type, release);
                }
            }
        }
        System.out.println(newest);
        packages.forEach((name, types) -> {
            var line = new StringBuilder(name);
            types.forEach((type, since) -> line.append(' ').append(type).append(since > OLDEST ? ":" + since : ""));
            System.out.println(line);
        });
    }
}
