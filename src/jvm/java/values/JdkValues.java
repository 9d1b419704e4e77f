package burnish.values;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.File;
import java.io.Flushable;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.Serializable;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Currency;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.TimeZone;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The JDK's value classes and in-memory streams. Nothing else of the JDK is ever made. */
final class JdkValues {
  private final Map<Class<?>, List<Function<String, Value>>> recipes = new HashMap<>();
  private final Generator values;
  private final Dice dice;
  private final Jdk jdk;

  JdkValues(Generator values) {
    this.values = values;
    this.dice = values.dice;
    this.jdk = values.jdk;
    addStreams();
    addTimes();
    addOthers();
  }

  boolean knows(Class<?> type) {
    return recipes.containsKey(type);
  }

  Value make(Class<?> type, String hint, boolean isPlain) {
    return (isPlain ? recipes.get(type).get(0) : dice.pickEarly(recipes.get(type))).apply(hint);
  }

  private void add(Function<String, Value> recipe, Class<?>... types) {
    for (Class<?> type : types) {
      recipes.computeIfAbsent(type, it -> new ArrayList<>()).add(recipe);
    }
  }

  /** `new Made(inner)`, which also serves for its `parents`. */
  private void wrap(Class<?> made, Class<?> inner, Class<?>... parents) {
    Function<String, Value> recipe =
        hint -> jdk.make(made, "new", values.present(Ty.of(inner), hint));
    add(recipe, made);
    add(recipe, parents);
  }

  private void constants(Class<?> type, Class<?> owner, String... names) {
    add(hint -> Jdk.constant(owner, names[0]), type);
    add(hint -> Jdk.constant(owner, dice.pick(Arrays.asList(names))), type);
  }

  private void named(Class<?> type, String factory, String... names) {
    add(hint -> jdk.make(type, factory, dice.pickEarly(Arrays.asList(names))), type);
  }

  private void addStreams() {
    add(hint -> values.present(Ty.STRING, hint), CharSequence.class, Serializable.class);
    add(hint -> jdk.make(StringBuilder.class, "new"), StringBuilder.class, Appendable.class);
    add(hint -> jdk.make(StringBuffer.class, "new"), StringBuffer.class);
    wrap(StringBuilder.class, String.class, CharSequence.class);
    wrap(StringBuffer.class, String.class);
    wrap(
        StringReader.class,
        String.class,
        Reader.class,
        Readable.class,
        Closeable.class,
        AutoCloseable.class);
    wrap(BufferedReader.class, StringReader.class);
    wrap(ByteArrayInputStream.class, byte[].class, InputStream.class);
    wrap(DataInputStream.class, ByteArrayInputStream.class, DataInput.class);
    wrap(java.io.BufferedInputStream.class, ByteArrayInputStream.class);
    add(
        hint -> jdk.make(StringWriter.class, "new"),
        StringWriter.class,
        Writer.class,
        Appendable.class,
        Flushable.class);
    add(
        hint -> jdk.make(ByteArrayOutputStream.class, "new"),
        ByteArrayOutputStream.class,
        OutputStream.class);
    wrap(PrintWriter.class, StringWriter.class);
    wrap(BufferedWriter.class, StringWriter.class);
    wrap(PrintStream.class, ByteArrayOutputStream.class);
    wrap(DataOutputStream.class, ByteArrayOutputStream.class, DataOutput.class);
    wrap(java.util.Scanner.class, String.class);
    add(
        hint -> jdk.make(ByteBuffer.class, "wrap", values.present(Ty.of(byte[].class), hint)),
        ByteBuffer.class);
    add(hint -> jdk.make(ByteBuffer.class, "allocate", 4 << dice.below(4)), ByteBuffer.class);
    add(
        hint -> jdk.make(CharBuffer.class, "wrap", values.present(Ty.of(char[].class), hint)),
        CharBuffer.class);
    constants(Charset.class, StandardCharsets.class, "UTF_8", "ISO_8859_1", "US_ASCII", "UTF_16BE");
  }

  private void addTimes() {
    add(
        hint -> jdk.make(LocalDate.class, "of", year(), 1 + dice.below(12), 1 + dice.below(28)),
        LocalDate.class);
    add(hint -> jdk.make(LocalTime.class, "of", dice.below(24), 30), LocalTime.class);
    add(
        hint -> jdk.make(LocalDateTime.class, "of", year(), 3, 1 + dice.below(28), 10, 30),
        LocalDateTime.class);
    add(hint -> jdk.make(YearMonth.class, "of", year(), 1 + dice.below(12)), YearMonth.class);
    add(hint -> jdk.make(Year.class, "of", year()), Year.class);
    add(
        hint -> jdk.make(Instant.class, "parse", moment()),
        Instant.class,
        java.time.temporal.TemporalAccessor.class);
    add(hint -> jdk.make(ZonedDateTime.class, "parse", moment()), ZonedDateTime.class);
    add(hint -> jdk.make(OffsetDateTime.class, "parse", moment()), OffsetDateTime.class);
    add(hint -> jdk.make(Duration.class, "ofSeconds", 30L * (1 + dice.below(4))), Duration.class);
    add(hint -> jdk.make(Period.class, "ofDays", 1 + dice.below(30)), Period.class);
    Value utc = Jdk.constant(ZoneOffset.class, "UTC");
    add(hint -> utc, ZoneId.class, ZoneOffset.class);
    add(hint -> jdk.make(Clock.class, "fixed", make(Instant.class, null, true), utc), Clock.class);
    add(hint -> jdk.make(Date.class, "new", millis()), Date.class);
    add(
        hint -> jdk.make(GregorianCalendar.class, "new", year(), 2, 15),
        Calendar.class,
        GregorianCalendar.class);
    named(TimeZone.class, "getTimeZone", "UTC");
    for (String name : Arrays.asList("java.sql.Timestamp", "java.sql.Date")) {
      Class<?> type = values.scope().find(name);
      if (type != null) {
        add(hint -> jdk.make(type, "new", millis()), type);
      }
    }
  }

  private int year() {
    return dice.chance(85) ? 2020 + dice.below(5) : dice.chance(50) ? 1990 : 2999;
  }

  private String moment() {
    return year() + "-03-15T10:30:00Z";
  }

  private long millis() {
    return (16 + dice.below(2)) * 100_000_000_000L;
  }

  private void addOthers() {
    add(hint -> jdk.make(BigDecimal.class, "new", (2 + dice.below(30)) + ".50"), BigDecimal.class);
    add(hint -> jdk.make(BigDecimal.class, "new", decimal()), BigDecimal.class);
    add(hint -> jdk.make(BigDecimal.class, "new", decimal()), BigDecimal.class);
    constants(BigDecimal.class, BigDecimal.class, "ZERO", "ONE", "TEN");
    add(
        hint -> jdk.make(BigInteger.class, "valueOf", values.present(Ty.of(long.class), hint)),
        BigInteger.class);
    add(hint -> values.present(Ty.of(int.class), hint), Number.class);
    add(hint -> values.present(Ty.of(double.class), hint), Number.class);
    constants(MathContext.class, MathContext.class, "DECIMAL64");
    constants(Locale.class, Locale.class, "US", "GERMANY", "ROOT", "ENGLISH");
    named(Currency.class, "getInstance", "EUR", "USD");
    named(Pattern.class, "compile", "[a-z]+", ",");
    named(URI.class, "create", "https://example.com/a", "a/b?c=d");
    named(MessageDigest.class, "getInstance", "SHA-256", "MD5");
    named(File.class, "new", "missing.txt");
    add(hint -> jdk.on(jdk.make(File.class, "new", "missing.txt"), "toPath"), Path.class);
    add(
        hint ->
            jdk.make(
                UUID.class,
                "fromString",
                "00000000-0000-0000-0000-00000000000" + (1 + dice.below(9))),
        UUID.class);
    add(hint -> jdk.make(Random.class, "new", 42L), Random.class);
    add(hint -> jdk.make(BitSet.class, "new"), BitSet.class);
    add(
        hint -> jdk.make(BitSet.class, "valueOf", values.present(Ty.of(byte[].class), hint)),
        BitSet.class);
    add(
        hint -> jdk.make(OptionalInt.class, "of", values.present(Ty.of(int.class), hint)),
        OptionalInt.class);
    add(hint -> jdk.make(OptionalInt.class, "empty"), OptionalInt.class);
    wrap(java.util.concurrent.atomic.AtomicInteger.class, int.class);
    wrap(java.util.concurrent.atomic.AtomicLong.class, long.class);
    wrap(java.util.concurrent.atomic.AtomicBoolean.class, boolean.class);
    wrap(java.text.ParsePosition.class, int.class);
    add(
        hint -> jdk.make(IllegalStateException.class, "new", "failure"),
        Throwable.class,
        Exception.class,
        RuntimeException.class);
  }

  private String decimal() {
    Number number = values.numbers.number(true);
    return Double.isFinite(number.doubleValue()) ? Texts.decimal(number) : "0";
  }
}
