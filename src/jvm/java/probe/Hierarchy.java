package burnish.probe;

import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jacoco.cli.internal.asm.ClassReader;

/** Which production class extends which type, from the heads of their class files. */
final class Hierarchy {
  private final Map<String, Set<String>> children = new HashMap<>();
  private final Set<String> concrete = new HashSet<>();

  Hierarchy(Folders production, ClassLoader libraries) {
    for (String name : production.names()) {
      try {
        ClassReader head = new ClassReader(production.read(name));
        if (!Modifier.isAbstract(head.getAccess())) {
          concrete.add(name);
        }
        link(FactReader.dotted(head.getSuperName()), name);
        for (String parent : head.getInterfaces()) {
          link(FactReader.dotted(parent), name);
        }
      } catch (RuntimeException unreadable) {
        concrete.remove(name);
      }
    }
    for (String name : new ArrayList<>(children.keySet())) {
      if (!production.names().contains(name)) {
        linkLibrary(name, libraries);
      }
    }
  }

  SortedSet<String> concreteBelow(String name) {
    SortedSet<String> found = new TreeSet<>();
    Deque<String> open = new ArrayDeque<>(Collections.singleton(name));
    while (!open.isEmpty()) {
      for (String child : children.getOrDefault(open.poll(), Collections.emptySet())) {
        if (found.add(child)) {
          open.add(child);
        }
      }
    }
    found.retainAll(concrete);
    return found;
  }

  private void linkLibrary(String name, ClassLoader libraries) {
    try {
      linkAbove(Class.forName(name, false, libraries));
    } catch (ClassNotFoundException | LinkageError absent) {
      // Its subclasses can't be loaded either, which whoever tries will see.
    }
  }

  private void linkAbove(Class<?> type) {
    List<Class<?>> parents = new ArrayList<>(Arrays.asList(type.getInterfaces()));
    parents.add(type.getSuperclass());
    for (Class<?> parent : parents) {
      if (parent != null && link(parent.getName(), type.getName())) {
        linkAbove(parent);
      }
    }
  }

  private boolean link(String parent, String child) {
    return children.computeIfAbsent(parent, absent -> new HashSet<>()).add(child);
  }
}
