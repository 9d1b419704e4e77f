package burnish.compare;

import burnish.values.Scope;
import java.lang.reflect.Proxy;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Calendar;
import java.util.Date;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values that one piece of text tells all about. */
final class PlainText {
  private static final Pattern BY_TO_STRING =
      Pattern.compile(
          "java\\.(time\\.(?!format\\.(?!DateTimeFormatter$)|Clock).*|net\\.UR[IL]|io\\.(File|StringWriter|CharArrayWriter)"
              + "|util\\.(UUID|Locale|Currency|BitSet|StringJoiner|regex\\.Pattern"
              + "|Optional(Int|Long|Double)|concurrent\\.atomic\\.AtomicBoolean))");

  /** Hash codes of objects, and the JVM's account of which variable was null. */
  private static final Pattern INCIDENTAL =
      Pattern.compile(
          "(?<=[\\w;]@)[0-9a-f]{5,8}\\b|(?<=hashCode: )\\d+"
              + "|Cannot (invoke|read|assign|load|store|throw|enter) .* is null");

  private static final ClassValue<Boolean> IS_BY_TO_STRING =
      new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Stream.of(Number.class, Boolean.class, Path.class, Charset.class)
                  .anyMatch(kind -> kind.isAssignableFrom(type))
              || BY_TO_STRING.matcher(type.getName()).matches();
        }
      };

  private PlainText() {}

  /** Null for any other value. */
  static String of(Object value) {
    if (value == null) {
      return "null";
    }
    if (value instanceof Enum) {
      return ((Enum<?>) value).name();
    }
    if (!Scope.isJdk(value.getClass()) || Proxy.isProxyClass(value.getClass())) {
      return null;
    }
    if (value instanceof CharSequence) {
      String text = value.toString();
      boolean mayHaveSome = text.indexOf('@') >= 0 || text.contains("Co") || text.contains("Ca");
      return quoted(mayHaveSome ? INCIDENTAL.matcher(text).replaceAll("…") : text, '"');
    }
    if (value instanceof Character) {
      return quoted(value.toString(), '\'');
    }
    if (value instanceof Class) {
      return ((Class<?>) value).getName() + ".class";
    }
    if (value instanceof Date || value instanceof Calendar) {
      Date date = value instanceof Date ? (Date) value : ((Calendar) value).getTime();
      return Instant.ofEpochMilli(date.getTime()).toString();
    }
    return IS_BY_TO_STRING.get(value.getClass())
        ? value + (value instanceof Long ? "L" : "")
        : null;
  }

  /** Without the JVM's and the JDK's own words on a slip, which depend on how code is written. */
  static String message(Throwable failure) {
    String message = failure.getMessage();
    if (failure instanceof NullPointerException) {
      return message == null || message.startsWith("Cannot ") ? "null" : of(message);
    }
    if (failure instanceof ClassCastException || failure instanceof IndexOutOfBoundsException) {
      StackTraceElement[] stack = failure.getStackTrace();
      if (stack.length == 0 || stack[0].getClassName().matches("(java|jdk)\\..*")) {
        return "null";
      }
    }
    boolean isJvms =
        message != null && message.matches("Index -?\\d+ out of .*|.* cannot be cast .*");
    return isJvms ? "null" : of(message);
  }

  static String quoted(String text, char quote) {
    StringBuilder quoted = new StringBuilder().append(quote);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int simple = "\n\r\t\\".indexOf(c);
      if (simple >= 0 || c == quote) {
        quoted.append('\\').append(simple >= 0 ? "nrt\\".charAt(simple) : c);
      } else if (c < ' ' || c > '~' && c != '…' || c == ' ' && i > 0 && text.charAt(i - 1) == ' ') {
        // A second space would not outlast the ways to the reader.
        quoted.append("\\u").append(Integer.toHexString(0x10000 + c).substring(1));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append(quote).toString();
  }
}
