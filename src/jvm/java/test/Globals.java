package burnish.test;

import java.io.InputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;

/** What all tests in a JVM share, as it was before one of them. */
final class Globals {
  private static final long GRACE_MILLIS = 200;

  private final TimeZone zone = TimeZone.getDefault();
  private final Locale locale = Locale.getDefault();
  private final Locale format = Locale.getDefault(Locale.Category.FORMAT);
  private final Properties properties = (Properties) System.getProperties().clone();
  private final InputStream in = System.in;
  private final PrintStream out = System.out;
  private final PrintStream err = System.err;
  private final Set<Thread> threads = threads();

  /** Puts back what it can, and says what the test did, or null. */
  String restore() {
    String done = Thread.interrupted() ? "leaves its thread interrupted" : null;
    if (!zone.equals(TimeZone.getDefault())) {
      TimeZone.setDefault(zone);
      done = "changes the default time zone";
    }
    if (!locale.equals(Locale.getDefault()) || !format.equals(Locale.getDefault(Locale.Category.FORMAT))) {
      Locale.setDefault(locale);
      Locale.setDefault(Locale.Category.FORMAT, format);
      done = "changes the default locale";
    }
    if (!properties.equals(System.getProperties())) {
      System.setProperties((Properties) properties.clone());
      done = "changes a system property";
    }
    if (in != System.in || out != System.out || err != System.err) {
      System.setIn(in);
      System.setOut(out);
      System.setErr(err);
      done = "replaces a standard stream";
    }
    for (Thread thread : threads()) {
      if (!threads.contains(thread) && !thread.isDaemon() && outlasts(thread)) {
        return "leaves a thread running";
      }
    }
    return done;
  }

  private static boolean outlasts(Thread thread) {
    try {
      thread.join(GRACE_MILLIS);
    } catch (InterruptedException byThatThread) {
      return true;
    }
    return thread.isAlive();
  }

  private static Set<Thread> threads() {
    Thread[] threads = new Thread[Thread.activeCount() + 16];
    return new HashSet<>(Arrays.asList(threads).subList(0, Thread.enumerate(threads)));
  }
}
