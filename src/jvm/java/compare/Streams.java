package burnish.compare;

import burnish.values.Scope;
import java.io.ByteArrayOutputStream;
import java.io.CharArrayWriter;
import java.io.Flushable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.BaseStream;

/** Gets at what the JDK's streams hold, which none of their fields may show. */
final class Streams {
  private Streams() {}

  /** The buffers among {@code objects}, once the writers around them are flushed. */
  static List<Object> written(List<Object> objects) {
    List<Object> buffers = new ArrayList<>();
    for (Object object : objects) {
      if (object instanceof StringWriter
          || object instanceof CharArrayWriter
          || object instanceof ByteArrayOutputStream) {
        buffers.add(object);
      } else if (object instanceof Flushable && Scope.isJdk(object.getClass())) {
        try {
          ((Flushable) object).flush();
        } catch (IOException | RuntimeException closed) {
          // What it had has gone on.
        }
      }
    }
    return buffers;
  }

  /** Uses up the first {@code most} elements. Null for what is no stream, reader or iterator. */
  static List<Object> drained(Object value, int most) {
    if (value == null || Proxy.isProxyClass(value.getClass())) {
      return null;
    }
    List<Object> elements = new ArrayList<>();
    try {
      if (value instanceof BaseStream || value instanceof Iterator) {
        Iterator<?> each =
            value instanceof Iterator ? (Iterator<?>) value : ((BaseStream<?, ?>) value).iterator();
        while (elements.size() < most && each.hasNext()) {
          elements.add(each.next());
        }
      } else if (Scope.isJdk(value.getClass())
          && (value instanceof InputStream || value instanceof Reader)) {
        for (int next = 0; next >= 0 && elements.size() < most; elements.add(next)) {
          next = value instanceof Reader ? ((Reader) value).read() : ((InputStream) value).read();
        }
      } else {
        return null;
      }
    } catch (IOException | RuntimeException failure) {
      elements.add(failure);
    }
    return elements;
  }
}
