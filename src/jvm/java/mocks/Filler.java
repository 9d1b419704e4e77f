package burnish.mocks;

import burnish.holders.Bean;
import burnish.probe.ClassFacts;
import burnish.probe.MethodFacts;
import burnish.probe.Program;
import burnish.values.Call;
import burnish.values.Chooser;
import burnish.values.Literal;
import burnish.values.Prepared;
import burnish.values.Scope;
import burnish.values.Signature;
import burnish.values.Ty;
import burnish.values.Value;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Builds one of the project's beans with each property set that the code under test may read. */
final class Filler {
  private static final int DEEPEST = 3;

  private final Program program;
  private final Map<Ty, Bean> beans = new HashMap<>();
  private final Map<Object, Set<String>> reaches = new HashMap<>();
  private int depth;

  Filler(Program program) {
    this.program = program;
  }

  /** Null if it is no bean. `act` is the method under test, or null for any of its class. */
  Value filled(Ty type, Executable act, Chooser chooser) {
    Scope scope = chooser.scope();
    Bean bean =
        scope.isProject(type.raw) ? beans.computeIfAbsent(type, it -> new Bean(scope, it)) : null;
    if (bean == null
        || bean.constructors.isEmpty()
        || bean.setters.isEmpty() && bean.lists.isEmpty()) {
      return null;
    }
    Set<String> called =
        reaches.computeIfAbsent(act == null ? scope.target : act, it -> reach(scope, act));
    depth++;
    try {
      Value object = plainCall(bean.constructors.get(0), null, chooser);
      List<Value> steps = new ArrayList<>();
      boolean hasLogic = hasLogic(bean, called, scope);
      List<String> words = words(type, called);
      Random random = chooser.random();
      bean.setters.forEach(
          (name, setter) -> {
            Ty wanted = setter.parameters.get(0);
            boolean isSimple =
                wanted.raw.isEnum() || Scope.isJdk(wanted.raw) && wanted.arguments.isEmpty();
            boolean isRead = calls(called, bean.getters.get(name)) || hasLogic && isSimple;
            if (isRead
                && (isSimple || depth < DEEPEST)
                && !bean.constructors.get(0).names.contains(name)) {
              boolean isWord =
                  wanted.raw == String.class && !words.isEmpty() && random.nextInt(3) == 0;
              steps.add(
                  isWord
                      ? setter.call(object, new Literal(words.get(random.nextInt(words.size()))))
                      : plainCall(setter, object, chooser));
            }
          });
      bean.lists.forEach(
          (getter, add) -> {
            // Not always, since the getter may give a view that can't be changed.
            if (depth < DEEPEST && (hasLogic || calls(called, getter)) && random.nextInt(4) > 0) {
              steps.add(plainCall(add, getter.call(object), chooser));
            }
          });
      return Prepared.of(object, steps);
    } finally {
      depth--;
    }
  }

  /** Whether the code calls one of the bean's methods that may read any field. */
  private static boolean hasLogic(Bean bean, Set<String> called, Scope scope) {
    return scope.methods(bean.type.raw).stream()
        .filter(it -> !Modifier.isStatic(it.getModifiers()) && !it.getName().startsWith("set"))
        .filter(it -> bean.getters.values().stream().noneMatch(getter -> getter.member == it))
        .anyMatch(it -> called.contains(bean.type.raw.getName() + "." + it.getName()));
  }

  /** What the bean's own methods compare its properties with, which no branch distance shows. */
  private List<String> words(Ty type, Set<String> called) {
    List<String> words = new ArrayList<>();
    for (MethodFacts method : program.facts(type.raw.getName()).methods) {
      if (method.descriptor.endsWith("Z")
          && called.contains(type.raw.getName() + "." + method.name)) {
        method.constants.strings.stream().filter(Literal::fits).forEach(words::add);
      }
    }
    return words;
  }

  private static boolean calls(Set<String> called, Signature getter) {
    return getter != null
        && (called.contains(getter.owner.raw.getName() + "." + getter.name())
            || called.contains(getter.member.getDeclaringClass().getName() + "." + getter.name()));
  }

  /** All that it calls, however indirectly, each as {@code a.B.name}. */
  private Set<String> reach(Scope scope, Executable act) {
    ClassFacts owner =
        program.facts((act == null ? scope.target : act.getDeclaringClass()).getName());
    MethodFacts start = owner == null || act == null ? null : owner.method(act);
    Deque<MethodFacts> waiting = new ArrayDeque<>();
    if (owner != null) {
      waiting.addAll(start == null ? owner.methods : Collections.singletonList(start));
    }
    Set<MethodFacts> seen = new HashSet<>(waiting);
    Set<String> called = new HashSet<>();
    while (!waiting.isEmpty()) {
      for (String call : waiting.poll().calls) {
        String name = call.substring(0, call.indexOf('('));
        int dot = name.lastIndexOf('.');
        ClassFacts facts = program.facts(name.substring(0, dot));
        MethodFacts callee = facts == null ? null : facts.method(call.substring(dot + 1));
        called.add(name);
        if (callee != null && seen.add(callee)) {
          waiting.add(callee);
        }
      }
    }
    return called;
  }

  private static Value plainCall(Signature signature, Value receiver, Chooser chooser) {
    List<Value> parts = new ArrayList<>();
    if (receiver != null) {
      parts.add(receiver);
    }
    for (int i = 0; i < signature.parameters.size(); i++) {
      String name =
          signature.name().startsWith("set")
              ? Bean.property(signature.name())
              : signature.names.get(i);
      parts.add(chooser.plain(signature.parameters.get(i), name));
    }
    return new Call(signature, parts);
  }
}
