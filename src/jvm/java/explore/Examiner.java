package burnish.explore;

import burnish.probe.Abort;
import burnish.probe.Trace;
import burnish.values.ArrayOf;
import burnish.values.Assertion;
import burnish.values.Call;
import burnish.values.Check;
import burnish.values.Copies;
import burnish.values.Expected;
import burnish.values.Lambda;
import burnish.values.Literal;
import burnish.values.Plan;
import burnish.values.ReadyCase;
import burnish.values.Run;
import burnish.values.Thrown;
import burnish.values.Ty;
import burnish.values.Value;
import java.io.ByteArrayOutputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Finds what can be checked after a plan, which of it always holds, and which mutants it kills. */
final class Examiner {
  private static final int MOST_SHOWN = 4;
  private static final int MOST_KILLERS = 7;

  /** The second shows what depends on an earlier run, such as a counter. */
  private static final int REPLAYS = 2;

  private static final int REPLAYS_OF_VARYING = 10;
  private static final List<Class<?>> SINKS =
      Arrays.asList(
          StringWriter.class, StringBuilder.class, StringBuffer.class, ByteArrayOutputStream.class);

  private final Setting setting;
  private final Runner runner;
  private final Trace trace;
  private final Map<Ty, Getters> getters = new HashMap<>();

  Examiner(Setting setting, Runner runner) {
    this.setting = setting;
    this.runner = runner;
    this.trace = setting.trace;
  }

  /** With checks that may be flaky. Null if the run is unsound, or not as `isWanted` asks. */
  Trial glance(Plan plan, Predicate<Trial> isWanted, boolean needsChecks) {
    return examine(plan, isWanted, needsChecks ? this::observe : run -> new ArrayList<>());
  }

  /** With only those checks that hold elsewhere too. Null if it makes no test. */
  Trial study(Plan plan) {
    Set<String> before = new HashSet<>();
    runner.arrange(
        plan,
        run ->
            states(run, new Describer(setting, run, getters))
                .forEach(it -> before.add(it.toString())));
    return confirmed(examine(plan, it -> true, run -> observe(run, before)));
  }

  /** Null unless all of its own checks hold. */
  Trial study(ReadyCase ready) {
    if (ready.checks.isEmpty() && ready.views.isEmpty()) {
      return study(ready.plan);
    }
    Trial trial =
        confirmed(
            examine(
                ready.plan,
                it -> it.thrown == null,
                run -> {
                  List<Check> checks = new ArrayList<>(ready.checks);
                  Describer describer = new Describer(setting, run, getters);
                  ready.views.forEach(
                      view ->
                          describer.describe(view, Check.Rank.PRIMARY).stream()
                              .limit(1)
                              .forEach(checks::add));
                  return checks;
                }));
    if (trial == null || !trial.checks.containsAll(ready.checks)) {
      return null;
    }
    trial.killers.addAll(trial.checks);
    return trial;
  }

  /** What the extensions would rather write than this plan, the best first. */
  List<Plan> settled(Plan plan) {
    return runner.replay(
        plan,
        run -> {
          List<Plan> plans = new ArrayList<>();
          Describer describer = new Describer(setting, run, getters);
          setting.extensions.forEach(extension -> plans.addAll(extension.settled(run, describer)));
          return plans;
        });
  }

  /** What a value of the plan comes to, written out. Null if it can't be. */
  Value outcome(Plan plan, Value value) {
    return runner.replay(
        plan,
        run ->
            !run.has(value)
                ? null
                : new Expected(setting.scope, setting.values.jdk, run).byContent(run.peek(value)));
  }

  private Trial confirmed(Trial trial) {
    boolean isSure = trial != null;
    for (int i = 0; isSure && i < (trial.varies ? REPLAYS_OF_VARYING : REPLAYS); i++) {
      isSure = confirm(trial, 1 + i % 4);
    }
    if (trial != null && trial.entry != null && !(isSure && trial.canFail())) {
      trial.entry.trouble =
          isSure ? "it has no effect that a test can see" : "it ends differently from run to run";
    }
    return isSure && trial.canFail() ? trial : null;
  }

  private Trial examine(Plan plan, Predicate<Trial> isWanted, Function<Run, List<Check>> observer) {
    return runner.replay(
        plan,
        run -> {
          if (!runner.isSound(run)) {
            return null;
          }
          Trial trial = new Trial(plan, runner.entry(plan));
          trial.note(trace);
          trial.steps = trace.steps();
          trial.thrown = run.thrown == null ? null : thrownType(run.thrown);
          trial.isAccident = Throws.isAccident(setting, run.thrown);
          if (!isWanted.test(trial)) {
            return null;
          }
          trace.record(false);
          trial.checks = observer.apply(run);
          trial.varies = trace.varying() != null;
          return trial;
        });
  }

  private Ty thrownType(Throwable thrown) {
    Class<?> type = thrown.getClass();
    while (setting.scope.find(type.getName()) == null) {
      type = type.getSuperclass();
    }
    return setting.scope.nameable(Ty.of(setting.scope.find(type.getName())));
  }

  private List<Check> observe(Run run) {
    return observe(run, null);
  }

  /** `before` has what held before the act, if that is known. */
  private List<Check> observe(Run run, Set<String> before) {
    Describer describer = new Describer(setting, run, getters);
    List<Check> checks = new ArrayList<>();
    Call act = run.plan.act;
    if (run.thrown != null) {
      if (Throws.isDeliberate(setting, run.thrown) && !Throws.isAccident(setting, run.thrown)) {
        Value message = setting.values.jdk.on(new Thrown(thrownType(run.thrown)), "getMessage");
        checks.addAll(describer.describe(message, Check.Rank.PRIMARY));
        checks.removeIf(
            it ->
                !(((Assertion) it).expected instanceof Literal)
                    || ((Assertion) it).actual != message);
      }
    } else if (act.signature.name().equals("hashCode")
        && act.parts.size() == 1
        && act.receiver() != null) {
      // Its number is no promise, but that equal objects agree is.
      checks.add(new Assertion(Check.Rank.PRIMARY, Assertion.Kind.EQUAL, Copies.of(act), act));
    } else {
      checks.addAll(describer.describe(act, Check.Rank.PRIMARY));
      for (Assertion state : states(run, describer)) {
        checks.add(
            before == null
                    || Interest.isBrittle(state, run.plan)
                    || before.contains(state.toString())
                ? state
                : state.ranked(Check.Rank.EFFECT));
      }
    }
    setting.extensions.forEach(extension -> checks.addAll(extension.observe(run, describer)));
    return checks;
  }

  private List<Assertion> states(Run run, Describer describer) {
    Set<Value> objects = new LinkedHashSet<>();
    for (Value value : run.plan.values()) {
      if (SINKS.contains(value.type.raw) && value != run.plan.act && run.has(value)) {
        objects.add(value);
      }
    }
    for (Value part : run.plan.act.parts) {
      boolean isReceiver = part == run.plan.act.receiver();
      boolean isFixed =
          part.isConstant()
              || part instanceof Lambda
              || part.type.raw == String.class
              || part.type.raw.isPrimitive();
      boolean isVarargs = part instanceof ArrayOf && run.plan.act.signature.member.isVarArgs();
      if (!isFixed && !isVarargs && (isReceiver || !Copies.isForeign(part))) {
        objects.add(part);
      }
    }
    List<Assertion> states = new ArrayList<>();
    objects.forEach(object -> states.addAll(describer.state(object)));
    return states;
  }

  /** Replays it in another loader, locale and time, and drops the checks that fail there. */
  boolean confirm(Trial trial, int variant) {
    return runner.replayAbroad(
        trial.plan,
        variant,
        run -> {
          if (!runner.isSound(run) || !trial.endsLike(run)) {
            return false;
          }
          List<Check> kept = new ArrayList<>();
          for (Check check : trial.checks) {
            Check weaker = holds(check, run) ? check : presence(check);
            if (weaker == check || weaker != null && holds(weaker, run)) {
              kept.add(weaker);
            }
          }
          trial.checks = kept;
          return true;
        });
  }

  /** Of a value that is new each time, a test can still say that it is there. */
  private static Check presence(Check check) {
    Assertion failed = check instanceof Assertion ? (Assertion) check : null;
    boolean isObject =
        failed != null
            && !failed.actual.type.raw.isPrimitive()
            && failed.kind == Assertion.Kind.EQUAL;
    boolean isMessage =
        isObject && !failed.actual.parts.isEmpty() && failed.actual.parts.get(0) instanceof Thrown;
    return isObject && !isMessage
        ? new Assertion(check.rank, Assertion.Kind.NOT_NULL, null, failed.actual)
        : null;
  }

  private boolean holds(Check check, Run run) {
    trace.resume();
    try {
      return check.holds(run) && trace.stop() == null;
    } catch (Throwable failure) {
      return false;
    }
  }

  /** Whether the trial tells the mutant from the real code. If so, it notes that, and by what. */
  boolean kills(Trial trial, int mutant) {
    Boolean isKilled =
        runner.withMutant(
            trial.plan,
            mutant,
            trial.steps,
            run -> {
              if (trace.stop() != null || run.isSpoiled()) {
                return trace.stop() != null && trace.stop().why == Abort.Cause.STEPS;
              }
              return !trial.endsLike(run) || findKiller(trial, run);
            });
    trial.kills.set(mutant, Boolean.TRUE.equals(isKilled));
    return Boolean.TRUE.equals(isKilled);
  }

  private boolean findKiller(Trial trial, Run run) {
    Check best = null;
    for (Check check : trial.checks) {
      if (!holds(check, run)) {
        if (check.rank == Check.Rank.PRIMARY || trial.killers.contains(check)) {
          return true;
        }
        best = best == null || check.rank.compareTo(best.rank) < 0 ? check : best;
      }
    }
    return best != null && trial.killers.size() < MOST_KILLERS && trial.killers.add(best);
  }

  /** Keeps the outcome, what kills, and a little of what shows the call's effect. */
  static void chooseChecks(Trial trial) {
    Set<Check> chosen = new HashSet<>(trial.killers);
    trial.checks.stream().filter(it -> it.rank == Check.Rank.PRIMARY).forEach(chosen::add);
    for (Check check : trial.checks) {
      if (check.rank == Check.Rank.EFFECT && chosen.size() < MOST_SHOWN) {
        chosen.add(check);
      }
    }
    if (chosen.isEmpty() && trial.thrown == null) {
      chosen.add(trial.checks.get(0));
    }
    trial.checks.retainAll(chosen);
  }
}
