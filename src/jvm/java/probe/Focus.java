package burnish.probe;

import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The classes whose goals and mutants are traced. */
public final class Focus {
  private static final int MOST_CALLEES = 200;

  /** Each top-level class, and after it those in it. */
  public final List<ClassFacts> classes = new ArrayList<>();

  public final List<Goal> goals = new ArrayList<>();
  public final List<Mutant> mutants = new ArrayList<>();

  /** Those of the classes that could not be instrumented, and so have no goals. */
  public final List<String> untraced = new ArrayList<>();

  final List<Site> sites = new ArrayList<>();
  final Map<String, byte[]> traced = new HashMap<>();

  private final Program program;
  private final Callers callers;
  private final Trace trace;
  private Constants testConstants;

  Focus(Program program, String... topLevelClasses) {
    this.program = program;
    for (String name : topLevelClasses) {
      add(program.facts(name));
      for (String inner : program.production.namesUnder(name)) {
        ClassFacts facts = program.facts(inner);
        add(facts == null || facts.outer == null ? null : facts);
      }
    }
    callers = new Callers(program, classes);
    classes.forEach(this::instrument);
    trace = new Trace(goals.size(), mutants.size());
    sites.forEach(site -> site.trace = trace);
  }

  /** The one trace that all runs share. */
  public Trace trace() {
    return trace;
  }

  /**
   * The methods and constructors of these classes that a test in their package can call and that
   * may reach {@code method}, the nearest first. It is itself the first, if a test can call it.
   */
  public List<MethodFacts> entries(MethodFacts method) {
    List<MethodFacts> entries = callers.above(method);
    entries.removeIf(entry -> !callers.isVisible(entry));
    return entries;
  }

  /** Itself, and each method of these classes that may lead to it. */
  public List<MethodFacts> leadingTo(MethodFacts method) {
    return callers.above(method);
  }

  /** The literals of {@code method} and of what it calls in the project, the nearest first. */
  public Constants constantsFrom(MethodFacts method) {
    Constants constants = new Constants();
    List<MethodFacts> reached = new ArrayList<>(Collections.singleton(method));
    for (int i = 0; i < reached.size() && i < MOST_CALLEES; i++) {
      constants.addAll(reached.get(i).constants);
      for (MethodFacts callee : callers.callees(reached.get(i))) {
        if (!reached.contains(callee)) {
          reached.add(callee);
        }
      }
    }
    return constants;
  }

  /** The literals of the existing test classes that mention one of these classes. */
  public Constants testConstants() {
    if (testConstants == null) {
      testConstants = new Constants();
      for (String name : program.tests.names()) {
        byte[] bytes = program.tests.read(name);
        ClassFacts test = isMentionedIn(bytes) ? FactReader.read(bytes) : null;
        if (test != null) {
          testConstants.addAll(test.constants);
        }
      }
    }
    return testConstants;
  }

  /** PIT leaves alone what only runs while a class is initialised. */
  boolean onlyInitialises(MethodFacts method) {
    List<MethodFacts> above = callers.above(method);
    return above.stream().anyMatch(caller -> caller.name.equals("<clinit>"))
        && above.stream()
            .allMatch(
                caller ->
                    caller.name.equals("<clinit>")
                        || Modifier.isPrivate(caller.access) && !caller.isLambda());
  }

  private boolean isMentionedIn(byte[] classFile) {
    String text = new String(classFile, StandardCharsets.UTF_8);
    return classes.stream().anyMatch(type -> text.contains(type.name.replace('.', '/')));
  }

  private void add(ClassFacts facts) {
    if (facts != null && !classes.contains(facts)) {
      classes.add(facts);
    }
  }

  private void instrument(ClassFacts facts) {
    int goalCount = goals.size();
    int mutantCount = mutants.size();
    byte[] woven = Weaver.weave(program.production.read(facts.name), program, this);
    if (woven != null) {
      traced.put(facts.name, woven);
      return;
    }
    goals.subList(goalCount, goals.size()).clear();
    mutants.subList(mutantCount, mutants.size()).clear();
    untraced.add(facts.name);
  }
}
