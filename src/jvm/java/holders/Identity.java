package burnish.holders;

import burnish.values.Assertion;
import burnish.values.Call;
import burnish.values.Check;
import burnish.values.Literal;
import burnish.values.Plan;
import burnish.values.ReadyCase;
import burnish.values.Scope;
import burnish.values.Signature;
import burnish.values.Ty;
import burnish.values.Value;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The cases for `equals`, `hashCode` and `toString`. One whose claim is false is dropped. */
final class Identity {
  private final Scope scope;
  private final Ty type;
  private final Recipe recipe;
  private final Samples samples;
  private final List<ReadyCase> cases = new ArrayList<>();

  Identity(Scope scope, Ty type, Recipe recipe, Samples samples) {
    this.scope = scope;
    this.type = type;
    this.recipe = recipe;
    this.samples = samples;
  }

  List<ReadyCase> cases() {
    Signature equals = own("equals", Object.class);
    if (equals != null) {
      compare("equalsAnotherWithTheSameValues", equals, recipe.object(), true);
      for (int i = 0; i < recipe.values.size(); i++) {
        String name = recipe.names.get(i) == null ? "value" + (i + 1) : recipe.names.get(i);
        Value other = samples.other(recipe.values.get(i), recipe.types.get(i), name);
        compare(
            "differsWhen" + Bean.capitalised(name) + "Differs",
            equals,
            recipe.objectWith(i, other),
            false);
      }
      compare("differsFromAnotherType", equals, new Literal("text"), false);
    }
    Signature hashCode = own("hashCode");
    if (hashCode != null) {
      Call act = hashCode.call(recipe.object());
      add("hashesEqualValuesAlike", act, hashCode.call(recipe.object()));
    }
    Signature toString = own("toString");
    if (toString != null) {
      Call act = toString.call(recipe.object());
      cases.add(
          ReadyCase.showing("describesItself", new Plan(act), Collections.singletonList(act)));
    }
    return cases;
  }

  private void compare(String name, Signature equals, Value other, boolean isEqual) {
    add(name, equals.call(recipe.object(), other), new Literal(isEqual));
  }

  private void add(String name, Call act, Value expected) {
    Check check = new Assertion(Check.Rank.PRIMARY, Assertion.Kind.EQUAL, expected, act);
    cases.add(new ReadyCase(name, new Plan(act), Collections.singletonList(check)));
  }

  /** Null unless the class declares it. What the compiler gives a record is final. */
  private Signature own(String name, Class<?>... parameters) {
    try {
      Method method = type.raw.getDeclaredMethod(name, parameters);
      boolean isImplied = Bean.isRecord(type.raw) && Modifier.isFinal(method.getModifiers());
      return isImplied ? null : new Signature(scope, type, method);
    } catch (NoSuchMethodException inherited) {
      return null;
    }
  }
}
