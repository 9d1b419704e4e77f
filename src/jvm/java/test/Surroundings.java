package burnish.test;

import burnish.shared.Reflect;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicLong;

/** The state of the JVM before a unit, which it gets back afterwards. */
final class Surroundings {
  private static final long MOST_OUTPUT = 256L << 20;
  private static final long GRACE_MILLIS = 200;
  private static final int MOST_THREADS = 100;
  private static final int MOST_CLASSES = 80_000;
  /** Shared by all units, since loggers hold on to the first stream that they see. */
  private static final AtomicLong PRINTED = new AtomicLong();

  private final TimeZone zone = TimeZone.getDefault();
  private final Properties properties = (Properties) System.getProperties().clone();
  private final Locale locale = Locale.getDefault();
  private final Locale display = Locale.getDefault(Locale.Category.DISPLAY);
  private final Locale format = Locale.getDefault(Locale.Category.FORMAT);
  private final InputStream in = System.in;
  private final PrintStream out = System.out;
  private final PrintStream err = System.err;
  private final Thread.UncaughtExceptionHandler handler = Thread.getDefaultUncaughtExceptionHandler();
  private final Set<Thread> threads = Thread.getAllStackTraces().keySet();

  Surroundings(Runnable onFlood) {
    PRINTED.set(0);
    OutputStream sink =
        new OutputStream() {
          @Override
          public void write(int oneByte) {
            write(null, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int offset, int length) {
            long before = PRINTED.getAndAdd(length);
            if (before <= MOST_OUTPUT && before + length > MOST_OUTPUT) {
              onFlood.run();
            }
          }
        };
    System.setIn(new ByteArrayInputStream(new byte[0]));
    System.setOut(new PrintStream(sink));
    System.setErr(new PrintStream(sink));
  }

  /** Gives what the unit left that only a new JVM is rid of, or null. */
  String restore(UnitLoader loader) {
    Thread.interrupted();
    Thread.currentThread().setContextClassLoader(ClassLoader.getSystemClassLoader());
    String left = leftThread(loader);
    resetMockito(loader);
    TimeZone.setDefault(zone);
    System.setProperties(properties);
    Locale.setDefault(locale);
    Locale.setDefault(Locale.Category.DISPLAY, display);
    Locale.setDefault(Locale.Category.FORMAT, format);
    System.setIn(in);
    System.setOut(out);
    System.setErr(err);
    Thread.setDefaultUncaughtExceptionHandler(handler);
    if (left == null && isCrowded()) {
      System.gc();
      return isCrowded() ? "much memory in use" : null;
    }
    return left;
  }

  /** A test that fails in the middle of a stubbing would otherwise fail the next unit too. */
  private static void resetMockito(ClassLoader loader) {
    try {
      Class<?> holder = loader.loadClass("org.mockito.internal.progress.ThreadSafeMockingProgress");
      Reflect.call(Reflect.call(holder, "mockingProgress"), "reset");
    } catch (Exception | LinkageError absentOrOld) {
      return;
    }
  }

  /** A library's own daemon may stay. */
  private String leftThread(UnitLoader loader) {
    long deadline = System.nanoTime() / 1_000_000 + GRACE_MILLIS;
    Set<Thread> alive = Thread.getAllStackTraces().keySet();
    for (Thread thread : alive) {
      if (threads.contains(thread) && thread.getContextClassLoader() != loader) {
        continue;
      }
      boolean inProject =
          Arrays.stream(thread.getStackTrace()).anyMatch(it -> loader.loaded.containsKey(it.getClassName()));
      try {
        if (inProject || !thread.isDaemon()) {
          thread.join(Math.max(1, deadline - System.nanoTime() / 1_000_000));
          if (thread.isAlive()) {
            return "the thread " + thread.getName();
          }
        } else if (thread.getContextClassLoader() == loader) {
          thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
        }
      } catch (InterruptedException | SecurityException outOfHand) {
        return "the thread " + thread.getName();
      }
    }
    return alive.size() > MOST_THREADS ? "many threads" : null;
  }

  private static boolean isCrowded() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.totalMemory() - runtime.freeMemory() > Math.min(runtime.maxMemory() / 2, 1L << 30)
        || ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > MOST_CLASSES;
  }
}
