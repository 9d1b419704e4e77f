package burnish.probe;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The class files in some folders. The first folder that has a class wins. */
final class Folders {
  private static final String SUFFIX = ".class";

  private final SortedMap<String, Path> files = new TreeMap<>();

  Folders(List<File> folders) {
    folders.stream().filter(File::isDirectory).map(File::toPath).forEach(this::list);
  }

  private void list(Path folder) {
    try (Stream<Path> all = Files.walk(folder)) {
      all.forEach(
          file -> {
            String path = folder.relativize(file).toString().replace(File.separatorChar, '.');
            // A dash marks module-info, package-info and META-INF.
            if (path.endsWith(SUFFIX) && !path.contains("-") && Files.isRegularFile(file)) {
              files.putIfAbsent(path.substring(0, path.length() - SUFFIX.length()), file);
            }
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Set<String> names() {
    return files.keySet();
  }

  /** Those whose names start with this one's and a dollar sign. */
  Set<String> namesUnder(String name) {
    return files.subMap(name + "$", name + "%").keySet();
  }

  /** Null if there is no such class. */
  byte[] read(String name) {
    try {
      return files.containsKey(name) ? Files.readAllBytes(files.get(name)) : null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
