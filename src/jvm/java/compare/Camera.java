package burnish.compare;

import burnish.values.Scope;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;

/** Takes pictures of objects: of the JDK's by what they hold, and of others by their fields. */
final class Camera {
  private static final int DEEPEST = 8;
  private static final int MOST_OBJECTS = 1500;
  private static final int MOST_ELEMENTS = 200;
  private static final Pattern MACHINERY =
      Pattern.compile(".*(\\$MockitoMock\\$|Logger|\\.logging\\.|Cache|ClassLoader).*");

  private final Map<Class<?>, List<Field>> fields = new HashMap<>();
  private final Set<Object> around = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<String> project;
  private int left;

  Camera(Set<String> project) {
    this.project = project;
  }

  Picture of(Object value) {
    left = MOST_OBJECTS;
    around.clear();
    return look(value);
  }

  /** It uses up a stream or an iterator. */
  Picture ofResult(Object value) {
    List<Object> elements = Streams.drained(value, MOST_ELEMENTS);
    return of(elements == null ? value : elements);
  }

  /** Shows the fields of an enum's constant too, which elsewhere goes by its name. */
  Picture ofStatic(Object value) {
    Picture plain = of(value);
    return value instanceof Enum ? withFields(plain, value) : plain;
  }

  private Picture look(Object value) {
    String text = PlainText.of(value);
    if (text != null) {
      return new Picture(text);
    }
    if (around.size() >= DEEPEST || --left < 0 || !around.add(value)) {
      return Picture.UNSEEN;
    }
    try {
      return open(value);
    } catch (RuntimeException | LinkageError unreadable) {
      return Picture.UNSEEN;
    } finally {
      around.remove(value);
    }
  }

  private Picture open(Object value) {
    Class<?> type = value.getClass();
    boolean isOurs = project.contains(type.getName());
    if (Proxy.isProxyClass(type) || !isOurs && MACHINERY.matcher(type.getName()).matches()) {
      return new Picture("an object");
    }
    if (type.isArray()) {
      return array(value);
    }
    if (value instanceof Throwable) {
      Throwable failure = (Throwable) value;
      Picture picture = new Picture(type.getName());
      picture.add(".message", new Picture(PlainText.message(failure)));
      picture.add(".cause", look(failure.getCause()));
      picture.types.addAll(Arrays.asList("message", "cause"));
      return isOurs ? withFields(picture, value) : picture;
    }
    if (value instanceof Map) {
      boolean isOrdered = value instanceof LinkedHashMap || value instanceof SortedMap;
      return elements(((Map<?, ?>) value).entrySet(), isOrdered);
    }
    if (value instanceof Collection) {
      boolean isOrdered = value instanceof LinkedHashSet || value instanceof SortedSet;
      return elements((Collection<?>) value, isOrdered || !(value instanceof Set));
    }
    if (value instanceof Map.Entry) {
      Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
      return new Picture("entry")
          .add(".key", look(entry.getKey()))
          .add(".value", look(entry.getValue()));
    }
    if (Scope.isJdk(type)) {
      return wrapper(value);
    }
    // A patch may turn one kind of nameless class into another.
    if (type.isSynthetic() || type.isAnonymousClass() || type.isLocalClass()) {
      return Picture.OPAQUE;
    }
    boolean isHidden = Modifier.isPrivate(type.getModifiers());
    return withFields(new Picture(isHidden ? "an object" : type.getSimpleName()), value);
  }

  private Picture wrapper(Object value) {
    if (value instanceof Optional) {
      return new Picture("Optional").add(".get()", look(((Optional<?>) value).orElse(null)));
    }
    if (value instanceof AtomicReference) {
      return new Picture("AtomicReference").add(".get()", look(((AtomicReference<?>) value).get()));
    }
    if (value instanceof CompletableFuture) {
      CompletableFuture<?> future = (CompletableFuture<?>) value;
      Object now = future.<Object>handle((it, fault) -> fault == null ? it : fault).getNow(null);
      return new Picture("CompletableFuture").add(".get()", look(now));
    }
    if (value instanceof ByteArrayOutputStream) {
      return array(((ByteArrayOutputStream) value).toByteArray());
    }
    if (value instanceof ByteBuffer) {
      ByteBuffer all = (ByteBuffer) value;
      String place = "bytes " + all.position() + " to " + all.limit();
      byte[] bytes = new byte[all.limit()];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = all.get(i);
      }
      return new Picture(place).add(".array()", array(bytes));
    }
    return Picture.OPAQUE;
  }

  private Picture array(Object array) {
    int length = Array.getLength(array);
    if (!array.getClass().getComponentType().isPrimitive()) {
      return elements(Arrays.asList((Object[]) array), true);
    }
    Object[] wrapped = {array};
    return new Picture(
        length > MOST_ELEMENTS / 4
            ? length + " elements with the hash " + Arrays.deepHashCode(wrapped)
            : Arrays.deepToString(wrapped).replaceAll("^\\[|\\]$", ""));
  }

  private Picture elements(Collection<?> elements, boolean isOrdered) {
    Picture picture =
        new Picture(elements.size() + (elements.size() == 1 ? " element" : " elements"));
    if (!isOrdered && elements.size() > MOST_ELEMENTS) {
      return picture;
    }
    List<Picture> parts = new ArrayList<>();
    for (Iterator<?> each = elements.iterator(); each.hasNext() && parts.size() < MOST_ELEMENTS; ) {
      parts.add(look(each.next()));
    }
    if (!isOrdered) {
      parts.sort(Comparator.comparing(part -> part.shown(3)));
    }
    parts.forEach(part -> picture.add("[" + picture.parts.size() + "]", part));
    return picture;
  }

  private Picture withFields(Picture picture, Object value) {
    for (Field field : fields.computeIfAbsent(value.getClass(), Camera::instanceFields)) {
      picture.add("." + field.getName(), look(read(field, value)));
      picture.types.add(field.getType().getName());
    }
    return picture;
  }

  static Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  private static List<Field> instanceFields(Class<?> type) {
    Map<String, Field> found = new LinkedHashMap<>();
    for (Class<?> owner = type; !Scope.isJdk(owner); owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
          field.setAccessible(true);
          found.putIfAbsent(field.getName(), field);
        }
      }
    }
    return new ArrayList<>(found.values());
  }
}
