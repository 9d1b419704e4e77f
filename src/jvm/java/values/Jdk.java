package burnish.values;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Spells calls of the JDK. Its callers keep to what Java 8 has, whatever JDK runs them. */
public final class Jdk {
  private final Scope scope;
  private final Map<List<Object>, Signature> signatures = new HashMap<>();

  public Jdk(Scope scope) {
    this.scope = scope;
  }

  /** A constructor (`new`) or a static method. An argument is a `Value`, or a literal's object. */
  public Call make(Class<?> owner, String name, Object... arguments) {
    return make(Ty.of(owner), name, arguments);
  }

  public Call make(Ty owner, String name, Object... arguments) {
    List<Value> parts = values(arguments);
    return new Call(signature(owner, name, parts, null), parts);
  }

  /** A static method whose one type variable is `element`. */
  public Call generic(Class<?> owner, String name, Ty element, Object... arguments) {
    List<Value> parts = values(arguments);
    return new Call(signature(Ty.of(owner), name, parts, element), parts);
  }

  public Call on(Value receiver, String name, Object... arguments) {
    List<Value> parts = values(arguments);
    Signature signature = signature(receiver.type, name, parts, null);
    parts.add(0, receiver);
    return new Call(signature, parts);
  }

  public Value list(Ty element, String hint, List<Value> elements) {
    return generic(Arrays.class, "asList", element, new ArrayOf(element.array(), hint, elements));
  }

  public Value bytes(Object text) {
    return on(values(text).get(0), "getBytes", constant(StandardCharsets.class, "UTF_8"));
  }

  public static Value constant(Class<?> owner, String name) {
    try {
      return FieldRead.constant(owner.getDeclaredField(name));
    } catch (NoSuchFieldException absent) {
      throw new IllegalArgumentException(absent);
    }
  }

  private static List<Value> values(Object... arguments) {
    List<Value> values = new ArrayList<>();
    for (Object argument : arguments) {
      values.add(argument instanceof Value ? (Value) argument : new Literal(argument));
    }
    return values;
  }

  private Signature signature(Ty owner, String name, List<Value> arguments, Ty element) {
    List<Object> key = new ArrayList<>(Arrays.asList(owner, name, element));
    arguments.forEach(argument -> key.add(argument.type.raw));
    return signatures.computeIfAbsent(
        key,
        it -> {
          Executable member = find(owner.raw, name, arguments);
          Map<Type, Ty> chosen = new HashMap<>();
          Arrays.stream(member.getTypeParameters())
              .limit(element == null ? 0 : 1)
              .forEach(v -> chosen.put(v, element));
          return new Signature(scope, owner, member, chosen);
        });
  }

  private Executable find(Class<?> owner, String name, List<Value> arguments) {
    List<Executable> members =
        new ArrayList<>(name.equals("new") ? scope.constructors(owner) : scope.methods(owner));
    members.addAll(Arrays.asList(Object.class.getMethods()));
    Executable best = null;
    int bestMatches = -1;
    for (Executable member : members) {
      boolean isNamed = member instanceof Constructor || member.getName().equals(name);
      if (isNamed && member.getParameterCount() == arguments.size()) {
        int matches = 0;
        for (int i = 0; i < arguments.size(); i++) {
          Class<?> parameter = member.getParameterTypes()[i];
          Ty given = arguments.get(i).type;
          matches += parameter == given.raw ? 1 : Ty.of(parameter).accepts(given) ? 0 : -100;
        }
        best = matches > bestMatches ? member : best;
        bestMatches = Math.max(matches, bestMatches);
      }
    }
    if (best == null) {
      throw new IllegalArgumentException(owner.getName() + " has no " + name + " for " + arguments);
    }
    return best;
  }
}
