package burnish.explore;

import burnish.mocks.Mocks;
import burnish.values.ArrayPart;
import burnish.values.Assertion;
import burnish.values.Call;
import burnish.values.Cast;
import burnish.values.Check;
import burnish.values.Expected;
import burnish.values.Extension;
import burnish.values.FieldRead;
import burnish.values.Jdk;
import burnish.values.NullValue;
import burnish.values.Run;
import burnish.values.Scope;
import burnish.values.Signature;
import burnish.values.Ty;
import burnish.values.Value;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says what a value of a finished run is like, as checks that hold in that run. */
final class Describer implements Extension.Observer {
  private static final Object UNREADABLE = new Object();
  private static final int DEEPEST = 2;
  private static final int MOST_CHECKS = 70;
  private static final int MOST_ELEMENTS = 3;

  private final Setting setting;
  private final Run run;
  private final Jdk jdk;
  private final Expected expected;
  private final Map<Ty, Getters> getters;
  private List<Assertion> found;

  Describer(Setting setting, Run run, Map<Ty, Getters> getters) {
    this.setting = setting;
    this.run = run;
    this.getters = getters;
    jdk = setting.values.jdk;
    expected = new Expected(setting.scope, jdk, run);
  }

  /** The first has the rank, those that show something come next, and the rest are details. */
  @Override
  public List<Check> describe(Value value, Check.Rank rank) {
    found = new ArrayList<>();
    look(value, 0);
    boolean isNew = value instanceof Call && ((Call) value).signature.member instanceof Constructor;
    // What `new` gives is never null, so that check could not fail.
    if (found.isEmpty()
        && !isNew
        && value.type.raw != void.class
        && read(value) != UNREADABLE
        && rank == Check.Rank.PRIMARY) {
      add(Assertion.Kind.NOT_NULL, null, value);
    }

    Map<Assertion, Integer> dullness = new HashMap<>();
    found.forEach(check -> dullness.put(check, Interest.dullness(check, run.plan)));
    found.sort(Comparator.comparing(dullness::get));
    List<Check> ranked = new ArrayList<>();
    for (Assertion check : found) {
      boolean shows = dullness.get(check) < Interest.BLANK && rank != Check.Rank.DETAIL;
      ranked.add(
          check.ranked(ranked.isEmpty() ? rank : shows ? Check.Rank.EFFECT : Check.Rank.DETAIL));
    }
    return ranked;
  }

  /** Checks on what an object of the plan holds now. */
  List<Assertion> state(Value value) {
    found = new ArrayList<>();
    Object object = read(value);
    if (object != null && object != UNREADABLE) {
      Value content = expected.byContent(object);
      if (content != null) {
        add(Assertion.Kind.EQUAL, content, value);
      } else {
        lookInto(value, object, 1);
      }
    }
    return found;
  }

  @Override
  public Value express(Object object, Ty type) {
    Value content = expected.byContent(object);
    return content != null ? content : expected.planned(object);
  }

  private Object read(Value value) {
    setting.trace.resume();
    try {
      Object object = run.get(value);
      return setting.trace.stop() == null ? object : UNREADABLE;
    } catch (Throwable unreadable) {
      return UNREADABLE;
    }
  }

  private void add(Assertion.Kind kind, Value wanted, Value actual) {
    found.add(new Assertion(Check.Rank.DETAIL, kind, wanted, actual));
  }

  private void look(Value given, int depth) {
    Object object = found.size() < MOST_CHECKS ? read(given) : UNREADABLE;
    if (object == UNREADABLE || given.type.raw == void.class) {
      return;
    }
    Value content = expected.byContent(object);
    Value same = expected.planned(object);
    if (content != null) {
      boolean hidesArray = content.type.raw.isArray() && !given.type.raw.isArray();
      add(Assertion.Kind.EQUAL, content, hidesArray ? new Cast(content.type, given) : given);
    } else if (same != null && same != given) {
      add(Assertion.Kind.SAME, same, given);
    } else if (!(object instanceof String) || !Expected.hasIdentity((String) object)) {
      lookInto(narrowed(given, object, depth), object, depth);
    }
  }

  /** Where the declared type hides what the object is, says so and casts. */
  private Value narrowed(Value value, Object object, int depth) {
    Class<?> actual = expected.model(object.getClass());
    if (value.type.raw == Object.class && Scope.isJdk(object.getClass())) {
      actual = object instanceof List ? List.class : object instanceof Map ? Map.class : actual;
    } else if (actual == null
        || !setting.scope.isProject(actual) && value.type.raw != Object.class) {
      return value;
    }
    if (actual == null || actual == value.type.raw || depth > DEEPEST) {
      return value;
    }
    Ty type =
        Ty.of(
            actual,
            Stream.of(actual.getTypeParameters()).map(it -> Ty.OBJECT.vary(1)).toArray(Ty[]::new));
    add(Assertion.Kind.INSTANCE_OF, new NullValue(type), value);
    return new Cast(type, value);
  }

  private void lookInto(Value value, Object object, int depth) {
    Class<?> type = value.type.raw;
    if (!Scope.isJdk(type) && !type.isArray()) {
      properties(value, depth);
    }
    if (type.isArray()) {
      look(new ArrayPart(value, ArrayPart.LENGTH), depth);
      int length = Array.getLength(object);
      IntStream.of(0, 1, length - 1)
          .filter(i -> i >= 0 && i < length)
          .distinct()
          .forEach(i -> look(new ArrayPart(value, i), depth + 1));
    } else if (Collection.class.isAssignableFrom(type)) {
      elements(value, depth);
    } else if (Map.class.isAssignableFrom(type)) {
      entries(value, object, depth);
    } else if (type == Optional.class) {
      look(jdk.on(value, ((Optional<?>) object).isPresent() ? "get" : "isPresent"), depth);
    } else if (type == String.class) {
      look(jdk.on(value, "length"), depth);
    } else if (Throwable.class.isAssignableFrom(type)) {
      look(jdk.on(value, "getMessage"), depth);
      if (depth < DEEPEST) {
        look(jdk.on(value, "getCause"), DEEPEST);
      }
    } else {
      for (String reader : JdkReaders.of(type, object, value == run.plan.act)) {
        look(jdk.on(value, reader), depth + 1);
      }
    }
  }

  private void elements(Value collection, int depth) {
    Object size = read(jdk.on(collection, "size"));
    if (!(size instanceof Integer)) {
      return;
    }
    look(jdk.on(collection, size.equals(0) ? "isEmpty" : "size"), depth);
    if (depth <= DEEPEST && List.class.isAssignableFrom(collection.type.raw)) {
      IntStream.range(0, Math.min((Integer) size, MOST_ELEMENTS))
          .forEach(i -> look(jdk.on(collection, "get", i), depth + 1));
    } else if (depth <= DEEPEST && size.equals(1)) {
      look(jdk.on(jdk.on(collection, "iterator"), "next"), depth + 1);
    }
  }

  private void entries(Value map, Object object, int depth) {
    Object size = read(jdk.on(map, "size"));
    look(jdk.on(map, Objects.equals(size, 0) ? "isEmpty" : "size"), depth);
    if (depth <= DEEPEST
        && size instanceof Integer
        && !setting.scope.isProject(object.getClass())) {
      ((Map<?, ?>) object)
          .keySet().stream()
              .limit(50)
              .map(expected::byContent)
              .filter(key -> key != null && key.isConstant() && !(key instanceof NullValue))
              .sorted(Comparator.comparing(Value::toString))
              .limit(2 * MOST_ELEMENTS)
              .collect(Collectors.toList())
              .forEach(key -> look(jdk.on(map, "get", key), depth + 1));
    }
  }

  private void properties(Value value, int depth) {
    boolean isOfProject = setting.scope.isProject(value.type.raw);
    if (depth > DEEPEST || !isOfProject && depth > 1) {
      return;
    }
    Getters readers = getters.computeIfAbsent(value.type, it -> new Getters(setting.scope, it));
    for (Signature getter : new ArrayList<>(readers.plain)) {
      boolean isCircular = getter.result.raw == value.type.raw && depth > 0;
      lookThrough(getter, getter.call(value), isCircular ? DEEPEST + 1 : depth + 1, readers);
    }
    if (run.plan.act.signature.isDeprecated()) {
      readers.deprecated.forEach(getter -> look(getter.call(value), DEEPEST + 1));
    }
    for (Field field : readers.fields) {
      look(
          new FieldRead(
              field,
              setting.scope.nameable(Ty.of(field.getGenericType(), value.type.bindings())),
              value),
          depth + 1);
    }
    if (run.plan.values().contains(value)) {
      new ArrayList<>(readers.keyed).forEach(getter -> lookUp(value, getter, readers));
    }
    if (readers.text != null && depth < DEEPEST) {
      look(readers.text.call(value), DEEPEST);
    }
  }

  /** A getter of the receiver that calls a mock runs a query of its own, and is not asked again. */
  private void lookThrough(Signature getter, Call call, int depth, Getters readers) {
    int known = found.size();
    int calls = Mocks.calls(run);
    look(call, depth);
    if (call.receiver() == run.plan.act.receiver() && Mocks.calls(run) > calls) {
      readers.plain.remove(getter);
      readers.keyed.remove(getter);
      found.subList(known, found.size()).clear();
    }
  }

  /** Asks for the keys that the plan has used, the act's first. */
  private void lookUp(Value value, Signature getter, Getters readers) {
    Set<Value> keys = new LinkedHashSet<>(run.plan.act.arguments());
    keys.addAll(run.plan.values());
    Class<?> wanted = getter.parameters.get(0).raw;
    keys.removeIf(key -> !key.isConstant() || key.type.raw != wanted || key instanceof NullValue);
    for (Value key : keys.stream().limit(2).collect(Collectors.toList())) {
      int before = found.size();
      lookThrough(getter, getter.call(value, key), DEEPEST + 1, readers);
      found.subList(before, found.size()).removeIf(check -> Interest.isBlank(check));
    }
  }
}
