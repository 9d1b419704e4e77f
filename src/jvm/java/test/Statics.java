package burnish.test;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;

/** Notices which of the project's static fields a test changes, or what they hold. */
final class Statics {
  private static final int DEPTH = 4;
  private static final int MOST_VALUES = 300;

  private final UnitLoader loader;
  /** Only of the classes that can be read without running their initialiser. */
  private final Map<String, List<Field>> watched = new ConcurrentHashMap<>();

  private final Map<Field, Integer> digests = new ConcurrentHashMap<>();
  private final Map<Class<?>, List<Field>> instanceFields = new ConcurrentHashMap<>();

  Statics(UnitLoader loader) {
    this.loader = loader;
  }

  void initialised(String name) {
    Class<?> type = loader.defined(name);
    if (type != null) {
      List<Field> fields = fields(type, true);
      fields.forEach(field -> digests.put(field, digest(field)));
      watched.put(name, fields);
    }
  }

  /** Since the last call, as {@code a.b.Class.field}. */
  List<String> changed() {
    for (String name : new ArrayList<>(loader.loaded.keySet())) {
      Class<?> type = watched.containsKey(name) ? null : loader.defined(name);
      if (type != null && hasNothingToInitialise(type)) {
        watched.put(name, fields(type, true));
      }
    }
    List<String> changed = new ArrayList<>();
    watched.forEach(
        (name, fields) -> {
          for (Field field : fields) {
            int now = digest(field);
            Integer before = digests.put(field, now);
            if (now != (before == null ? 0 : before)) {
              changed.add(name + "." + field.getName());
            }
          }
        });
    return changed;
  }

  private boolean hasNothingToInitialise(Class<?> type) {
    if (type == null || type.getClassLoader() != loader || watched.containsKey(type.getName())) {
      return true;
    }
    Coverage.Probed probed = loader.loaded.get(type.getName());
    return probed != null
        && probed.bytes != probed.original
        && !probed.methods.containsKey("<clinit>()V")
        && hasNothingToInitialise(type.getSuperclass());
  }

  private static List<Field> fields(Class<?> type, boolean statics) {
    List<Field> fields = new ArrayList<>();
    try {
      for (Field field : type.getDeclaredFields()) {
        boolean isConstant =
            statics
                && Modifier.isFinal(field.getModifiers())
                && (field.getType().isPrimitive() || field.getType() == String.class);
        if (Modifier.isStatic(field.getModifiers()) == statics && !field.isSynthetic() && !isConstant) {
          field.setAccessible(true);
          fields.add(field);
        }
      }
    } catch (LinkageError | RuntimeException namesAMissingClass) {
      fields.clear();
    }
    return fields;
  }

  /** Zero for what a field holds at first. */
  private int digest(Field field) {
    try {
      Object value = field.get(null);
      return Boolean.FALSE.equals(value) ? 0 : digest(value, DEPTH, new int[] {MOST_VALUES});
    } catch (ReflectiveOperationException | LinkageError | RuntimeException unreadable) {
      return 0;
    }
  }

  /** Calls no method of the project's, which would count as coverage. */
  private int digest(Object value, int depth, int[] budget) throws IllegalAccessException {
    if (value == null || depth == 0 || budget[0]-- <= 0) {
      return 0;
    }
    Class<?> type = value.getClass();
    if (type.isArray() && type.getComponentType().isPrimitive()) {
      return Arrays.deepHashCode(new Object[] {value});
    }
    if (type.getClassLoader() == null && value instanceof Number) {
      return Double.hashCode(((Number) value).doubleValue());
    }
    if (value instanceof String || value instanceof Boolean || value instanceof Character) {
      return Objects.hash(value);
    }
    Collection<?> parts = parts(value);
    if (parts == null) {
      return System.identityHashCode(value);
    }
    int digest = 1 + parts.size();
    for (Object part : parts) {
      if (budget[0] <= 0) {
        break;
      }
      digest = 31 * digest + digest(part, depth - 1, budget);
    }
    return digest;
  }

  /** Null for what can't be looked into. */
  private Collection<?> parts(Object value) throws IllegalAccessException {
    if (value instanceof Object[]) {
      return Arrays.asList((Object[]) value);
    }
    if (value.getClass().getClassLoader() == loader) {
      List<Object> parts = new ArrayList<>();
      parts.add(value instanceof Enum ? ((Enum<?>) value).name() : value.getClass().getName());
      for (Class<?> type = value.getClass(); type.getClassLoader() == loader; type = type.getSuperclass()) {
        for (Field field : instanceFields.computeIfAbsent(type, it -> fields(it, false))) {
          parts.add(field.get(value));
        }
      }
      return parts;
    }
    if (value.getClass().getClassLoader() != null) {
      return null;
    } else if (value instanceof AtomicReference) {
      return Arrays.asList(new Object[] {((AtomicReference<?>) value).get()});
    } else if (value instanceof AtomicBoolean || value instanceof CharSequence) {
      return Arrays.asList(value.toString());
    } else if (value instanceof Map) {
      return ((Map<?, ?>) value).values();
    }
    return value instanceof Collection ? (Collection<?>) value : null;
  }
}
