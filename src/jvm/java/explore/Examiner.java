package burnish.explore;

import burnish.probe.Trace;
import burnish.probe.Varying;
import burnish.values.Assertion;
import burnish.values.Check;
import burnish.values.Expected;
import burnish.values.Plan;
import burnish.values.ReadyCase;
import burnish.values.Run;
import burnish.values.Thrown;
import burnish.values.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Finds what can be checked after a plan, and which of it always holds. */
final class Examiner {
  /** The second shows what depends on an earlier run, such as a counter. */
  private static final int REPLAYS = 2;

  private static final int REPLAYS_OF_VARYING = 48;

  /** Between them, so many variants have every month and every weekday. */
  private static final int VARIANTS = 24;

  final Kills kills;

  private final Setting setting;
  private final Runner runner;
  private final Trace trace;
  private final Observations observations;

  Examiner(Setting setting, Runner runner) {
    this.setting = setting;
    this.runner = runner;
    this.trace = setting.trace;
    kills = new Kills(runner, trace);
    observations = new Observations(setting);
  }

  /** With checks that may be flaky. Null if the run is unsound, or not as `isWanted` asks. */
  Trial glance(Plan plan, Predicate<Trial> isWanted, boolean needsChecks) {
    return examine(
        plan, isWanted, needsChecks ? run -> observations.of(run, null) : run -> new ArrayList<>());
  }

  /** With only those checks that hold elsewhere too. Null if it makes no test. */
  Trial study(Plan plan) {
    Set<String> before = new HashSet<>();
    runner.arrange(
        plan,
        run ->
            observations
                .states(run, observations.describer(run))
                .forEach(it -> before.add(it.toString())));
    return confirmed(examine(plan, it -> true, run -> observations.of(run, before)));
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
                  Describer describer = observations.describer(run);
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
          Describer describer = observations.describer(run);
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
      isSure = confirm(trial, 1 + i % VARIANTS);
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
          trial.restores = setting.switches.touched(run);
          trial.thrown = run.thrown == null ? null : observations.thrownType(run.thrown);
          trial.isAccident = Throws.isAccident(setting, run.thrown);
          if (!isWanted.test(trial)) {
            return null;
          }
          trace.record(false);
          trial.checks = observer.apply(run);
          trial.varies = trace.varying() != null;
          if (trial.varies && Varying.isOfTheMachine(trace.varying())) {
            runner.note(plan, "it reads " + trace.varying() + ", which differs between machines");
            return null;
          }
          return trial;
        });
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
            Check weaker = Kills.holds(check, run, trace) ? check : presence(check);
            if (weaker == check || weaker != null && Kills.holds(weaker, run, trace)) {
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
}
