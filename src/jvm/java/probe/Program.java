package burnish.probe;

import java.io.File;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The project's compiled classes. */
public final class Program {
  final Folders production;
  final Folders tests;

  private final URL[] folders;
  private final ClassLoader libraries;
  private final Map<String, Optional<ClassFacts>> facts = new ConcurrentHashMap<>();
  private final Map<String, byte[]> guarded = new ConcurrentHashMap<>();
  private Map<String, byte[]> traced = Collections.emptyMap();
  private Hierarchy hierarchy;

  public Program(List<File> production, List<File> tests, ClassLoader libraries) {
    this.production = new Folders(production);
    this.tests = new Folders(tests);
    this.libraries = libraries;
    folders =
        Stream.concat(tests.stream(), production.stream()).map(Program::url).toArray(URL[]::new);
  }

  /** Loaders made from now on trace these top-level classes and the classes in them. */
  public Focus focus(String... topLevelClasses) {
    Focus focus = new Focus(this, topLevelClasses);
    traced = focus.traced;
    return focus;
  }

  /** Its classes are guarded, and their static state starts over. */
  public ClassLoader freshLoader() {
    Map<String, byte[]> focused = traced;
    return new ProgramLoader(
        folders, libraries, name -> focused.containsKey(name) ? focused.get(name) : guarded(name));
  }

  /** The binary names of all production classes, sorted. */
  public List<String> classes() {
    return new ArrayList<>(production.names());
  }

  /** Null unless it is a production class. */
  public ClassFacts facts(String name) {
    if (!production.names().contains(name)) {
      return null;
    }
    return facts
        .computeIfAbsent(
            name, absent -> Optional.ofNullable(FactReader.read(production.read(name))))
        .orElse(null);
  }

  /** The class at the top of its source file, or else the name itself. */
  public String topLevel(String name) {
    ClassFacts type = facts(name);
    boolean isNested = type != null && type.outer != null && type.outer.length() < name.length();
    return isNested ? topLevel(type.outer) : name;
  }

  /** The production classes with a name that extend or implement it and aren't abstract. */
  public synchronized List<String> concreteSubtypes(String name) {
    if (hierarchy == null) {
      hierarchy = new Hierarchy(production, libraries);
    }
    List<String> subtypes = new ArrayList<>(hierarchy.concreteBelow(name));
    subtypes.removeIf(subtype -> facts(subtype) == null || facts(subtype).isLocal());
    return subtypes;
  }

  /** These, and the project's methods that their calls name, however indirectly. */
  public Set<MethodFacts> reach(Collection<MethodFacts> starts) {
    Set<MethodFacts> seen = new LinkedHashSet<>(starts);
    Deque<MethodFacts> waiting = new ArrayDeque<>(starts);
    while (!waiting.isEmpty()) {
      for (String call : waiting.poll().calls) {
        int dot = call.lastIndexOf('.', call.indexOf('('));
        MethodFacts callee = resolve(call.substring(0, dot), call.substring(dot + 1));
        if (callee != null && seen.add(callee)) {
          waiting.add(callee);
        }
      }
    }
    return seen;
  }

  /** The method that a call names, in that class or above it, or null if it is a library's. */
  MethodFacts resolve(String owner, String key) {
    Set<String> seen = new HashSet<>();
    Deque<String> open = new ArrayDeque<>(Collections.singleton(owner));
    while (!open.isEmpty()) {
      ClassFacts type = facts(open.poll());
      if (type != null && seen.add(type.name)) {
        if (type.method(key) != null) {
          return type.method(key);
        }
        open.addFirst(type.superclass);
        open.addAll(type.interfaces);
      }
    }
    return null;
  }

  /** The library class that a call ends up in, or null for the project's. By internal names. */
  String libraryOwner(String owner, String key) {
    String name = FactReader.dotted(owner);
    if (resolve(name, key) != null || tests.names().contains(name)) {
      return null;
    }
    Set<String> seen = new HashSet<>();
    while (facts(name) != null && seen.add(name)) {
      name = facts(name).superclass;
    }
    return name.replace('.', '/');
  }

  private byte[] guarded(String name) {
    return guarded.computeIfAbsent(
        name,
        absent -> {
          byte[] plain = (production.names().contains(name) ? production : tests).read(name);
          byte[] woven = plain == null ? null : Weaver.weave(plain, this, null);
          return woven == null ? plain : woven;
        });
  }

  private static URL url(File folder) {
    try {
      return folder.toURI().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}
