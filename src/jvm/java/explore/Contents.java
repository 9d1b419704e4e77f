package burnish.explore;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Digests what an object holds, a little way in, without calling any of the project's code. */
final class Contents {
  private static final int MOST_OBJECTS = 120;

  private final ClassLoader loader;
  private final Map<Class<?>, List<Field>> layouts = new HashMap<>();
  private int objectsLeft;

  /** `loader` has the project's classes. */
  Contents(ClassLoader loader) {
    this.loader = loader;
  }

  int of(Object value) throws IllegalAccessException {
    objectsLeft = MOST_OBJECTS;
    return of(value, 0);
  }

  private int of(Object value, int depth) throws IllegalAccessException {
    if (value == null || depth > 2 || objectsLeft-- < 0) {
      return 0;
    }
    Class<?> type = value.getClass();
    int hash = 1;
    if (value instanceof Object[]) {
      Object[] elements = (Object[]) value;
      for (int i = 0; i < elements.length && objectsLeft > 0; i++) {
        hash = hash * 31 + of(elements[i], depth + 1);
      }
    } else if (type.isArray()) {
      hash = Array.getLength(value) > 300 ? 1 : Arrays.deepHashCode(new Object[] {value});
    } else if (type.getClassLoader() == loader) {
      for (Field field : layouts.computeIfAbsent(type, this::layout)) {
        hash = hash * 31 + of(field.get(value), depth + 1);
      }
    } else if (type.getClassLoader() == null) {
      boolean isPlain =
          value instanceof String
              || value instanceof Number
              || value instanceof Boolean
              || value instanceof Character;
      hash =
          value instanceof Map
              ? ((Map<?, ?>) value).size()
              : value instanceof Collection
                  ? ((Collection<?>) value).size()
                  : isPlain ? value.hashCode() : 1;
    }
    return hash;
  }

  private List<Field> layout(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> owner = type; owner.getClassLoader() == loader; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
          field.setAccessible(true);
          fields.add(field);
        }
      }
    }
    return fields;
  }
}
