package burnish.compare;

import burnish.probe.Abort;
import burnish.probe.Goal;
import burnish.probe.MethodFacts;
import burnish.probe.Trace;
import burnish.shared.Json;
import burnish.values.Plan;
import burnish.values.Realm;
import burnish.values.Run;
import burnish.values.Signature;
import burnish.values.Value;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Searches for an input on which two editions differ, guided by the changed lines of both. */
final class Comparison {
  /** It ends after this many runs without a new goal, and later the more has changed. */
  private static final int QUIET_RUNS = 6000;

  private static final int QUIET_RUNS_PER_CHANGE = 500;

  /** So much longer it tries while a changed line is not reached. */
  private static final int PERSISTENCE = 6;

  private static final int QUIET_RUNS_OF_A_FIX = 1500;

  private static final int HEAVIEST = 600;

  private final Edition older;
  private final Edition newer;
  private final long deadline;

  /** Then only {@link Ordinary} inputs count, and they need not reach every changed line. */
  private final boolean isOfFix;

  private final Random random = new Random(1);
  private final Judge judge;
  private final List<Frontier> frontiers = new ArrayList<>();

  /** Stubs are chosen there, so that both editions get them ready-made. */
  private final Realm scouting;

  private final Map<String, Inputs> inputsByClass = new HashMap<>();

  /** For each change, the calls that may reach it, the nearest first. */
  private final List<List<Map.Entry<Inputs, Signature>>> entries = new ArrayList<>();

  private final Set<Integer> agreed = new HashSet<>();
  private int quiet;

  /** Then a difference in it would not show. */
  private boolean isResultOfChangeRandom;

  Comparison(Edition older, Edition newer, long millis, boolean isOfFix) {
    this.isOfFix = isOfFix;
    this.older = older;
    this.newer = newer;
    deadline = System.nanoTime() + millis * 1_000_000;
    older.prints |= newer.prints;
    newer.prints |= older.prints;
    judge = new Judge(older, newer, isOfFix);
    scouting = new Realm(older.program.freshLoader());
    frontiers.add(new Frontier(older, random));
    frontiers.add(new Frontier(newer, random));
  }

  static Map<String, Object> failed(String why) {
    return Json.object("kind", "failed", "why", why);
  }

  Map<String, Object> answer() {
    if (!older.focus.untraced.isEmpty() || !newer.focus.untraced.isEmpty()) {
      return failed("a changed class can't be instrumented");
    }
    Difference onLoading = judge.suspect(null).isEmpty() ? null : judge.confirm(null);
    if (onLoading != null) {
      return differ("loading the classes", onLoading);
    }
    older.changed.forEach(this::addEntries);
    int enough = QUIET_RUNS + QUIET_RUNS_PER_CHANGE * entries.size();
    int most = isOfFix ? QUIET_RUNS_OF_A_FIX : enough * PERSISTENCE;
    for (; !entries.isEmpty() && quiet < most && hasTime(); quiet++) {
      if (quiet == enough && older.unreached() == null && newer.unreached() == null) {
        break;
      }
      Candidate candidate = next();
      Difference found = candidate == null ? null : compare(candidate);
      if (found != null) {
        return smallest(candidate, found);
      }
    }
    return withoutDifference();
  }

  private Map<String, Object> withoutDifference() {
    if (isOfFix) {
      return agreed.isEmpty() || isResultOfChangeRandom
          ? failed("no ordinary input has a result to compare")
          : Json.object("kind", "agree", "inputs", agreed.size());
    }
    for (Edition edition : Arrays.asList(newer, older)) {
      Goal goal = edition.unreached();
      if (goal != null) {
        return Json.object(
            "kind",
            "unreached",
            "change",
            edition.changeAt[goal.id],
            "line",
            goal.line,
            "is_partly",
            goal.kind == Goal.Kind.BRANCH,
            "is_old",
            edition == older);
      }
    }
    if (!older.hasChangedLine() && !newer.hasChangedLine()) {
      return failed("only generated code changes");
    }
    if (isResultOfChangeRandom) {
      return failed("the result differs from run to run");
    }
    // Loading the classes is an input too.
    return Json.object("kind", "agree", "inputs", agreed.size() + 1);
  }

  private void addEntries(MethodFacts changed) {
    List<MethodFacts> ways = older.focus.entries(changed);
    if (ways.isEmpty()) {
      // What an initialiser sets or makes shows in any method of its file.
      String top = older.program.topLevel(changed.owner.name);
      older.focus.classes.stream()
          .filter(type -> older.program.topLevel(type.name).equals(top))
          .flatMap(type -> type.methods.stream())
          .forEach(method -> ways.addAll(older.focus.entries(method)));
    }
    List<Map.Entry<Inputs, Signature>> usable = new ArrayList<>();
    for (MethodFacts way : new LinkedHashSet<>(ways)) {
      Inputs inputs =
          inputsByClass.computeIfAbsent(older.program.topLevel(way.owner.name), this::inputs);
      Signature signature = inputs == null ? null : inputs.signature(way);
      if (signature != null) {
        usable.add(new AbstractMap.SimpleEntry<>(inputs, signature));
      }
    }
    if (!usable.isEmpty()) {
      entries.add(usable);
    }
  }

  private Inputs inputs(String name) {
    try {
      older.trace.begin(Trace.NO_MUTANT, 0);
      return new Inputs(Class.forName(name, false, scouting.loader), older, newer);
    } catch (ClassNotFoundException | LinkageError unusable) {
      return null;
    }
  }

  /** Null if this try came to nothing. */
  private Candidate next() {
    Thread.currentThread().setContextClassLoader(scouting.loader);
    older.trace.budget(Stage.STEPS);
    older.trace.begin(Trace.NO_MUTANT, 0);
    Candidate parent = random.nextInt(5) == 0 ? null : frontiers.get(random.nextInt(2)).pick();
    List<Map.Entry<Inputs, Signature>> ways = entries.get(random.nextInt(entries.size()));
    Map.Entry<Inputs, Signature> way = ways.get(random.nextInt(1 + random.nextInt(ways.size())));
    Inputs inputs = parent == null ? way.getKey() : parent.inputs;
    try {
      Plan plan =
          parent == null ? inputs.fresh(way.getValue()) : inputs.vary(parent.plan, parent.operands);
      if (plan == null || plan.weight() > HEAVIEST) {
        return null;
      }
      Run run = new Run(plan, scouting, inputs.generator);
      older.trace.begin(Trace.NO_MUTANT, 0);
      run.perform();
      inputs.generator.learn(run, run.reachedAct() && random.nextInt(32) == 0);
      inputs.generator.dice.returned.add(run.peek(plan.act));
      Plan settled = older.trace.stop() == null ? inputs.settle(run) : null;
      return settled == null || !isWanted(settled) ? null : new Candidate(inputs, settled);
    } catch (Abort | LinkageError | TypeNotPresentException unusableType) {
      return null;
    }
  }

  private boolean isWanted(Plan plan) {
    return !isOfFix || Ordinary.isInput(plan);
  }

  private Difference compare(Candidate candidate) {
    boolean isSuspect = !judge.suspect(candidate.plan).isEmpty();
    boolean isOnChange = frontiers.stream().anyMatch(Frontier::touchesChange);
    if (judge.wasCompared) {
      older.credit();
      newer.credit();
    }
    if (judge.hasEnded) {
      for (Frontier frontier : frontiers) {
        quiet = frontier.absorb(candidate) ? 0 : quiet;
      }
      if (isOnChange && judge.wasCompared) {
        agreed.add(candidate.plan.toString().hashCode());
      }
    }
    Difference found = isSuspect ? judge.confirm(candidate.plan) : null;
    isResultOfChangeRandom |=
        isSuspect && isOnChange && judge.resultVaries && leadsToChange(candidate.plan);
    return found;
  }

  /** A call that only follows such a one, as of {@code hashCode}, may vary by itself. */
  private boolean leadsToChange(Plan plan) {
    return entries.stream()
        .flatMap(List::stream)
        .anyMatch(way -> way.getValue().member.equals(plan.act.signature.member));
  }

  private Map<String, Object> smallest(Candidate candidate, Difference found) {
    Plan small = candidate.plan;
    for (Plan smaller = small; smaller != null && hasTime(); smaller = simpler(small, found.path)) {
      small = smaller;
    }
    Difference there = small == candidate.plan ? null : judge.confirm(small);
    return there == null
        ? differ(candidate.inputs.shown(candidate.plan), found)
        : differ(candidate.inputs.shown(small), there);
  }

  /** One that still seems to differ at {@code path}, or null. */
  private Plan simpler(Plan plan, String path) {
    for (Value value : plan.values()) {
      for (Value simpler : value == plan.act ? Collections.<Value>emptyList() : value.simpler()) {
        Plan smaller = plan.replace(value, simpler);
        if (smaller.weight() < plan.weight()
            && isWanted(smaller)
            && judge.suspect(smaller).stream().anyMatch(it -> it.path.equals(path))) {
          return smaller;
        }
      }
    }
    return null;
  }

  private static Map<String, Object> differ(String input, Difference found) {
    return Json.object(
        "kind", "differ",
        "input", input,
        "part", found.path,
        "before", found.before,
        "after", found.after);
  }

  private boolean hasTime() {
    return System.nanoTime() - deadline < 0;
  }
}
