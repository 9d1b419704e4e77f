package burnish.values;

import java.util.ArrayList;
import java.util.List;

/** The values of the plan in hand, which new ones may repeat. */
final class Familiar {
  private final Dice dice;
  private final List<Value> values = new ArrayList<>();

  Familiar(Dice dice) {
    this.dice = dice;
  }

  /** Takes null for no plan. */
  void begin(Plan plan) {
    values.clear();
    if (plan != null) {
      plan.values().stream().filter(it -> it != plan.act).forEach(values::add);
    }
  }

  void add(Value value) {
    values.add(value);
  }

  /** Now and then one of them, or a copy. Otherwise null. */
  Value repeat(Ty type) {
    if (!dice.chance(type.raw.isPrimitive() ? 8 : 22)) {
      return null;
    }
    for (int tries = Math.min(8, values.size()); tries > 0; tries--) {
      Value known = dice.pick(values);
      if (type.raw == int.class && known.type.raw.isArray()) {
        boolean isText =
            known instanceof Call
                && !known.parts.isEmpty()
                && known.parts.get(0) instanceof Literal;
        return new Literal(
            isText ? ((Literal) known.parts.get(0)).value.toString().length() : known.parts.size());
      }
      if (!(known instanceof NullValue)
          && !(known instanceof Lambda)
          && !Generator.isComputed(known)
          && type.accepts(known.type)) {
        return known.isConstant() || dice.chance(60) ? known : Copies.of(known);
      }
    }
    return null;
  }

  List<String> strings() {
    List<String> strings = new ArrayList<>();
    for (Value value : values) {
      if (value instanceof Literal
          && (value.type.raw == String.class || value.type.raw == char.class)) {
        strings.add(((Literal) value).value.toString());
      }
    }
    return strings;
  }
}
