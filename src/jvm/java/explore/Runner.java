package burnish.explore;

import burnish.probe.Trace;
import burnish.values.Call;
import burnish.values.Plan;
import burnish.values.Realm;
import burnish.values.Run;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs plans under the guards, and says which runs a test could repeat. */
final class Runner {
  private static final long STEPS = 60_000;
  private static final BitSet NO_GOALS = new BitSet();

  private final Setting setting;
  private final Entries entries;
  private final Watchdog watchdog;
  private final Trace trace;
  private final BitSet hanging = new BitSet();

  /** What the last explored run reached before its act, where no call graph can tell that. */
  BitSet early = NO_GOALS;

  private Realm home;
  private StaticState statics;

  /** Its classes are initialised under another clock, locale and time zone. */
  private Realm abroad;

  Runner(Setting setting, Entries entries, Watchdog watchdog) {
    this.setting = setting;
    this.entries = entries;
    this.watchdog = watchdog;
    this.trace = setting.trace;
    renewHome();
    renewAbroad();
  }

  private void renewHome() {
    home = new Realm(setting.program.freshLoader());
    statics = new StaticState(setting, home);
  }

  void renewAbroad() {
    abroad = new Realm(setting.program.freshLoader());
  }

  Entry entry(Plan plan) {
    return entries.of(plan.act);
  }

  /** A run in which late choices may be made. The trace is left as it ended. */
  Run explore(Plan plan) {
    trace.collectOperands(true);
    Run run = new Run(plan, home, setting.values);
    early = NO_GOALS;
    if (entry(plan) != null && entry(plan).facts == null) {
      run.beforeAct = () -> early = Prospect.reached(trace);
    }
    return atHome(run, Trace.NO_MUTANT, STEPS, it -> it);
  }

  /** Gives the finished run to `look`, which may call more of the project's code. */
  <T> T replay(Plan plan, Function<Run, T> look) {
    trace.collectOperands(false);
    return atHome(new Run(plan, home, null), Trace.NO_MUTANT, 2 * STEPS, look);
  }

  /** Runs only what comes before the act. */
  void arrange(Plan plan, Consumer<Run> look) {
    Run run = new Run(plan, home, null);
    run.beforeAct =
        () -> {
          look.accept(run);
          throw new IllegalStateException("the act is not wanted");
        };
    atHome(run, Trace.NO_MUTANT, 2 * STEPS, it -> it);
  }

  /** Null for a mutant that once hung where no guard could stop it. */
  <T> T withMutant(Plan plan, int mutant, long usualSteps, Function<Run, T> look) {
    trace.collectOperands(false);
    return hanging.get(mutant)
        ? null
        : atHome(new Run(plan, home, null), mutant, STEPS / 3 + 10 * usualSteps, look);
  }

  <T> T replayAbroad(Plan plan, int variant, Function<Run, T> look) {
    Run run = new Run(plan, abroad, null);
    return watchdog.watch(
        () -> blameForHang(run, Trace.NO_MUTANT),
        () -> {
          start(run, Trace.NO_MUTANT, variant, 2 * STEPS);
          setting.extensions.forEach(extension -> extension.opening(run));
          run.perform();
          return closed(run, look);
        });
  }

  private <T> T atHome(Run run, int mutant, long steps, Function<Run, T> look) {
    return watchdog.watch(
        () -> blameForHang(run, mutant),
        () -> {
          start(run, mutant, 0, steps);
          setting.extensions.forEach(extension -> extension.opening(run));
          if (statics.watch(run.plan)) {
            start(run, mutant, 0, steps);
          }
          run.perform();
          if (mutant == Trace.NO_MUTANT) {
            setting.extensions.forEach(extension -> extension.ran(run));
          }
          StaticState.Change change = statics.check(run);
          if (change != StaticState.Change.NONE && mutant == Trace.NO_MUTANT) {
            run.spoil();
            note(run.plan, "it leaves static state changed");
          }
          T seen = closed(run, look);
          statics.forget();
          if (run.thrown instanceof OutOfMemoryError) {
            blame(run.plan.act, mutant, "it fills the heap");
          }
          if (change == StaticState.Change.LASTING) {
            blame(run.plan.act, mutant, "it leaves static state changed");
          }
          return seen;
        });
  }

  private <T> T closed(Run run, Function<Run, T> look) {
    try {
      return look.apply(run);
    } finally {
      setting.extensions.forEach(extension -> extension.closing(run));
    }
  }

  private void start(Run run, int mutant, int variant, long steps) {
    Thread.currentThread().setContextClassLoader(run.realm.loader);
    trace.budget(steps);
    trace.begin(mutant, variant);
  }

  private void blameForHang(Run run, int mutant) {
    Call latest = run.latest();
    blame(latest != null && entries.of(latest) != null ? latest : run.plan.act, mutant, "it hangs");
    renewAbroad();
  }

  private void blame(Call call, int mutant, String why) {
    if (mutant != Trace.NO_MUTANT) {
      hanging.set(mutant);
    } else if (entries.of(call) != null) {
      entries.of(call).strike(why);
    }
    renewHome();
  }

  /** Whether the run that just ended came to its act, and did nothing that a test may not. */
  boolean isSound(Run run) {
    Throwable thrown = run.thrown;
    if (trace.stop() != null) {
      note(run.plan, trace.stop().getMessage());
    } else if (thrown instanceof LinkageError) {
      note(
          run.plan,
          statics.failure != null ? statics.failure : "a class can't be loaded: " + thrown);
    } else if (!run.reachedAct() && thrown != null) {
      note(run.plan, "making its receiver or arguments throws " + thrown.getClass().getName());
    } else {
      return !run.isSpoiled() && !(thrown instanceof VirtualMachineError);
    }
    return false;
  }

  void note(Plan plan, String trouble) {
    if (entry(plan) != null) {
      entry(plan).trouble = trouble;
    }
  }
}
