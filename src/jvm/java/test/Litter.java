package burnish.test;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Finds the files that tests make, change or delete in some folders, and removes the new ones. */
final class Litter {
  private final List<File> folders;
  private NavigableMap<Path, String> known;

  Litter(List<File> folders) throws IOException {
    this.folders = folders;
    known = list();
  }

  /** What happened to one of the files since the last sweep, or null. */
  String sweep() throws IOException {
    NavigableMap<Path, String> now = list();
    String found = null;
    for (Map.Entry<Path, String> file : known.entrySet()) {
      // The project's own tests began such a log.
      boolean isLog = file.getKey().toString().endsWith(".log");
      if (!isLog && !file.getValue().equals(now.get(file.getKey()))) {
        found = "changes the file " + file.getKey().getFileName();
      }
    }
    for (Path file : new TreeMap<>(now).descendingKeySet()) {
      if (!known.containsKey(file)) {
        found = "leaves the file " + file.getFileName() + " behind";
        if (file.toFile().delete()) {
          now.remove(file);
        }
      }
    }
    known = now;
    return found;
  }

  private NavigableMap<Path, String> list() throws IOException {
    NavigableMap<Path, String> files = new TreeMap<>();
    SimpleFileVisitor<Path> lister =
        new SimpleFileVisitor<Path>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            files.put(folder, "");
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            files.put(file, attributes.size() + " " + attributes.lastModifiedTime().toMillis());
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
            return FileVisitResult.CONTINUE;
          }
        };
    for (File folder : folders) {
      Files.walkFileTree(folder.toPath(), lister);
    }
    return files;
  }
}
