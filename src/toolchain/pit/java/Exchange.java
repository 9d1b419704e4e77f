package burnish.pit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** Files of tab-separated lines, to and from Burnish. */
final class Exchange {
  private static final Path FOLDER = Path.of(System.getProperty("burnish.pit"));

  private Exchange() {}

  static List<String> read(String file) {
    try {
      return Files.readAllLines(FOLDER.resolve(file));
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
  }

  /** Writes at once, since the JVM may be ended at any time. */
  static synchronized void report(List<String> lines) {
    try {
      Files.write(
          FOLDER.resolve("report"), lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
  }

  /** The name of a test may hold any character, and half of one. */
  static String field(String text) {
    return text.replaceAll("[\\p{Cntrl}\\p{Cs}]", " ");
  }
}
