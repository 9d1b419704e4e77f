package burnish.explore;

import burnish.probe.ClassFacts;
import burnish.probe.MethodFacts;
import burnish.probe.Program;
import burnish.values.Call;
import burnish.values.Check;
import burnish.values.Chooser;
import burnish.values.Extension;
import burnish.values.Literal;
import burnish.values.Plan;
import burnish.values.Run;
import burnish.values.Scope;
import burnish.values.Value;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** The static settings that the class uses, which a test may change and then put back. */
final class Switches implements Extension {

  private final Program program;
  private final List<Switch> all = new ArrayList<>();
  private final Map<Executable, List<Switch>> byAct = new HashMap<>();

  /** What each held when the run in hand began. */
  private final Map<Switch, Object> originals = new LinkedHashMap<>();

  Switches(Scope scope, Program program) {

    this.program = program;
    staticFields(program.facts(scope.target.getName()).methods).stream()
        .map(key -> Switch.of(key, scope, program))
        .filter(Objects::nonNull)
        .forEach(all::add);
  }

  private Set<String> staticFields(Collection<MethodFacts> methods) {
    Set<String> keys = new TreeSet<>();
    program.reach(methods).forEach(method -> keys.addAll(method.staticFields));
    return keys;
  }

  /** A call that sets one which the act may read. Null if there is none. */
  Value step(Call act, Chooser chooser) {
    List<Switch> read = byAct.computeIfAbsent(act.signature.member, this::usedBy);
    return read.isEmpty()
        ? null
        : chooser.call(read.get(chooser.random().nextInt(read.size())).setter, null);
  }

  /** The plan with each flag that its act may read turned over. */
  List<Plan> flipped(Plan plan) {
    List<Plan> plans = new ArrayList<>();
    for (Switch it : byAct.computeIfAbsent(plan.act.signature.member, this::usedBy)) {
      if (originals.get(it) instanceof Boolean && !it.isSetIn(plan)) {
        List<Value> steps = new ArrayList<>(plan.steps);
        steps.add(0, it.setter.call(new Literal(!(Boolean) originals.get(it))));
        plans.add(new Plan(steps, plan.act));
      }
    }
    return plans;
  }

  private List<Switch> usedBy(Executable member) {
    ClassFacts owner = program.facts(member.getDeclaringClass().getName());
    MethodFacts method = owner == null ? null : owner.method(member);
    List<Switch> used = new ArrayList<>(method == null ? Collections.emptyList() : all);
    if (!used.isEmpty()) {
      Set<String> keys = staticFields(Collections.singleton(method));
      used.removeIf(it -> !keys.contains(it.key) || it.setter.member.equals(member));
    }
    return used;
  }

  boolean isSetter(Value value) {
    return all.stream().anyMatch(it -> it.isSetBy(value));
  }

  /** Whether it is one of theirs, in any loader. */
  boolean owns(Field field) {
    String key = field.getDeclaringClass().getName() + "." + field.getName();
    return Modifier.isStatic(field.getModifiers())
        && all.stream().anyMatch(it -> it.key.equals(key));
  }

  @Override
  public void opening(Run run) {
    originals.clear();
    for (Switch it : all) {
      try {
        originals.put(it, run.realm.field(it.field).get(null));
      } catch (ReflectiveOperationException | RuntimeException | Error failsToInitialise) {
        // Then no run can use it either.
        continue;
      }
    }
  }

  @Override
  public void closing(Run run) {
    for (Switch it : changed(run)) {
      try {
        run.realm.field(it.field).set(null, originals.get(it));
      } catch (ReflectiveOperationException unexpected) {
        run.spoil();
      }
    }
  }

  private List<Switch> changed(Run run) {
    List<Switch> changed = new ArrayList<>();
    originals.forEach(
        (it, original) -> {
          try {
            if (!Objects.equals(run.realm.field(it.field).get(null), original)) {
              changed.add(it);
            }
          } catch (ReflectiveOperationException unexpected) {
            run.spoil();
          }
        });
    return changed;
  }

  /** Those that a test of the run, which has not been closed yet, must put back. */
  List<Switch> touched(Run run) {
    List<Switch> changed = changed(run);
    List<Switch> touched = new ArrayList<>(all);
    touched.removeIf(it -> !changed.contains(it) && !it.isSetIn(run.plan));
    return touched;
  }

  /** What the act has changed. */
  @Override
  public List<Check> observe(Run run, Observer observer) {
    List<Check> checks = new ArrayList<>();
    for (Switch it : changed(run)) {
      if (run.plan.steps.stream().noneMatch(it::isSetBy)) {
        checks.addAll(observer.describe(it.getter.call(), Check.Rank.EFFECT));
      }
    }
    return checks;
  }
}
