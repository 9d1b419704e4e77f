package burnish.values;

import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Arrays, collections, maps and the like, with elements of the right type. */
final class Containers {
  private static final List<Class<?>> COLLECTIONS =
      Arrays.asList(
          ArrayList.class,
          LinkedHashSet.class,
          TreeSet.class,
          LinkedList.class,
          ArrayDeque.class,
          java.util.Vector.class,
          CopyOnWriteArrayList.class);
  private static final List<Class<?>> MAPS =
      Arrays.asList(
          LinkedHashMap.class,
          TreeMap.class,
          ConcurrentHashMap.class,
          java.util.Hashtable.class,
          Properties.class);
  private static final List<Class<?>> OTHERS =
      Arrays.asList(
          Optional.class,
          Iterator.class,
          java.util.ListIterator.class,
          Stream.class,
          Enumeration.class,
          Map.Entry.class);

  private final Generator values;
  private final Dice dice;
  private final Jdk jdk;

  Containers(Generator values) {
    this.values = values;
    this.dice = values.dice;
    this.jdk = values.jdk;
  }

  static boolean knows(Class<?> type) {
    return type.isArray()
        || OTHERS.contains(type)
        || Iterable.class.isAssignableFrom(type) && concrete(type, COLLECTIONS) != null
        || Map.class.isAssignableFrom(type) && concrete(type, MAPS) != null;
  }

  private static Class<?> concrete(Class<?> type, List<Class<?>> choices) {
    return choices.stream().filter(type::isAssignableFrom).findFirst().orElse(null);
  }

  Value make(Ty type, String hint, boolean isPlain) {
    Class<?> raw = type.raw;
    if (raw.isArray()) {
      return array(type, hint, isPlain);
    }
    Ty element = type.argument(0);
    if (raw == Optional.class) {
      Value content = !isPlain && dice.chance(30) ? null : values.present(element, hint);
      return content == null || content instanceof NullValue
          ? jdk.generic(raw, "empty", element)
          : jdk.generic(raw, "of", element, content);
    }
    if (raw == Map.Entry.class) {
      Ty entry = Ty.of(AbstractMap.SimpleEntry.class, element, type.argument(1));
      return jdk.make(
          entry, "new", values.present(element, "key"), values.present(type.argument(1), hint));
    }
    if (Map.class.isAssignableFrom(raw)) {
      return map(type, isPlain);
    }
    Value list = jdk.list(element, hint, elements(element, hint, isPlain));
    if (raw == Enumeration.class) {
      return jdk.generic(Collections.class, "enumeration", element, list);
    }
    if (OTHERS.contains(raw)) {
      return jdk.on(
          list,
          raw == Stream.class ? "stream" : raw == Iterator.class ? "iterator" : "listIterator");
    }
    return jdk.make(Ty.of(concrete(raw, COLLECTIONS), element), "new", list);
  }

  private int size(boolean isPlain) {
    return isPlain
        ? 1 + dice.below(2)
        : dice.chance(12) ? 0 : 1 + dice.below(dice.chance(75) ? 2 : 5);
  }

  private List<Value> elements(Ty element, String hint, boolean isPlain) {
    List<Value> elements = new ArrayList<>();
    for (int count = size(isPlain); count > 0; count--) {
      Value made = values.any(element, hint);
      if (!(made instanceof NullValue) || dice.chance(30) && !isPlain) {
        elements.add(made);
      }
    }
    return elements;
  }

  private Value map(Ty type, boolean isPlain) {
    Class<?> raw = concrete(type.raw, MAPS);
    Ty made = raw == Properties.class ? Ty.of(raw) : Ty.of(raw, type.argument(0), type.argument(1));
    Value map = jdk.make(made, "new");
    List<Value> entries = new ArrayList<>();
    for (int count = Math.min(3, size(isPlain)); count > 0; count--) {
      entries.add(put(map));
    }
    return Prepared.of(map, entries);
  }

  Value put(Value map) {
    boolean isText = map.type.raw == Properties.class;
    Ty entries = map.type.as(Map.class);
    Value key = values.present(isText ? Ty.STRING : entries.argument(0), "key");
    Value value = values.present(isText ? Ty.STRING : entries.argument(1), "value");
    return jdk.on(map, isText ? "setProperty" : "put", key, value);
  }

  private Value array(Ty type, String hint, boolean isPlain) {
    Ty element = type.element();
    int way = isPlain ? 0 : dice.below(100);
    if (element.raw == char.class && way < 65) {
      return jdk.on(values.present(Ty.STRING, hint), "toCharArray");
    }
    if (element.raw == byte.class && way < 50) {
      return jdk.bytes(values.present(Ty.STRING, hint));
    }
    byte[] known = element.raw == byte.class && way < 62 ? dice.pick(dice.returned.bytes) : null;
    if (known != null) {
      return Expected.bytes(jdk, known);
    }
    if (element.raw.isPrimitive() && way >= 80) {
      int pooled = dice.pooled(pool -> pool.numbers, 8).intValue() + dice.below(3) - 1;
      return new BlankArray(
          type, dice.chance(50) || pooled < 0 || pooled > 5000 ? 1 << dice.below(8) : pooled);
    }
    return new ArrayOf(type, hint, elements(element, hint, isPlain));
  }
}
