package burnish.explore;

import burnish.values.Call;
import burnish.values.Copies;
import burnish.values.Dice;
import burnish.values.Generator;
import burnish.values.Generics;
import burnish.values.Lambda;
import burnish.values.Literal;
import burnish.values.NullValue;
import burnish.values.Plan;
import burnish.values.Signature;
import burnish.values.Ty;
import burnish.values.Value;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Makes new plans, from nothing or from one that did well. */
final class Breeder {
  private static final int MOST_STEPS = 8;
  private static final int MOST_VALUES = 160;

  private final Setting setting;
  private final Entries entries;
  private final Generator values;
  private final Dice dice;

  Breeder(Setting setting, Entries entries) {
    this.setting = setting;
    this.entries = entries;
    this.values = setting.values;
    this.dice = setting.dice;
  }

  /** Null if there is no receiver to be had. */
  Plan fresh(Entry entry, boolean isPlain) {
    values.begin(null);
    dice.near = entry.literals;
    Value receiver = null;
    List<Value> steps = new ArrayList<>();
    if (entry.signature.hasReceiver()) {
      receiver = receiver(entry, isPlain);
      if (receiver == null) {
        entry.trouble = "no test can make a " + entry.signature.owner.raw.getSimpleName();
        return null;
      }
      while (!isPlain && dice.chance(25)) {
        steps.add(values.step(receiver));
      }
      steps.removeIf(Objects::isNull);
    }
    Call act = act(entry, receiver, isPlain);
    setting.extensions.forEach(extension -> steps.addAll(0, extension.firstSteps()));
    return act.signature.isUsable ? new Plan(steps, act) : null;
  }

  private Value receiver(Entry entry, boolean isPlain) {
    Value made =
        entry.receivers.isEmpty() || dice.chance(20)
            ? values.receiver(entry.signature.owner, isPlain)
            : null;
    return made == null || made instanceof Lambda && entry.facts == null
        ? dice.pick(entry.receivers)
        : made;
  }

  private Call act(Entry entry, Value receiver, boolean isPlain) {
    Signature signature = entry.signature;
    if (receiver != null && (signature.owner.isRaw() || !signature.owner.accepts(receiver.type))) {
      // The receiver's own type says what the type variables stand for.
      signature = new Signature(setting.scope, receiver.type, signature.member);
    }
    if (signature.member.getTypeParameters().length > 0 && !isPlain) {
      Map<Type, Ty> chosen = new HashMap<>();
      for (TypeVariable<?> variable : signature.member.getTypeParameters()) {
        if (Arrays.stream(signature.member.getGenericParameterTypes())
            .anyMatch(it -> Generics.mentions(it, variable::equals))) {
          chosen.put(variable, values.typeFor(variable));
        }
      }
      Signature other = new Signature(setting.scope, signature.owner, signature.member, chosen);
      signature = other.isUsable ? other : signature;
    }
    Call call = values.call(signature, receiver);
    List<Value> parts = new ArrayList<>(call.parts);
    for (int i = receiver == null ? 0 : 1; i < parts.size(); i++) {
      if (isPlain) {
        parts.set(i, values.plain(call.slot(i), call.hint(i)));
      } else if (receiver != null
          && call.slot(i).accepts(receiver.type)
          && dice.chance(call.signature.name().matches("equals|compareTo") ? 70 : 10)) {
        parts.set(i, dice.chance(15) ? receiver : Copies.of(receiver));
      }
    }
    return new Call(signature, parts);
  }

  /** A plan near the parent's. Null if no change took. */
  Plan vary(Prospect parent) {
    dice.near = parent.entry.literals;
    dice.seen = parent.compared();
    Plan plan = parent.plan;
    int changes = dice.chance(65) ? 1 : 2 + dice.below(3);
    for (int tries = 0; changes > 0 && tries < 10; tries++) {
      values.begin(plan);
      Plan changed = change(plan, parent.threw);
      if (changed != null
          && changed.steps.size() <= MOST_STEPS
          && changed.values().size() <= MOST_VALUES) {
        plan = changed;
        changes--;
      }
    }
    return plan == parent.plan ? null : plan;
  }

  private Plan change(Plan plan, boolean threw) {
    List<Value> steps = new ArrayList<>(plan.steps);
    Value flip = setting.switches.step(plan.act, values);
    if (flip != null && dice.chance(12)) {
      steps.add(0, flip);
      return new Plan(steps, plan.act);
    }
    int way = dice.below(100);
    if (way < 80) {
      return changeValue(plan);
    }
    if (way < 92) {
      Value object = dice.chance(75) ? plan.act.receiver() : dice.pick(plan.act.parts);
      Value step = object == null ? null : values.step(object);
      if (way < 82 && !threw) {
        step = new Call(plan.act.signature, plan.act.parts);
      }
      steps.add(dice.chance(60) ? steps.size() : dice.below(steps.size() + 1), step);
      return step == null ? null : new Plan(steps, plan.act);
    }
    if (way < 96) {
      return steps.remove(dice.pick(steps)) ? new Plan(steps, plan.act) : null;
    }
    return redirect(plan, dice.pick(entries.all), threw);
  }

  /**
   * The whole plan, and then a call on what it made or changed. Null if the entry takes neither.
   */
  Plan follow(Plan plan, Entry entry) {
    values.begin(plan);
    dice.near = entry.literals;
    List<Value> steps = new ArrayList<>(plan.steps);
    Value object = entry.signature.owner.accepts(plan.act.type) ? plan.act : plan.act.receiver();
    if (object == null
        || !entry.signature.hasReceiver()
        || !entry.signature.owner.accepts(object.type)) {
      return null;
    }
    if (object != plan.act) {
      steps.add(plan.act);
    }
    Call act = act(entry, object, dice.chance(50));
    return act.signature.isUsable ? new Plan(steps, act) : null;
  }

  /** Another call on the same objects, or on the result, with the arguments that fit. */
  Plan redirect(Plan plan, Entry entry, boolean threw) {
    values.begin(plan);
    dice.near = entry.literals;
    List<Value> steps = new ArrayList<>(plan.steps);
    List<Value> offered = new ArrayList<>(plan.act.parts);
    if (!threw && dice.chance(50)) {
      offered.add(0, plan.act);
    }
    Value receiver = null;
    if (entry.signature.hasReceiver()) {
      receiver = take(offered, entry.signature.owner);
      receiver =
          receiver == null || receiver instanceof NullValue ? receiver(entry, false) : receiver;
      if (receiver == null) {
        return null;
      }
    }
    Call act = act(entry, receiver, false);
    for (int i = receiver == null ? 0 : 1; i < act.parts.size(); i++) {
      Value known = dice.chance(75) ? take(offered, act.slot(i)) : null;
      act = known == null ? act : (Call) act.withPart(i, known);
    }
    if (offered.contains(plan.act) && plan.act.receiver() != null) {
      steps.add(plan.act);
    }
    return act.signature.isUsable ? new Plan(steps, act) : null;
  }

  private static Value take(List<Value> offered, Ty type) {
    Value found =
        offered.stream()
            .filter(it -> type.accepts(it.type) && !Generator.isComputed(it))
            .findFirst()
            .orElse(null);
    offered.remove(found);
    return found;
  }

  private Plan changeValue(Plan plan) {
    Place place = Place.pick(plan, dice);
    if (place == null) {
      return null;
    }
    Value old = place.value();
    Value changed = other(plan, place);
    if (changed == null || changed == old) {
      return null;
    }
    boolean isEverywhere =
        place.isReceiver() || place.slot() == null || dice.chance(old.isConstant() ? 60 : 85);
    return isEverywhere ? Place.replaceAll(plan, old, changed) : place.replace(plan, changed);
  }

  private Value other(Plan plan, Place place) {
    Value old = place.value();
    Ty slot = place.slot();
    if (old instanceof Literal && slot != null && dice.chance(slot.raw == Object.class ? 60 : 92)) {
      return values.vary((Literal) old, place.hint());
    }
    Value varied = dice.chance(65) ? old.vary(values) : null;
    if (varied != null || slot == null) {
      return varied;
    }
    int way = dice.below(100);
    if (way < 55 && !(old instanceof NullValue)) {
      Value changed = values.change(old, slot);
      if (changed != old) {
        return changed;
      }
    } else if (way < 65 && old instanceof Call && ((Call) old).receiver() != null) {
      return ((Call) old).receiver();
    }
    if (place.parent == plan.act && place.isReceiver()) {
      return entries.of(plan.act) == null ? null : receiver(entries.of(plan.act), false);
    }
    return place.isReceiver() ? values.present(slot, null) : values.any(slot, place.hint());
  }
}
