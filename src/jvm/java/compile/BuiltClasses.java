package burnish.compile;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks our classes against those that the build made. */
final class BuiltClasses {
  private BuiltClasses() {}

  /** Gives the build's class files that are mere resources, by their path in {@code built}. */
  static List<String> compare(File built, Map<String, ClassFile> ours) throws IOException, Refusal {
    for (ClassFile made : ours.values()) {
      File file = new File(built, made.name + ".class");
      ClassFile theirs = file.isFile() ? read(file.toPath()) : null;
      String name = made.name.replace('/', '.');
      if (theirs == null) {
        throw new Refusal("the build made no class `" + name + "`, though javac alone does");
      }
      if (!theirs.digests().code.equals(made.digests().code)) {
        throw new Refusal("the build's `" + name + "` differs from what javac alone makes");
      }
    }
    List<String> foreign = new ArrayList<>();
    if (!built.isDirectory()) {
      return foreign;
    }
    List<Path> files;
    try (Stream<Path> all = Files.walk(built.toPath())) {
      files = all.filter(Files::isRegularFile).sorted().collect(Collectors.toList());
    }
    for (Path file : files) {
      String path = built.toPath().relativize(file).toString();
      String name = path.replaceFirst("\\.class$", "");
      if (name.equals(path) || ours.containsKey(name)) {
        continue;
      }
      ClassFile theirs = read(file);
      // Maven writes an empty package-info where javac writes none.
      if (theirs != null && theirs.name.equals(name) && !name.endsWith("package-info")) {
        throw new Refusal("the build's `" + name.replace('/', '.') + "` doesn't come from javac");
      }
      foreign.add(path);
    }
    return foreign;
  }

  private static ClassFile read(Path file) throws IOException {
    try {
      return new ClassFile(Files.readAllBytes(file));
    } catch (RuntimeException noClass) {
      return null;
    }
  }
}
