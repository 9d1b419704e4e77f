package burnish.probe;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.Locale;
import java.util.TimeZone;

/** What instrumented code calls where it reads something that differs from run to run. */
public final class Varying {
  /** Changes the year, the month, the weekday and each field of the time. */
  private static final long SHIFT = (((397 * 24L + 5) * 60 + 7) * 60 + 11) * 1000 + 13;

  private static final long TWO_MONTHS = 61 * 24 * 60 * 60 * 1000L;

  private static final Locale HOME_LOCALE = Locale.getDefault();
  private static final TimeZone HOME_ZONE = TimeZone.getDefault();

  static String source;
  private static int variant;
  private static long offset;
  private static Instant stoppedAt;

  private Varying() {}

  static void begin(int next) {
    source = null;
    if (next == variant) {
      return;
    }
    variant = next;
    boolean ahead = next % 2 != 0;
    int years = next == 0 ? 0 : (next - 1) % 4 + 1;
    offset = (ahead ? SHIFT : -SHIFT) * years + (next - years) / 4 * TWO_MONTHS;
    Locale.setDefault(next == 0 ? HOME_LOCALE : Locale.forLanguageTag(ahead ? "tr-TR" : "de-DE"));
    String zone = ahead ? "Pacific/Kiritimati" : "America/St_Johns";
    TimeZone.setDefault(next == 0 ? HOME_ZONE : TimeZone.getTimeZone(zone));
  }

  /** From now on, two runs see the same time. */
  public static void stopClock() {
    stoppedAt = Instant.ofEpochMilli(System.currentTimeMillis());
  }

  public static void read(String what) {
    if (source == null || isOfTheMachine(what)) {
      source = what;
    }
  }

  /** No replay here can show what depends on such a source. */
  public static boolean isOfTheMachine(String what) {
    return what.startsWith("Runtime.") || what.startsWith("Thread.get") || what.contains("MXBean.");
  }

  /** A static initialiser may keep it, long before the run that uses it. */
  public static int availableProcessors(Runtime runtime) {
    return runtime.availableProcessors() + variant;
  }

  /** In other variants, the variables that are set here are missing, and the others are set. */
  public static String getenv(String name) {
    String value = System.getenv(name);
    return variant == 0 ? value : value == null ? "1" : null;
  }

  public static long currentTimeMillis() {
    read("the clock");
    return (stoppedAt == null ? System.currentTimeMillis() : stoppedAt.toEpochMilli()) + offset;
  }

  public static long nanoTime() {
    read("the clock");
    return (stoppedAt == null ? System.nanoTime() : stoppedAt.toEpochMilli()) + offset * 1_000_000;
  }

  public static void shift(Calendar now) {
    now.setTimeInMillis(currentTimeMillis());
  }

  public static Clock systemDefaultZone() {
    read("the default time zone");
    return system(ZoneId.systemDefault());
  }

  public static Clock systemUTC() {
    return system(Clock.systemUTC().getZone());
  }

  public static Clock system(ZoneId zone) {
    return new Shifted(Clock.system(zone));
  }

  /** It may be kept in a field, so it asks for the variant at each reading. */
  private static final class Shifted extends Clock {
    private final Clock real;

    Shifted(Clock real) {
      this.real = real;
    }

    @Override
    public ZoneId getZone() {
      return real.getZone();
    }

    @Override
    public Clock withZone(ZoneId zone) {
      return system(zone);
    }

    @Override
    public Instant instant() {
      read("the clock");
      return (stoppedAt == null ? real.instant() : stoppedAt).plusMillis(offset);
    }
  }
}
