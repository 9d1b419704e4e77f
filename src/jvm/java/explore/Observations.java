package burnish.explore;

import burnish.values.ArrayOf;
import burnish.values.Assertion;
import burnish.values.Call;
import burnish.values.Check;
import burnish.values.Copies;
import burnish.values.Lambda;
import burnish.values.Literal;
import burnish.values.Run;
import burnish.values.Thrown;
import burnish.values.Ty;
import burnish.values.Value;
import java.io.ByteArrayOutputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** All that a test could check after a run: the outcome, and the state of its objects. */
final class Observations {
  private static final List<Class<?>> SINKS =
      Arrays.asList(
          StringWriter.class, StringBuilder.class, StringBuffer.class, ByteArrayOutputStream.class);

  private final Setting setting;
  private final Map<Ty, Getters> getters = new HashMap<>();

  Observations(Setting setting) {
    this.setting = setting;
  }

  Describer describer(Run run) {
    return new Describer(setting, run, getters);
  }

  Ty thrownType(Throwable thrown) {
    Class<?> type = thrown.getClass();
    while (setting.scope.find(type.getName()) == null) {
      type = type.getSuperclass();
    }
    return setting.scope.nameable(Ty.of(setting.scope.find(type.getName())));
  }

  /** `before` has what held before the act, if that is known. */
  List<Check> of(Run run, Set<String> before) {
    Describer describer = describer(run);
    List<Check> checks = new ArrayList<>();
    Call act = run.plan.act;
    if (run.thrown != null) {
      if (Throws.isDeliberate(setting, run.thrown) && !Throws.isAccident(setting, run.thrown)) {
        Value message = setting.values.jdk.on(new Thrown(thrownType(run.thrown)), "getMessage");
        checks.addAll(describer.describe(message, Check.Rank.PRIMARY));
        checks.removeIf(
            it ->
                !(((Assertion) it).expected instanceof Literal)
                    || ((Assertion) it).actual != message);
      }
    } else if (act.signature.name().equals("hashCode")
        && act.parts.size() == 1
        && act.receiver() != null) {
      // Its number is no promise, but that equal objects agree is.
      checks.add(new Assertion(Check.Rank.PRIMARY, Assertion.Kind.EQUAL, Copies.of(act), act));
    } else {
      checks.addAll(describer.describe(act, Check.Rank.PRIMARY));
      for (Assertion state : states(run, describer)) {
        checks.add(
            before == null
                    || Interest.isBrittle(state, run.plan)
                    || before.contains(state.toString())
                ? state
                : state.ranked(Check.Rank.EFFECT));
      }
    }
    setting.extensions.forEach(extension -> checks.addAll(extension.observe(run, describer)));
    return checks;
  }

  List<Assertion> states(Run run, Describer describer) {
    Set<Value> objects = new LinkedHashSet<>();
    for (Value value : run.plan.values()) {
      if (SINKS.contains(value.type.raw) && value != run.plan.act && run.has(value)) {
        objects.add(value);
      }
    }
    for (Value part : run.plan.act.parts) {
      boolean isReceiver = part == run.plan.act.receiver();
      boolean isFixed =
          part.isConstant()
              || part instanceof Lambda
              || part.type.raw == String.class
              || part.type.raw.isPrimitive();
      boolean isVarargs = part instanceof ArrayOf && run.plan.act.signature.member.isVarArgs();
      if (!isFixed && !isVarargs && (isReceiver || !Copies.isForeign(part))) {
        objects.add(part);
      }
    }
    List<Assertion> states = new ArrayList<>();
    objects.forEach(object -> states.addAll(describer.state(object)));
    return states;
  }
}
