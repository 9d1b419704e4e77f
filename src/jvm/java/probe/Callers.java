package burnish.probe;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jacoco.cli.internal.asm.Opcodes;

/** Which methods of some classes may lead to which. */
final class Callers {
  private final Program program;
  private final Map<MethodFacts, Set<MethodFacts>> direct = new HashMap<>();

  Callers(Program program, List<ClassFacts> classes) {
    this.program = program;
    for (ClassFacts type : classes) {
      for (MethodFacts method : type.methods) {
        callees(method).forEach(callee -> link(method, callee));
        if (method.name.startsWith("<") || Modifier.isPrivate(method.access)) {
          continue;
        }
        for (MethodFacts overridden : overridden(method)) {
          if (classes.contains(overridden.owner)) {
            link(overridden, method);
          }
        }
        // Whoever makes an object of a hidden class may hand it out, or to a library.
        if (!isVisible(type)) {
          type.methods.stream()
              .filter(it -> it.name.equals("<init>"))
              .forEach(it -> link(it, method));
        }
      }
    }
  }

  /** Itself, and then all that may lead to it, the nearest first. */
  List<MethodFacts> above(MethodFacts method) {
    List<MethodFacts> found = new ArrayList<>(Collections.singleton(method));
    Set<MethodFacts> seen = new HashSet<>(found);
    for (int i = 0; i < found.size(); i++) {
      for (MethodFacts caller : direct.getOrDefault(found.get(i), Collections.emptySet())) {
        if (seen.add(caller)) {
          found.add(caller);
        }
      }
    }
    return found;
  }

  List<MethodFacts> callees(MethodFacts method) {
    List<MethodFacts> callees = new ArrayList<>();
    for (String call : method.calls) {
      int dot = call.lastIndexOf('.');
      MethodFacts callee = program.resolve(call.substring(0, dot), call.substring(dot + 1));
      if (callee != null) {
        callees.add(callee);
      }
    }
    return callees;
  }

  boolean isVisible(MethodFacts method) {
    return (method.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC)) == 0
        && !method.name.equals("<clinit>")
        && isVisible(method.owner);
  }

  private boolean isVisible(ClassFacts type) {
    if (type.isLocal() || Modifier.isPrivate(type.access)) {
      return false;
    }
    boolean isNested = type.outer != null && type.outer.length() < type.name.length();
    ClassFacts outer = isNested ? program.facts(type.outer) : null;
    return outer == null || isVisible(outer);
  }

  private List<MethodFacts> overridden(MethodFacts method) {
    return Stream.concat(Stream.of(method.owner.superclass), method.owner.interfaces.stream())
        .map(parent -> program.resolve(parent, method.key()))
        .filter(Objects::nonNull)
        .collect(Collectors.toList());
  }

  private void link(MethodFacts caller, MethodFacts callee) {
    direct.computeIfAbsent(callee, absent -> new LinkedHashSet<>()).add(caller);
  }
}
