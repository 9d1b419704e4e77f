package burnish.explore;

import burnish.values.Call;
import burnish.values.Copies;
import burnish.values.Literal;
import burnish.values.NullValue;
import burnish.values.Plan;
import burnish.values.Scope;
import burnish.values.Signature;
import burnish.values.Ty;
import burnish.values.Value;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes a plan as small and plain as it can be while it still does what it is kept for. */
final class Minimiser {
  /** Even a plan that comes late gets these, unless the whole time is nearly up. */
  private static final int FEWEST_TRIES = 20;

  private static final double LAST_MOMENT = 0.95;

  private final Setting setting;
  private final Examiner examiner;
  private final Set<Value> folded = new HashSet<>();

  /** The plans that were tried, so that a later pass spares itself their runs. */
  private final Set<String> tried = new HashSet<>();

  private int tries;
  private Plan plan;
  private boolean mayThrow;
  private boolean mayBeAccident;
  private BitSet goals;
  private List<Integer> kills;
  private double until;

  Minimiser(Setting setting, Examiner examiner) {
    this.setting = setting;
    this.examiner = examiner;
  }

  /** Stops when that share of the time is spent. */
  Plan minimise(Trial trial, BitSet goals, BitSet kills, double until) {
    this.plan = trial.plan;
    this.mayThrow = trial.thrown != null;
    this.mayBeAccident = trial.isAccident;
    this.goals = goals;
    this.kills = kills.stream().boxed().collect(Collectors.toList());
    this.until = until;
    folded.clear();
    tried.clear();
    tries = 0;
    shrink();
    if (replaceObjects()) {
      shrink();
    }
    new PlainLiterals(() -> plan, this::accept).run();
    shrink();
    return plan;
  }

  private void shrink() {
    for (Plan before = null; before != plan && !isLate(); ) {
      before = plan;
      for (int i = plan.steps.size() - 1; i >= 0; i--) {
        List<Value> steps = new ArrayList<>(plan.steps);
        steps.remove(i);
        accept(new Plan(steps, plan.act));
      }
      int at = 0;
      while (at < Place.all(plan).size() && !isLate()) {
        at += simplify(Place.all(plan).get(at)) ? 0 : 1;
      }
    }
  }

  private boolean simplify(Place place) {
    Value old = place.value();
    List<Value> others = new ArrayList<>(old.simpler());
    if (old instanceof Call && place.slot() != null) {
      // Such as a chain without its last call, or a list without its copy.
      Set<Value> inner = new LinkedHashSet<>();
      old.parts.forEach(part -> Plan.collect(part, inner));
      inner.stream()
          .filter(it -> !(it instanceof NullValue) && place.slot().accepts(it.type))
          .forEach(others::add);
      Signature signature = ((Call) old).signature;
      if (!Scope.isJdk(signature.owner.raw)
          && signature.member instanceof Method
          && folded.add(old)) {
        Value outcome = examiner.outcome(plan, old);
        others.add(0, outcome instanceof NullValue ? new NullValue(place.slot()) : outcome);
        others.remove(null);
      }
    }
    if (old instanceof Call
        && Scope.isJdk(((Call) old).signature.owner.raw)
        && Collection.class.isAssignableFrom(old.type.raw)) {
      Ty empty =
          old.type.raw.isInterface() ? Ty.of(ArrayList.class, old.type.argument(0)) : old.type;
      others.add(setting.values.jdk.make(empty, "new"));
    }
    for (Value other : others) {
      Plan next = Place.replaceAll(plan, old, other);
      boolean isFolded =
          other instanceof Literal && other.type.raw.isPrimitive() && old instanceof Call;
      if (next != null && (isFolded || next.weight() < plan.weight()) && accept(next)) {
        return true;
      }
    }
    return false;
  }

  /** Tries plain objects for elaborate ones, and for nulls. */
  private boolean replaceObjects() {
    Plan before = plan;
    for (int at = 0; at < Place.all(plan).size() && !isLate(); at++) {
      Place place = Place.all(plan).get(at);
      Value old = place.value();
      boolean isNull = old instanceof NullValue;
      boolean isWorthIt =
          place.slot() != null && (isNull || !old.isConstant() && !Copies.isForeign(old));
      for (int tries = 0; isWorthIt && tries < (Scope.isJdk(old.type.raw) ? 1 : 4); tries++) {
        setting.values.begin(plan);
        Value other = setting.values.plain(place.slot(), place.hint());
        Plan next = other instanceof NullValue ? null : Place.replaceAll(plan, old, other);
        isWorthIt =
            next == null || next.weight() >= plan.weight() + (isNull ? 10 : 0) || !accept(next);
      }
    }
    return plan != before;
  }

  private boolean isLate() {
    return setting.quest.spent() > (tries < FEWEST_TRIES ? Math.max(until, LAST_MOMENT) : until);
  }

  private boolean accept(Plan next) {
    if (next == null || isLate() || !tried.add(next.values().size() + " " + next)) {
      return false;
    }
    tries++;
    Trial trial = examiner.glance(next, this::reachesAll, !kills.isEmpty());
    if (trial == null) {
      return false;
    }
    for (int i = 0; i < kills.size(); i++) {
      if (!examiner.kills.tryOn(trial, kills.get(i))) {
        // The kill that was lost once is the likeliest to be lost again.
        Collections.swap(kills, 0, i);
        return false;
      }
    }
    plan = next;
    mayThrow = trial.thrown != null;
    mayBeAccident = trial.isAccident;
    return true;
  }

  private boolean reachesAll(Trial trial) {
    return (mayThrow || trial.thrown == null)
        && (mayBeAccident || !trial.isAccident)
        && goals.stream().allMatch(trial.goals::get)
        && kills.stream().allMatch(trial.reached::get);
  }
}
