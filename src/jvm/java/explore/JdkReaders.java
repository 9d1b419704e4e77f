package burnish.explore;

import burnish.values.Scope;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.net.URI;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Year;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collections;
import java.util.Currency;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The methods that show what one of the JDK's objects holds. */
final class JdkReaders {
  private static final Map<Class<?>, List<String>> HARMLESS = new LinkedHashMap<>();

  /** These use the object up, so they suit only a result. */
  private static final Map<Class<?>, List<String>> CONSUMING = new LinkedHashMap<>();

  static {
    HARMLESS.put(ByteArrayOutputStream.class, Arrays.asList("toByteArray"));
    HARMLESS.put(ByteArrayInputStream.class, Arrays.asList("available"));
    HARMLESS.put(ByteBuffer.class, Arrays.asList("position", "remaining", "array"));
    HARMLESS.put(Map.Entry.class, Arrays.asList("getKey", "getValue"));
    HARMLESS.put(MessageDigest.class, Arrays.asList("getAlgorithm", "digest"));
    HARMLESS.put(Calendar.class, Arrays.asList("getTimeInMillis"));
    HARMLESS.put(Charset.class, Arrays.asList("name"));
    HARMLESS.put(java.text.ParsePosition.class, Arrays.asList("getIndex"));
    HARMLESS.put(java.util.zip.Checksum.class, Arrays.asList("getValue"));
    CONSUMING.put(Iterator.class, Arrays.asList("hasNext", "next"));
    CONSUMING.put(Enumeration.class, Arrays.asList("hasMoreElements", "nextElement"));
    CONSUMING.put(Iterable.class, Arrays.asList("iterator"));
    CONSUMING.put(Stream.class, Arrays.asList("toArray"));
    CONSUMING.put(IntStream.class, Arrays.asList("toArray"));
    CONSUMING.put(InputStream.class, Arrays.asList("read"));
    CONSUMING.put(Reader.class, Arrays.asList("read"));
    CONSUMING.put(Supplier.class, Arrays.asList("get"));
  }

  /** Those whose text is their content. */
  private static final List<Class<?>> SPOKEN =
      Arrays.asList(
          CharSequence.class,
          StringWriter.class,
          Number.class,
          BitSet.class,
          Locale.class,
          Currency.class,
          URI.class,
          URL.class,
          Pattern.class,
          File.class,
          Path.class,
          ZoneId.class,
          Year.class,
          OptionalInt.class,
          OptionalLong.class,
          OptionalDouble.class,
          java.util.concurrent.atomic.AtomicBoolean.class);

  private JdkReaders() {}

  static List<String> of(Class<?> type, Object object, boolean isResult) {
    if (Scope.isJdk(object.getClass()) && SPOKEN.stream().anyMatch(it -> it.isInstance(object))) {
      return Arrays.asList("toString");
    }
    List<String> readers = find(HARMLESS, type);
    return readers.isEmpty() && isResult ? find(CONSUMING, type) : readers;
  }

  private static List<String> find(Map<Class<?>, List<String>> table, Class<?> type) {
    return table.keySet().stream()
        .filter(it -> it.isAssignableFrom(type))
        .findFirst()
        .map(table::get)
        .orElse(Collections.emptyList());
  }
}
