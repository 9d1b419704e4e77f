package burnish.shared;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes replies, and reads requests, which are compact and hold only natural numbers. */
public final class Json {
  private final String text;
  private int at;

  private Json(String text) {
    this.text = text;
  }

  /** From keys and values in turn. */
  public static Map<String, Object> object(Object... entries) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < entries.length; i += 2) {
      object.put((String) entries[i], entries[i + 1]);
    }
    return object;
  }

  static Object parse(String text) {
    return new Json(text).value();
  }

  private Object value() {
    if (take("\"")) {
      return string();
    }
    if (take("[")) {
      List<Object> items = new ArrayList<>();
      for (; !take("]"); take(",")) {
        items.add(value());
      }
      return items;
    }
    if (take("{")) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      for (; !take("}"); take(",")) {
        Object key = value();
        take(":");
        entries.put(key, value());
      }
      return entries;
    }
    if (take("true")) {
      return true;
    }
    if (take("false")) {
      return false;
    }
    if (take("null")) {
      return null;
    }
    int start = at;
    while (at < text.length() && Character.isDigit(text.charAt(at))) {
      at++;
    }
    if (at > start) {
      return Long.valueOf(text.substring(start, at));
    }
    throw new IllegalArgumentException("unreadable request at " + at);
  }

  private boolean take(String token) {
    boolean present = text.startsWith(token, at);
    at += present ? token.length() : 0;
    return present;
  }

  private String string() {
    StringBuilder string = new StringBuilder();
    while (!take("\"")) {
      if (take("\\u")) {
        string.append((char) Integer.parseInt(text.substring(at, at + 4), 16));
        at += 4;
      } else if (take("\\")) {
        string.append("\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(text.charAt(at++))));
      } else {
        string.append(text.charAt(at++));
      }
    }
    return string.toString();
  }

  static void write(Object value, StringBuilder out) {
    String separator = "";
    if (value instanceof Map) {
      out.append('{');
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        write(entry.getKey(), out.append(separator));
        write(entry.getValue(), out.append(':'));
        separator = ",";
      }
      out.append('}');
    } else if (value instanceof Iterable) {
      out.append('[');
      for (Object item : (Iterable<?>) value) {
        write(item, out.append(separator));
        separator = ",";
      }
      out.append(']');
    } else if (value == null || value instanceof Number || value instanceof Boolean) {
      out.append(value);
    } else {
      out.append('"');
      value.toString().codePoints().forEach(point -> escape(point, out));
      out.append('"');
    }
  }

  private static void escape(int point, StringBuilder out) {
    if (point == '"' || point == '\\') {
      out.append('\\').append((char) point);
    } else if (point < ' ') {
      out.append("\\u").append(Integer.toHexString(0x10000 + point).substring(1));
    } else if (Character.getType(point) == Character.SURROGATE) {
      // Half a pair is no text, so it travels as Java source would spell it.
      out.append("\\\\u").append(Integer.toHexString(point));
    } else {
      out.appendCodePoint(point);
    }
  }
}
