package burnish.values;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Chooses what type variables stand for. */
public final class Generics {
  private Generics() {}

  /** The class with the plainest type arguments that its bounds allow, or else raw. */
  public static Ty instance(Class<?> type) {
    return instance(type, new HashMap<>());
  }

  /** The subclass with the type arguments that make it a `wanted`, as far as there are such. */
  public static Ty subtype(Class<?> type, Ty wanted) {
    Map<Type, Ty> bound = new HashMap<>();
    infer(type, wanted, bound);
    return instance(type, bound);
  }

  private static Ty instance(Class<?> type, Map<Type, Ty> bound) {
    List<Ty> arguments = new ArrayList<>();
    for (TypeVariable<?> variable : type.getTypeParameters()) {
      arguments.add(bound.containsKey(variable) ? bound.get(variable) : plainest(variable));
    }
    return arguments.contains(null) ? Ty.of(type) : Ty.of(type, arguments.toArray(new Ty[0]));
  }

  /** Null if only a class that we can't guess would do. */
  public static Ty plainest(TypeVariable<?> variable) {
    Ty bound = Ty.of(Ty.erase(variable));
    Ty last = bound.raw == Enum.class ? Ty.of(java.time.DayOfWeek.class) : bound;
    for (Ty choice : Arrays.asList(Ty.STRING, Ty.of(Integer.class), last)) {
      if (allows(variable, choice)) {
        return choice;
      }
    }
    return null;
  }

  public static boolean allows(TypeVariable<?> variable, Ty choice) {
    Map<Type, Ty> bound = Collections.singletonMap(variable, choice);
    return Arrays.stream(variable.getBounds()).allMatch(it -> Ty.of(it, bound).accepts(choice));
  }

  /** Binds the variables in `pattern` so that it becomes `wanted` or a subtype of it. */
  public static void infer(Type pattern, Ty wanted, Map<Type, Ty> bound) {
    if (pattern instanceof TypeVariable) {
      if (allows((TypeVariable<?>) pattern, wanted.boxed().vary(0))) {
        bound.putIfAbsent(pattern, wanted.boxed().vary(0));
      }
      return;
    }
    Class<?> raw = Ty.erase(pattern);
    if (wanted.arguments.isEmpty() || !wanted.raw.isAssignableFrom(raw) || raw.isArray()) {
      return;
    }
    Type[] variables = raw.getTypeParameters();
    Type[] given = variables;
    if (pattern instanceof ParameterizedType) {
      given = ((ParameterizedType) pattern).getActualTypeArguments();
    }
    // Markers show where each of the subclass's variables ends up in the wanted class.
    Ty[] markers = new Ty[variables.length];
    Arrays.setAll(markers, index -> Ty.of(Object.class));
    List<Ty> inherited = Ty.of(raw, markers).as(wanted.raw).arguments;
    for (int i = 0; i < inherited.size(); i++) {
      for (int j = 0; j < markers.length; j++) {
        if (inherited.get(i) == markers[j]) {
          infer(given[j], wanted.argument(i), bound);
        }
      }
    }
  }

  public static boolean mentions(Type type, Predicate<Type> variable) {
    Type[] inner = {};
    if (type instanceof ParameterizedType) {
      inner = ((ParameterizedType) type).getActualTypeArguments();
    } else if (type instanceof GenericArrayType) {
      inner = new Type[] {((GenericArrayType) type).getGenericComponentType()};
    } else if (type instanceof WildcardType) {
      Type[] lower = ((WildcardType) type).getLowerBounds();
      inner = lower.length > 0 ? lower : ((WildcardType) type).getUpperBounds();
    }
    return type instanceof TypeVariable && variable.test(type)
        || Arrays.stream(inner).anyMatch(it -> mentions(it, variable));
  }
}
