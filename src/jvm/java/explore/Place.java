package burnish.explore;

import burnish.values.ArrayOf;
import burnish.values.Assignment;
import burnish.values.Call;
import burnish.values.Dice;
import burnish.values.Literal;
import burnish.values.NullValue;
import burnish.values.Plan;
import burnish.values.Prepared;
import burnish.values.Scope;
import burnish.values.Ty;
import burnish.values.Value;
import java.util.ArrayList;
import java.util.List;

/** Where a value stands in a plan: as one part of another. */
final class Place {
  final Value parent;
  private final int index;

  private Place(Value parent, int index) {
    this.parent = parent;
    this.index = index;
  }

  /** From the act inwards. */
  static List<Place> all(Plan plan) {
    List<Place> places = new ArrayList<>();
    for (int at = plan.values().size() - 1; at >= 0; at--) {
      Value parent = plan.values().get(at);
      for (int i = 0; i < parent.parts.size(); i++) {
        places.add(new Place(parent, i));
      }
    }
    return places;
  }

  /** Leans towards the act's own arguments, and towards text, which has the most to vary. */
  static Place pick(Plan plan, Dice dice) {
    Place chosen = null;
    int total = 0;
    for (Place place : all(plan)) {
      Value value = place.value();
      int weight = value instanceof Literal ? (value.type.raw == String.class ? 8 : 4) : 2;
      weight =
          place.parent == plan.act ? 3 * weight : place.parent instanceof Prepared ? 1 : weight;
      total += weight;
      chosen = dice.below(total) < weight ? place : chosen;
    }
    return chosen;
  }

  Value value() {
    return parent.parts.get(index);
  }

  Ty slot() {
    return parent.slot(index);
  }

  String hint() {
    return parent.hint(index);
  }

  boolean isReceiver() {
    return index == 0
        && (parent instanceof Call && ((Call) parent).signature.hasReceiver()
            || parent instanceof Assignment);
  }

  private boolean takes(Value other) {
    Ty slot = slot();
    if (other instanceof NullValue) {
      // The JDK's own factories would only throw.
      boolean isOfJdk = parent instanceof Call && Scope.isJdk(((Call) parent).signature.owner.raw);
      return slot != null && !slot.raw.isPrimitive() && !isReceiver() && !isOfJdk;
    }
    if (slot == null) {
      return other.type.equals(value().type) && !(other.isConstant() && parent instanceof Prepared);
    }
    if (isReceiver() && slot.isRaw() && !other.type.isRaw()) {
      // The call's parameters were erased, which they are not for this receiver.
      return false;
    }
    // Only an array that is written out can be spread over generic varargs.
    boolean isSpread = value() instanceof ArrayOf && !slot.arguments.isEmpty();
    return slot.accepts(other.type) && (!isSpread || other instanceof ArrayOf);
  }

  /** Null if it doesn't fit. */
  Plan replace(Plan plan, Value other) {
    return takes(other) ? plan.replace(parent, parent.withPart(index, other)) : null;
  }

  /** Null unless it fits wherever the old value is used. */
  static Plan replaceAll(Plan plan, Value old, Value other) {
    boolean fits = all(plan).stream().allMatch(place -> place.value() != old || place.takes(other));
    return fits ? plan.replace(old, other) : null;
  }
}
