package burnish.explore;

import burnish.probe.Abort;
import burnish.probe.Trace;
import burnish.values.Assertion;
import burnish.values.Check;
import burnish.values.Run;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** Tries a trial's checks on mutants, and keeps those checks that matter. */
final class Kills {
  private static final int MOST_SHOWN = 4;
  private static final int MOST_KILLERS = 7;

  private final Runner runner;
  private final Trace trace;

  Kills(Runner runner, Trace trace) {
    this.runner = runner;
    this.trace = trace;
  }

  static boolean holds(Check check, Run run, Trace trace) {
    trace.resume();
    try {
      return check.holds(run) && trace.stop() == null;
    } catch (Throwable failure) {
      return false;
    }
  }

  /** Whether the trial tells the mutant from the real code. If so, it notes that, and by what. */
  boolean tryOn(Trial trial, int mutant) {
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
      if (!holds(check, run, trace)) {
        if (check.rank == Check.Rank.PRIMARY || trial.killers.contains(check)) {
          return true;
        }
        best = best == null || check.rank.compareTo(best.rank) < 0 ? check : best;
      }
    }
    // A line that verifies a call is taken in at a glance, and saves a test with all its stubs.
    int most = best instanceof Assertion ? MOST_KILLERS : 2 * MOST_KILLERS;
    return best != null && trial.killers.size() < most && trial.killers.add(best);
  }

  /** Keeps the outcome, what kills, and a little of what shows the call's effect. */
  static void chooseChecks(Trial trial) {
    Set<Check> chosen = new HashSet<>(trial.killers);
    trial.checks.stream().filter(it -> it.rank == Check.Rank.PRIMARY).forEach(chosen::add);
    for (Check check : trial.checks) {
      if (check.rank == Check.Rank.EFFECT && chosen.size() < MOST_SHOWN) {
        chosen.add(check);
        if (trial.entry != null && Interest.window(check, trial.plan) != null) {
          trial.entry.effects.add(Interest.window(check, trial.plan));
        }
      }
    }
    if (chosen.isEmpty() && trial.thrown == null) {
      // The call changed nothing, so it shows that for what the same call changes elsewhere.
      Predicate<Check> isTelling =
          it ->
              trial.entry != null && trial.entry.effects.contains(Interest.window(it, trial.plan));
      chosen.add(trial.checks.stream().filter(isTelling).findFirst().orElse(trial.checks.get(0)));
    }
    trial.checks.retainAll(chosen);
  }
}
