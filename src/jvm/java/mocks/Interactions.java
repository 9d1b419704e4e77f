package burnish.mocks;

import burnish.values.Check;
import burnish.values.Extension;
import burnish.values.NullValue;
import burnish.values.Run;
import burnish.values.Scope;
import burnish.values.Signature;
import burnish.values.Ty;
import burnish.values.Value;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Chooses the calls of mocks that a test may verify. */
final class Interactions {
  private static final int MOST_CALLS = 60;
  private static final int LONGEST_TEXT = 200;

  private final Scope scope;

  /** For each method under test and each of the fixture's mocks, the commands seen in any run. */
  private final Map<Object, Map<Method, Visit>> commands = new HashMap<>();

  Interactions(Scope scope) {
    this.scope = scope;
  }

  void remember(Puppet puppet, Run run) {
    for (Visit visit : puppet.visits) {
      if (puppet.mock.id != MockValue.LOCAL && visit.isInAct && !visit.method.isVarArgs()) {
        Map<Method, Visit> known =
            commands.computeIfAbsent(key(puppet, run), it -> new LinkedHashMap<>());
        known.computeIfAbsent(
            visit.method, it -> new Visit(it, new Object[it.getParameterCount()], true));
      }
    }
  }

  private static Object key(Puppet puppet, Run run) {
    return Arrays.asList(run.plan.act.signature.member, puppet.mock.id);
  }

  List<Check> checks(Puppet puppet, Run run, Extension.Observer observer) throws Throwable {
    List<Check> checks = new ArrayList<>();
    if (Roles.isLogger(puppet.mock.type.raw)) {
      return checks;
    }
    Set<Visit> done = new HashSet<>();
    for (Visit visit : new ArrayList<>(puppet.visits)) {
      if (visit.isInAct
          && !done.contains(visit)
          && matters(visit, puppet)
          && done.size() < MOST_CALLS) {
        Matchers call = exactly(puppet, visit, observer);
        List<Visit> same = call == null ? Collections.emptyList() : puppet.matching(call);
        if (!same.isEmpty()) {
          done.addAll(same);
          checks.addAll(verify(puppet, call, same, run, observer));
        }
      }
    }
    checks.addAll(absences(puppet, run));
    return checks;
  }

  /** A stub of a query has shown its arguments, and the result shows that it was asked. */
  private static boolean matters(Visit visit, Puppet puppet) {
    return visit.isCommand() || !puppet.hasStubbed(visit);
  }

  private Matchers exactly(Puppet puppet, Visit visit, Extension.Observer observer) {
    Signature signature = signature(puppet.mock, visit);
    if (!signature.parameters.stream().allMatch(scope::sees)) {
      return null;
    }
    Matchers call = Matchers.any(signature, visit.arguments.length);
    for (int i = 0; i < visit.arguments.length; i++) {
      call = call.with(i, plain(visit.arguments[i], call.type(i), observer));
    }
    return call;
  }

  /** Null if no short expression gives it. */
  static Value plain(Object argument, Ty type, Extension.Observer observer) {
    if (argument == null) {
      return new NullValue(type);
    }
    boolean isLong = argument instanceof String && ((String) argument).length() > LONGEST_TEXT;
    return isLong ? null : observer.express(argument, type);
  }

  /** With each of the method's own type variables at its bound, so that any argument fits. */
  Signature signature(Value mock, Visit visit) {
    Map<Type, Ty> bounds = new HashMap<>();
    for (TypeVariable<?> variable : visit.method.getTypeParameters()) {
      bounds.put(variable, Ty.of(variable.getBounds()[0], mock.type.bindings()));
    }
    return new Signature(scope, mock.type, visit.method, bounds);
  }

  private List<Check> verify(
      Puppet puppet, Matchers call, List<Visit> same, Run run, Extension.Observer observer) {
    Visit last = same.get(same.size() - 1);
    boolean isDirect =
        puppet.mock.id != MockValue.LOCAL || run.plan.act.parts.contains(puppet.mock);
    boolean isEffect = last.changesTheWorld() || isDirect && last.isCommand();
    Check.Rank rank = isEffect ? Check.Rank.EFFECT : Check.Rank.DETAIL;
    rank = isDirect && last.changesTheWorld() && run.thrown == null ? Check.Rank.PRIMARY : rank;
    for (int i = 0; i < last.arguments.length && !last.method.isVarArgs(); i++) {
      Ty type = call.values.get(i) == null ? capturable(last.arguments[i], call.type(i)) : null;
      if (type != null) {
        Value captured = new Captured(type, puppet.mock, call, same.size(), i);
        List<Check> checks = observer.describe(captured, rank);
        if (!checks.isEmpty()) {
          return checks;
        }
      }
    }
    List<Check> checks = new ArrayList<>();
    checks.add(new Verification(rank, puppet.mock, call, same.size()));
    // An argument such as the time of day differs next time, and the call still matters.
    for (int i = 0; i < call.values.size(); i++) {
      Object argument = last.arguments[i];
      if (call.values.get(i) != null && (argument instanceof Long || argument instanceof Date)) {
        checks.add(
            new Verification(Check.Rank.DETAIL, puppet.mock, call.with(i, null), same.size()));
      }
    }
    return checks;
  }

  /** The type for a captor, if it is worth looking into. */
  private Ty capturable(Object argument, Ty declared) {
    Class<?> model = scope.find(argument.getClass().getName());
    if (model != null && scope.isProject(model) && scope.sees(model)) {
      return declared.raw == Object.class && model.getTypeParameters().length == 0
          ? Ty.of(model)
          : declared;
    }
    return argument instanceof Collection || argument instanceof Map ? declared : null;
  }

  /** What a void method refrains from is all that there is to see of it. */
  private List<Check> absences(Puppet puppet, Run run) {
    boolean isSilent = run.thrown == null && run.plan.act.type.raw == void.class;
    List<Check> checks = new ArrayList<>();
    for (Visit known : commands.getOrDefault(key(puppet, run), Collections.emptyMap()).values()) {
      boolean isAbsent = puppet.visits.stream().noneMatch(it -> it.method == known.method);
      Signature signature = signature(puppet.mock, known);
      if (isAbsent && known.isCommand() && signature.parameters.stream().allMatch(scope::sees)) {
        boolean isOnlySign = isSilent && checks.isEmpty() && !hasCommands(run);
        Check.Rank rank = isOnlySign ? Check.Rank.EFFECT : Check.Rank.DETAIL;
        if (puppet.visits.isEmpty()) {
          return Collections.singletonList(new Verification(rank, puppet.mock, null, 0));
        }
        checks.add(
            new Verification(
                rank, puppet.mock, Matchers.any(signature, known.arguments.length), 0));
      }
    }
    return checks;
  }

  private static boolean hasCommands(Run run) {
    return Puppet.all(run).stream().flatMap(it -> it.visits.stream()).anyMatch(Visit::isCommand);
  }
}
