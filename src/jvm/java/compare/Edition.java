package burnish.compare;

import burnish.probe.ClassFacts;
import burnish.probe.Focus;
import burnish.probe.Goal;
import burnish.probe.MethodFacts;
import burnish.probe.Program;
import burnish.probe.Trace;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The old or the new code, with the goals that bear on the patch. */
final class Edition {
  final Program program;
  final Focus focus;
  final Trace trace;
  final Set<String> project;

  /** The changed methods that it has. */
  final List<MethodFacts> changed = new ArrayList<>();

  /** By goal: the index of the change whose line it is on, or -1. */
  final int[] changeAt;

  /** By goal: whether it is in a changed method, or on a way to one. */
  final boolean[] bears;

  /** The classes whose static fields a changed method may touch. */
  final Set<String> stateful = new TreeSet<>();

  /** Whether a changed class prints by itself. What loggers print is not compared. */
  boolean prints;

  /** Whether every static initialiser ran to its end. */
  boolean loadsWhole = true;

  private final boolean[] reached;

  Edition(List<File> production, List<File> tests, List<Change> changes) {
    program = new Program(production, tests, ClassLoader.getSystemClassLoader());
    project = new TreeSet<>(program.classes());
    focus =
        program.focus(
            changes.stream().map(it -> program.topLevel(it.owner)).toArray(String[]::new));
    trace = focus.trace();
    changeAt = new int[focus.goals.size()];
    bears = new boolean[changeAt.length];
    reached = new boolean[changeAt.length];
    Arrays.fill(changeAt, -1);
    focus.classes.forEach(type -> stateful.add(type.name));
    prints =
        focus.classes.stream()
            .flatMap(type -> type.methods.stream())
            .flatMap(method -> method.calls.stream())
            .anyMatch(call -> call.startsWith("java.io.PrintStream."));
    for (int i = 0; i < changes.size(); i++) {
      ClassFacts owner = program.facts(changes.get(i).owner);
      MethodFacts method = owner == null ? null : owner.method(changes.get(i).method);
      if (method != null) {
        mark(i, method, changes.get(i).lines);
      }
    }
  }

  private void mark(int change, MethodFacts method, Set<Integer> lines) {
    changed.add(method);
    method.staticOwners.stream().filter(project::contains).forEach(stateful::add);
    Set<MethodFacts> ways = new HashSet<>(focus.leadingTo(method));
    for (Goal goal : focus.goals) {
      bears[goal.id] |= ways.contains(goal.method);
      if (goal.method == method && lines.contains(goal.line)) {
        changeAt[goal.id] = change;
      }
    }
  }

  /** Notes what the run that has just ended reached. */
  void credit() {
    for (int i = 0; i < trace.touchedCount(); i++) {
      reached[trace.touched(i)] |= trace.distance(trace.touched(i)) == 0;
    }
  }

  boolean hasChangedLine() {
    return focus.goals.stream().anyMatch(goal -> changeAt[goal.id] >= 0);
  }

  /** The first changed line that no compared run has reached, else such a branch, or null. */
  Goal unreached() {
    for (Goal.Kind kind : Arrays.asList(Goal.Kind.LINE, Goal.Kind.BRANCH)) {
      for (Goal goal : focus.goals) {
        boolean isDone = reached[goal.id] || loadsWhole && trace.isHitOnLoading(goal.id);
        if (goal.kind == kind && changeAt[goal.id] >= 0 && !isDone) {
          return goal;
        }
      }
    }
    return null;
  }
}
