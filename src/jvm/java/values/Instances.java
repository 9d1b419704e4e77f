package burnish.values;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Makes and changes objects of the project and its libraries. */
final class Instances {
  private static final int MOST_SETTERS = 16;
  private static final int MOST_PROVEN = 24;

  final Producers producers;
  private final Generator values;
  private final Scope scope;
  private final Dice dice;
  private final Map<Ty, Changers> changers = new HashMap<>();
  private final Map<Ty, Optional<Signature>> functions = new HashMap<>();

  /** Values that were made without a throw in runs that found something new. */
  private final Map<Ty, List<Value>> proven = new LinkedHashMap<>();

  Instances(Generator values, Function<String, List<String>> subtypes) {
    this.values = values;
    this.scope = values.scope();
    this.dice = values.dice;
    this.producers = new Producers(scope, subtypes);
  }

  void prove(Value value) {
    List<Value> known = proven.computeIfAbsent(value.type, it -> new ArrayList<>());
    if (known.size() < MOST_PROVEN) {
      known.add(value);
    } else {
      known.set(dice.below(MOST_PROVEN), value);
    }
  }

  boolean canMake(Ty type) {
    return !producers.of(type).isEmpty() || function(type) != null;
  }

  /** Null if it finds no way. */
  Value make(Ty type, boolean isPlain) {
    List<Value> known = proven.get(type);
    if (known != null && !isPlain && dice.chance(values.depth() > 2 ? 60 : 25)) {
      return Copies.of(dice.pick(known));
    }
    Producers.Way way = producers.choose(type, dice, isPlain || values.depth() > 2);
    Signature function = function(type);
    if (function != null && (way == null || dice.chance(Scope.isJdk(type.raw) ? 80 : 15))) {
      return lambda(function);
    }
    if (way == null) {
      return known == null ? null : Copies.of(dice.pick(known));
    }
    Value made = way.constant != null ? FieldRead.constant(way.constant) : produce(way);
    if (made == null || type.raw.isEnum() || values.depth() > 3) {
      return made;
    }
    if (!isPlain && dice.chance(values.depth() > 2 ? 10 : 20)) {
      return populate(made);
    }
    while (!isPlain && dice.chance(45)) {
      made = change(made, type);
    }
    return made;
  }

  private Value produce(Producers.Way way) {
    Value receiver = null;
    if (way.signature.hasReceiver()) {
      receiver = values.present(way.signature.owner, null);
      if (receiver instanceof NullValue || Copies.isForeign(receiver)) {
        return null;
      }
    }
    Value made = values.call(way.signature, receiver);
    if (way.isElement) {
      boolean isList = List.class.isAssignableFrom(made.type.raw);
      return isList
          ? values.jdk.on(made, "get", 0)
          : values.jdk.on(values.jdk.on(made, "iterator"), "next");
    }
    return made;
  }

  /** Gives most properties an ordinary value, as code that reads a whole bean needs. */
  private Value populate(Value object) {
    Value made = object;
    List<Signature> setters = changers(object.type).setters;
    for (Signature setter : setters) {
      boolean isSafe = dice.random.nextDouble() < producers.trust(setter.member);
      if (isSafe && dice.below(setters.size()) < MOST_SETTERS) {
        Value argument = values.plain(setter.parameters.get(0), setter.names.get(0));
        if (!(argument instanceof NullValue)) {
          made = apply(made, object.type, setter, receiver -> setter.call(receiver, argument));
        }
      }
    }
    return made;
  }

  /** The object after one more call, as a `wanted`. It is itself if nothing can change it. */
  Value change(Value object, Ty wanted) {
    Changers ways = changers(object.type);
    if (ways.methods.isEmpty() || !ways.fields.isEmpty() && dice.chance(20)) {
      Value step = step(Prepared.core(object));
      return step == null ? object : Prepared.of(object, Arrays.asList(step));
    }
    Signature method = trusted(ways.methods);
    return apply(object, wanted, method, receiver -> values.call(method, receiver));
  }

  private static Value apply(Value object, Ty wanted, Signature method, UnaryOperator<Value> call) {
    if (wanted.accepts(method.result) && method.result.raw.isAssignableFrom(object.type.raw)) {
      return call.apply(object);
    }
    // A constant is shared by all tests.
    return object.isConstant()
        ? object
        : Prepared.of(object, Arrays.asList(call.apply(Prepared.core(object))));
  }

  Value step(Value object) {
    Changers ways = changers(object.type);
    if (object.isConstant()) {
      return null;
    }
    if (!ways.fields.isEmpty() && (ways.methods.isEmpty() || dice.chance(20))) {
      Field field = dice.pick(ways.fields);
      Ty slot = Ty.of(field.getGenericType(), object.type.bindings());
      return new Assignment(field, slot, object, values.any(slot, field.getName()));
    }
    return ways.methods.isEmpty() ? null : values.call(trusted(ways.methods), object);
  }

  private Signature trusted(List<Signature> methods) {
    Signature method = dice.pick(methods);
    for (int tries = 0; tries < 3; tries++) {
      double trust = producers.trust(method.member) * (method.isDeprecated() ? 0.4 : 1);
      method = dice.random.nextDouble() < trust ? method : dice.pick(methods);
    }
    return method;
  }

  private Changers changers(Ty type) {
    return changers.computeIfAbsent(type, it -> new Changers(scope, it));
  }

  private Value lambda(Signature function) {
    boolean canEcho =
        !function.parameters.isEmpty() && function.result.accepts(function.parameters.get(0));
    if (function.result.raw == void.class || canEcho && dice.chance(50)) {
      return new Lambda(function);
    }
    return new Lambda(function, values.present(function.result, null));
  }

  /** The one abstract method of an interface that is meant for lambdas, or null. */
  private Signature function(Ty type) {
    return functions
        .computeIfAbsent(type, it -> Optional.ofNullable(findFunction(it)))
        .orElse(null);
  }

  private Signature findFunction(Ty type) {
    boolean isMeant =
        !Scope.isJdk(type.raw) || type.raw.isAnnotationPresent(FunctionalInterface.class);
    if (!type.raw.isInterface() || type.raw.isAnnotation() || !isMeant || scope.level < 8) {
      return null;
    }
    List<Method> open = new ArrayList<>(scope.methods(type.raw));
    open.removeIf(it -> !Modifier.isAbstract(it.getModifiers()) || it.getName().equals("equals"));
    if (open.size() != 1 || open.get(0).getTypeParameters().length > 0 || isSealed(type.raw)) {
      return null;
    }
    Ty[] exact =
        IntStream.range(0, type.arguments.size()).mapToObj(type::argument).toArray(Ty[]::new);
    Signature method = new Signature(scope, Ty.of(type.raw, exact), open.get(0));
    return method.isUsable ? method : null;
  }

  private static boolean isSealed(Class<?> type) {
    try {
      return (Boolean) Class.class.getMethod("isSealed").invoke(type);
    } catch (ReflectiveOperationException beforeJava17) {
      return false;
    }
  }
}
