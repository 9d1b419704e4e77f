package burnish.probe;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URL;

/** What instrumented code calls so that a run ends, stays small and touches nothing outside. */
public final class Guard {
  private static final int LARGEST_SIZE = 1 << 20;
  private static final int LARGEST_EXPONENT = 2000;
  private static final int ELEMENTS_IN_A_STEP = 64;

  /** A class that fails to initialise is lost, so one that builds tables gets its time. */
  private static final long INITIALISER_STEPS = 50_000_000;

  static long budget = 100_000;
  static long steps;
  static Abort stop;

  /** How many static initialisers are running. */
  static int initialisers;

  private static long limit = budget;
  private static long stepsBeforeInitialiser;
  private static Thread runner;

  private Guard() {}

  static void resume() {
    steps = 0;
    limit = budget;
    stop = null;
    initialisers = 0;
    runner = Thread.currentThread();
  }

  static boolean isRunner() {
    return Thread.currentThread() == runner;
  }

  /** After a stop each step throws again, so catching the error gains nothing. */
  public static void step() {
    if (++steps > limit) {
      throw abort(Abort.Cause.STEPS, "it ran too long");
    }
  }

  public static void initialising() {
    if (initialisers++ == 0) {
      stepsBeforeInitialiser = steps;
      limit = steps + INITIALISER_STEPS;
    }
  }

  public static void initialised() {
    if (initialisers > 0 && --initialisers == 0) {
      steps = stepsBeforeInitialiser;
      limit = stop == null ? budget : -1;
    }
  }

  public static void size(int elements) {
    area(elements, 1);
  }

  public static void area(int rows, int columns) {
    long elements = (long) Math.max(rows, 0) * Math.max(columns, 1);
    if (elements > LARGEST_SIZE && initialisers == 0) {
      throw abort(Abort.Cause.SIZE, "it asked for " + elements + " elements");
    }
    steps += elements / ELEMENTS_IN_A_STEP;
  }

  public static void range(int from, int to) {
    size((int) Math.max(0, Math.min((long) to - from, Integer.MAX_VALUE)));
  }

  public static void exponent(int power) {
    if (Math.abs((long) power) > LARGEST_EXPONENT && initialisers == 0) {
      throw abort(Abort.Cause.SIZE, "it asked for a power of " + power);
    }
  }

  public static void forbid(String what) {
    throw abort(Abort.Cause.FORBIDDEN, "it uses " + what);
  }

  /** A call on a mock, or on the project's own stand-in, does no harm by itself. */
  public static void forbidOn(Object receiver, String what) {
    if (receiver == null || isMock(receiver) || isResourceOfInitialiser(receiver)) {
      return;
    }
    Class<?> type = receiver.getClass();
    boolean standsIn = type.getSuperclass() == Object.class || Proxy.isProxyClass(type);
    if (!standsIn || type.getClassLoader() == null || !isOurs(type)) {
      forbid(what);
    }
  }

  private static boolean isOurs(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader instanceof ProgramLoader
        || loader == Guard.class.getClassLoader() && type.getName().startsWith("burnish.")
        || Proxy.isProxyClass(type);
  }

  private static boolean isResourceOfInitialiser(Object receiver) {
    return initialisers > 0
        && receiver instanceof URL
        && receiver.toString().matches("(jar:)?file:/(?!/).*");
  }

  private static boolean isMock(Object value) {
    try {
      Class<?> mockito = Class.forName("org.mockito.Mockito", true, Guard.class.getClassLoader());
      Method describe = mockito.getMethod("mockingDetails", Object.class);
      Object details = describe.invoke(null, value);
      return (Boolean) describe.getReturnType().getMethod("isMock").invoke(details);
    } catch (ReflectiveOperationException | LinkageError | RuntimeException noMockito) {
      return false;
    }
  }

  private static Abort abort(Abort.Cause cause, String message) {
    Abort first = stop == null ? new Abort(cause, message) : stop;
    stop = first;
    limit = -1;
    return first;
  }
}
