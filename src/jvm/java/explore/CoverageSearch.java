package burnish.explore;

import burnish.values.Call;
import burnish.values.Dice;
import burnish.values.Literal;
import burnish.values.Numbers;
import burnish.values.Plan;
import burnish.values.Prepared;
import burnish.values.Run;
import burnish.values.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/** Pursues all open goals at once, each in turn from the plans that came nearest to it. */
final class CoverageSearch {
  private static final int FIRST_TRIES = 12;
  private static final int PATIENCE_FOR_A_GOAL = 500;
  private static final int MOST_PATIENCE = 60_000;
  private static final int FOLLOW_UPS = 30;
  private static final int LONGEST_CLIMB = 800;

  private final Setting setting;
  private final Entries entries;
  private final Runner runner;
  private final Archive archive;
  private final Breeder breeder;
  private final Dice dice;
  private final Deque<Run> detours = new ArrayDeque<>();
  private List<Archive.Lead> open = new ArrayList<>();
  private long turns;
  private long lastFind;

  CoverageSearch(
      Setting setting, Entries entries, Runner runner, Archive archive, Breeder breeder) {
    this.setting = setting;
    this.entries = entries;
    this.runner = runner;
    this.archive = archive;
    this.breeder = breeder;
    this.dice = setting.dice;
  }

  /** Until that share of the time is spent, or nothing new has come for long. */
  void run(double until) {
    if (archive.openGoals.isEmpty() && archive.openMutants.isEmpty() || entries.all.isEmpty()) {
      return;
    }
    for (int round = 0; round < FIRST_TRIES; round++) {
      for (int i = 0;
          i < entries.all.size()
              && (setting.quest.spent() < until || round == 0 && setting.quest.spent() < 0.8);
          i++) {
        Entry entry = entries.all.get(i);
        if (entry.tries <= round) {
          entry.tries++;
          attempt(breeder.fresh(entry, round < 2));
        }
      }
    }
    while (!archive.discarded.isEmpty()) {
      Prospect mute = archive.discarded.poll();
      for (int i = 0; i < FOLLOW_UPS && !mute.threw && setting.quest.spent() < until; i++) {
        attempt(breeder.follow(mute.plan, dice.pick(entries.all)));
      }
    }
    listOpen();
    while (setting.quest.spent() < until && turns - lastFind < patience()) {
      if (turns++ % 64 == 0) {
        listOpen();
      }
      if (detours.isEmpty()) {
        turn();
      } else {
        Run find = detours.poll();
        straighten(find);
        setting.switches.flipped(find.revisedPlan()).forEach(this::attempt);
      }
    }
  }

  private long patience() {
    return Math.min(MOST_PATIENCE, 100 + (long) PATIENCE_FOR_A_GOAL * open.size())
        + (open.isEmpty() ? 0 : lastFind / 2);
  }

  private void listOpen() {
    open = new ArrayList<>();
    archive.openGoals.stream()
        .filter(goal -> !setting.trace.isHitOnLoading(goal))
        .mapToObj(archive.goals::get)
        .filter(lead -> !lead.isReached())
        .forEach(open::add);
    archive.openMutants.stream()
        .mapToObj(archive.mutants::get)
        .filter(lead -> !lead.isReached())
        .forEach(open::add);
    open.removeIf(lead -> lead.method.name.equals("<clinit>"));
  }

  private void turn() {
    Archive.Lead lead = leastTried();
    Entry entry = lead == null ? null : dice.pickEarly(entries.leadingTo(lead.method));
    entry = entry == null ? dice.pick(entries.all) : entry;
    Prospect known = dice.pick(archive.corpus);
    int way = dice.below(100);
    if (lead != null && !lead.near.isEmpty() && way < 72) {
      if (way < 4) {
        climb(lead, lead.near.get(0));
      } else {
        attempt(breeder.vary(dice.pickEarly(lead.near)));
      }
    } else if (known == null || dice.chance(30)) {
      attempt(breeder.fresh(entry, dice.chance(5)));
    } else if (dice.chance(25)) {
      attempt(breeder.redirect(known.plan, entry, known.threw));
    } else {
      attempt(breeder.vary(lead == null || dice.chance(30) ? known : inSameMethod(lead, known)));
    }
  }

  /**
   * Of a few open goals, the one that has had the fewest turns. One that runs came near counts
   * more.
   */
  private Archive.Lead leastTried() {
    Archive.Lead chosen = dice.pick(open);
    for (int i = 0; i < 2 && chosen != null; i++) {
      Archive.Lead other = dice.pick(open);
      chosen = other.attempts < chosen.attempts ? other : chosen;
    }
    if (chosen != null) {
      chosen.attempts += chosen.near.isEmpty() ? 5 : 1;
    }
    return chosen;
  }

  private Prospect inSameMethod(Archive.Lead lead, Prospect otherwise) {
    List<Prospect> found = new ArrayList<>();
    for (Archive.Lead other : archive.goals) {
      if (other.method == lead.method && other.best != null) {
        found.add(other.best);
      }
    }
    return found.isEmpty() ? otherwise : dice.pick(found);
  }

  /** Moves one number in steps that double while the goal comes nearer. */
  private void climb(Archive.Lead lead, Prospect start) {
    List<Value> numbers = new ArrayList<>(start.plan.values());
    numbers.removeIf(
        it ->
            !(it instanceof Literal) || !it.type.raw.isPrimitive() || it.type.raw == boolean.class);
    Literal number = (Literal) dice.pick(numbers);
    Plan plan = start.plan;
    long step = 1;
    int misses = 0;
    for (int i = 0;
        number != null
            && i < LONGEST_CLIMB
            && misses < 3
            && !lead.isReached()
            && setting.quest.spent() < 1;
        i++) {
      Literal moved =
          new Literal(Numbers.as(number.type.raw, Numbers.plus(Numbers.of(number.value), step)));
      Plan next = plan.replace(number, moved);
      double before = lead.distance;
      attempt(next);
      if (lead.distance < before) {
        plan = next;
        number = moved;
        step *= 2;
        misses = 0;
      } else {
        step = Math.abs(step) > 1 ? Long.signum(step) : -step;
        misses++;
      }
    }
  }

  /** The plan with another call of the class after it, or in its place. */
  Plan followUp(Prospect parent) {
    Entry entry = dice.pick(entries.all);
    Plan longer = parent.threw || dice.chance(30) ? null : breeder.follow(parent.plan, entry);
    return longer != null ? longer : breeder.redirect(parent.plan, entry, parent.threw);
  }

  /** Runs it and tells the archive. Gives the run if it is sound, with the trace as it left it. */
  Run attempt(Plan plan) {
    Entry entry = plan == null ? null : entries.of(plan.act);
    if (entry == null || entries.isBanned(plan)) {
      return null;
    }
    Run run = runner.explore(plan);
    boolean isSound = runner.isSound(run);
    int known = archive.corpus.size();
    if (isSound) {
      entry.successes++;
      archive.offer(run.revisedPlan(), entry, run.thrown, runner.early);
      entries.discover(run);
    }
    boolean isFind = archive.corpus.size() > known;
    lastFind = isFind ? turns : lastFind;
    setting.values.learn(run, isSound && (isFind || dice.chance(1)));
    if (isSound && (isFind || dice.chance(3))) {
      dice.returned.add(run.peek(plan.act));
      setting.trace.operands().stream()
          .filter(it -> it instanceof Pattern)
          .forEach(dice.general::add);
    }
    if (!run.reachedAct() && run.thrower() != null && archive.isNews()) {
      attempt(upTo(run, run.thrower()));
    } else if (isFind) {
      detours.add(run);
    }
    return isSound ? run : null;
  }

  /** What a preparing call has reached is better shown by a test of that call. */
  private void straighten(Run run) {
    for (Value value : run.plan.values()) {
      if (value instanceof Call && entries.of((Call) value) != null && run.has(value)) {
        attempt(upTo(run, (Call) value));
      }
    }
  }

  /** A preparing call becomes the call under test. Null if it is that already. */
  private static Plan upTo(Run run, Call call) {
    List<Value> earlier =
        run.plan.values().subList(0, Math.max(0, run.plan.values().indexOf(call)));
    List<Value> steps = new ArrayList<>(run.plan.steps);
    for (Value value : run.plan.values()) {
      if (value instanceof Prepared && !earlier.contains(value)) {
        steps.addAll(value.parts.subList(1, value.parts.size()));
      }
    }
    steps.removeIf(step -> !run.has(step) || !earlier.contains(step));
    return call == run.plan.act ? null : new Plan(steps, call);
  }
}
