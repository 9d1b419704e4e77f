package burnish.holders;

import burnish.values.Generics;
import burnish.values.Scope;
import burnish.values.Signature;
import burnish.values.Ty;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds a holder's builder, whether a person or Lombok wrote it. */
final class Builders {
  private Builders() {}

  /** Null if it has none. */
  static Recipe recipe(Scope scope, Bean bean, Samples samples) {
    for (Signature start : starts(scope, bean.type)) {
      Signature finish = null;
      Map<String, Signature> steps = new TreeMap<>();
      for (Method method : scope.methods(start.result.raw)) {
        Signature call = new Signature(scope, start.result, method);
        if (call.isUsable && call.hasReceiver() && !call.isDeprecated()) {
          if (call.parameters.isEmpty() && call.result.raw == bean.type.raw) {
            finish = finish == null || call.name().equals("build") ? call : finish;
          } else if (isStepOf(call, bean) && call.result.raw == start.result.raw) {
            steps.putIfAbsent(Bean.property(call.name()), call);
          }
        }
      }
      if (finish != null && !steps.isEmpty()) {
        List<Signature> ordered = new ArrayList<>();
        bean.getters.keySet().stream()
            .filter(steps::containsKey)
            .map(steps::get)
            .forEach(ordered::add);
        return new Recipe(start, ordered, finish, samples);
      }
    }
    return null;
  }

  private static boolean isStepOf(Signature call, Bean bean) {
    Signature getter = bean.getters.get(Bean.property(call.name()));
    return getter != null
        && call.parameters.size() == 1
        && getter.result.boxed().accepts(call.parameters.get(0));
  }

  private static List<Signature> starts(Scope scope, Ty type) {
    List<Signature> starts = new ArrayList<>();
    for (Method method : scope.methods(type.raw)) {
      if (Modifier.isStatic(method.getModifiers()) && isBuilder(method.getReturnType())) {
        starts.add(new Signature(scope, type, method));
      }
    }
    for (Class<?> inner : type.raw.getDeclaredClasses()) {
      if (isBuilder(inner)) {
        scope
            .constructors(inner)
            .forEach(it -> starts.add(new Signature(scope, Generics.instance(inner), it)));
      }
    }
    starts.removeIf(it -> !it.isUsable || it.isDeprecated());
    starts.sort(Comparator.comparingInt(it -> it.parameters.size()));
    return starts;
  }

  private static boolean isBuilder(Class<?> type) {
    return type.getSimpleName().endsWith("Builder") && !Scope.isJdk(type);
  }
}
