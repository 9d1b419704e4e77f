package burnish.mocks;

import burnish.holders.Bean;
import burnish.values.Call;
import burnish.values.Chooser;
import burnish.values.Prepared;
import burnish.values.Scope;
import burnish.values.Signature;
import burnish.values.Ty;
import burnish.values.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Builds one of the project's beans with all of its properties set. Minimising thins them out. */
final class Filler {
  private static final int DEEPEST = 3;

  private final Map<Ty, Bean> beans = new HashMap<>();
  private final Deque<Class<?>> around = new ArrayDeque<>();

  /** Null if it is no bean. */
  Value filled(Ty type, Chooser chooser) {
    Scope scope = chooser.scope();
    if (!scope.isProject(type.raw) || around.size() >= DEEPEST || around.contains(type.raw)) {
      return null;
    }
    Bean bean = beans.computeIfAbsent(type, it -> new Bean(scope, it));
    if (bean.constructors.isEmpty() || bean.setters.isEmpty() && bean.lists.isEmpty()) {
      return null;
    }
    around.push(type.raw);
    try {
      Value object = plainCall(bean.constructors.get(0), null, chooser);
      List<Value> steps = new ArrayList<>();
      bean.setters.values().forEach(setter -> steps.add(plainCall(setter, object, chooser)));
      bean.lists.forEach((getter, add) -> steps.add(plainCall(add, getter.call(object), chooser)));
      steps.removeIf(Objects::isNull);
      return Prepared.of(object, steps);
    } finally {
      around.pop();
    }
  }

  /** Null for a step that would lead back to a bean which is being filled. */
  private Value plainCall(Signature signature, Value receiver, Chooser chooser) {
    List<Value> parts = new ArrayList<>();
    if (receiver != null) {
      Ty wanted = signature.parameters.get(0);
      if (around.contains(wanted.raw) || around.contains(wanted.argument(0).raw)) {
        return null;
      }
      parts.add(receiver);
    }
    for (int i = 0; i < signature.parameters.size(); i++) {
      String name = signature.name().startsWith("set") ? Bean.property(signature.name()) : signature.names.get(i);
      parts.add(chooser.plain(signature.parameters.get(i), name));
    }
    return new Call(signature, parts);
  }
}
