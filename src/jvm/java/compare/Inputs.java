package burnish.compare;

import burnish.mocks.Mocks;
import burnish.probe.ClassFacts;
import burnish.probe.MethodFacts;
import burnish.values.Call;
import burnish.values.Extension;
import burnish.values.Generator;
import burnish.values.Generics;
import burnish.values.Literal;
import burnish.values.NullValue;
import burnish.values.Plan;
import burnish.values.Pool;
import burnish.values.Prepared;
import burnish.values.Run;
import burnish.values.Scope;
import burnish.values.Signature;
import burnish.values.Ty;
import burnish.values.Value;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Makes and varies the plans that call one top-level class of the old edition. */
final class Inputs {
  /** The plans need not compile, so they may use all that the JDK has. */
  private static final int LEVEL =
      Double.valueOf(System.getProperty("java.specification.version")).intValue();

  final Generator generator;

  private final Edition older;
  private final Scope scope;
  private final List<Extension> extensions = new ArrayList<>();

  Inputs(Class<?> target, Edition older, Edition newer) {
    this.older = older;
    scope = new Scope(target, Math.max(LEVEL, 8), older.project, this::parameterNames);
    try {
      extensions.add(new Mocks(scope, older.program));
    } catch (ReflectiveOperationException | LinkageError noMockito) {
      // Collaborators are then built, where that can be done.
    }
    generator = new Generator(scope, 1, older.program::concreteSubtypes, extensions);
    for (Edition edition : Arrays.asList(older, newer)) {
      edition.changed.forEach(
          method -> generator.dice.near.add(edition.focus.constantsFrom(method)));
      edition.focus.classes.forEach(type -> generator.dice.general.add(type.constants));
    }
    generator.dice.general.add(older.focus.testConstants());
  }

  private List<String> parameterNames(Executable member) {
    ClassFacts owner = older.program.facts(member.getDeclaringClass().getName());
    MethodFacts method = owner == null ? null : owner.method(member);
    return method == null ? null : method.parameterNames;
  }

  /** Null if no plan can call it. */
  Signature signature(MethodFacts entry) {
    Class<?> owner = scope.find(entry.owner.name);
    List<Executable> members = new ArrayList<>();
    if (owner != null) {
      members.addAll(scope.constructors(owner));
      members.addAll(scope.methods(owner));
    }
    for (Executable member : members) {
      if (member.getDeclaringClass() == owner && entry.owner.method(member) == entry) {
        Signature signature = new Signature(scope, Generics.instance(owner), member);
        return signature.isUsable ? signature : null;
      }
    }
    return null;
  }

  /** Null if there is no receiver to be had. */
  Plan fresh(Signature entry) {
    generator.begin(null);
    generator.dice.seen = new Pool();
    Value receiver =
        entry.hasReceiver() ? generator.receiver(entry.owner, generator.dice.chance(30)) : null;
    boolean lacksOne = entry.hasReceiver() && (receiver == null || receiver instanceof NullValue);
    return lacksOne ? null : new Plan(generator.call(entry, receiver));
  }

  /** {@code operands} are what its run compared. */
  Plan vary(Plan plan, Pool operands) {
    generator.begin(plan);
    generator.dice.seen = operands;
    if (generator.dice.chance(8)) {
      return followed(plan);
    }
    Plan varied = varyOnce(plan);
    while (generator.dice.chance(35)) {
      varied = varyOnce(varied);
    }
    return varied;
  }

  private Plan varyOnce(Plan plan) {
    List<Value> owners = new ArrayList<>();
    List<Integer> indices = new ArrayList<>();
    for (Value value : plan.values()) {
      for (int i = 0; i < value.parts.size(); i++) {
        owners.add(value);
        indices.add(i);
      }
    }
    for (int tries = 0; tries < 6 && !owners.isEmpty(); tries++) {
      int chosen = generator.dice.below(owners.size());
      Plan varied = varyPart(plan, owners.get(chosen), indices.get(chosen));
      if (varied != null) {
        return varied;
      }
    }
    return plan;
  }

  private Plan varyPart(Plan plan, Value owner, int index) {
    Value part = owner.parts.get(index);
    Ty slot = owner.slot(index);
    boolean isReceiver =
        owner instanceof Call && ((Call) owner).signature.hasReceiver() && index == 0;
    Value itself = slot == null || generator.dice.chance(50) ? part.vary(generator) : null;
    if (itself != null) {
      return plan.replace(part, itself);
    }
    if (slot == null || isReceiver && owner != plan.act) {
      return null;
    }
    Value other;
    if (part instanceof Literal && generator.dice.chance(70)) {
      other = generator.vary((Literal) part, owner.hint(index));
    } else if (!part.isConstant() && generator.dice.chance(60)) {
      other = generator.change(part, slot);
    } else {
      other = isReceiver ? generator.receiver(slot, false) : generator.any(slot, owner.hint(index));
    }
    boolean isVoid = other == null || other == part || isReceiver && other instanceof NullValue;
    return isVoid ? null : plan.replace(owner, owner.withPart(index, other));
  }

  /** One more call, on the result or the receiver, shows what no field does, as in a lambda. */
  private Plan followed(Plan plan) {
    Call act = plan.act;
    Class<?> result = act.type.raw;
    boolean isLazy =
        scope.isProject(result) || result.isAnnotationPresent(FunctionalInterface.class);
    Value object = act;
    if (act.receiver() != null && (!isLazy || generator.dice.chance(50))) {
      Value step = act.withPart(0, Prepared.core(act.receiver()));
      object = Prepared.of(act.receiver(), Collections.singletonList(step));
    } else if (!isLazy) {
      return varyOnce(plan);
    }
    Method next = generator.dice.pick(scope.methods(object.type.raw));
    Signature signature = next == null ? null : new Signature(scope, object.type, next);
    return signature != null && signature.isUsable && signature.hasReceiver()
        ? new Plan(plan.steps, generator.call(signature, object))
        : varyOnce(plan);
  }

  /** The plan that replays a run which chose its stubs as it went. */
  Plan settle(Run run) {
    extensions.forEach(extension -> extension.ran(run));
    return run.revisedPlan();
  }

  String shown(Plan plan) {
    return Listing.of(plan, scope, () -> extensions.get(0).fixture());
  }
}
