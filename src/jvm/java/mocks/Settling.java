package burnish.mocks;

import burnish.values.Extension;
import burnish.values.Literal;
import burnish.values.Plan;
import burnish.values.Run;
import burnish.values.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes a finished plan's stubs fit for Mockito's strict mode, and as exact as they can be. */
final class Settling {
  private Settling() {}

  /** Keeps the search from spending its time on answers that nobody asks for. */
  static void dropUnused(Puppet puppet, Run run) {
    List<Value> used = new ArrayList<>(puppet.stubs.keySet());
    if (used.removeIf(it -> puppet.stubs.get(it).isEmpty())) {
      run.revise(puppet.mock, puppet.mock.with(used));
    }
  }

  /** The mock with only the stubs that the run used. With an observer they get its arguments. */
  static Value settled(Puppet puppet, Extension.Observer observer) {
    List<Value> kept = new ArrayList<>();
    puppet.stubs.forEach(
        (stub, visits) -> {
          if (!visits.isEmpty() && stub.way != Stub.Way.NOTHING) {
            int used = Math.min(visits.size(), stub.answers.size());
            // Mockito repeats the last answer by itself.
            while (used > 1 && isRepeat(stub.answers.get(used - 2), stub.answers.get(used - 1))) {
              used--;
            }
            Stub shorter = stub.answering(stub.answers.subList(0, used));
            kept.add(observer == null ? shorter : exact(shorter, visits, observer));
          }
        });
    return puppet.mock.with(kept);
  }

  private static boolean isRepeat(Value one, Value next) {
    return one instanceof Literal
        && next instanceof Literal
        && ((Literal) one).value.equals(((Literal) next).value);
  }

  private static Stub exact(Stub stub, List<Visit> visits, Extension.Observer observer) {
    Object[] arguments = visits.get(0).arguments;
    boolean agree = visits.stream().allMatch(it -> Arrays.deepEquals(it.arguments, arguments));
    if (!agree || stub.way == Stub.Way.ECHOES) {
      return stub;
    }
    Matchers call = stub.call;
    for (int i = 0; i < arguments.length; i++) {
      if (call.values.get(i) == null) {
        Value value = Interactions.plain(arguments[i], call.type(i), observer);
        if (value == null || leadsToStubs(value)) {
          return stub;
        }
        call = call.with(i, value);
      }
    }
    return stub.expecting(call);
  }

  /** Such a value could come to contain itself. */
  private static boolean leadsToStubs(Value value) {
    Set<Value> all = new HashSet<>();
    Plan.collect(value, all);
    return all.stream().anyMatch(it -> it instanceof Stub || it instanceof Subject);
  }

  /**
   * A test that expects null, bare or wrapped, only because a stub is missing would show nothing.
   */
  static boolean isHollow(Puppet puppet, Run run) {
    Value act = run.plan.act;
    if (run.thrown != null || act.type.raw == void.class || puppet.visits.isEmpty()) {
      return false;
    }
    Visit last = puppet.visits.get(puppet.visits.size() - 1);
    Class<?> asked = last.method.getReturnType();
    boolean isWrapped = asked != Object.class && act.type.argument(0).raw == asked;
    return (isWrapped || run.peek(act) == null && asked.isAssignableFrom(act.type.raw))
        && !puppet.hasStubbed(last);
  }

  /** Strict Mockito fails a call that has no stub while one of the same name is still unused. */
  static boolean offendsStrictMode(Puppet puppet) {
    Set<Stub> unused = new HashSet<>(puppet.stubs.keySet());
    unused.removeIf(it -> it.way == Stub.Way.NOTHING);
    for (Visit visit : puppet.visits) {
      boolean isAnswered = false;
      for (Map.Entry<Stub, List<Visit>> entry : puppet.stubs.entrySet()) {
        if (entry.getValue().contains(visit)) {
          isAnswered = entry.getKey().way != Stub.Way.NOTHING;
          unused.remove(entry.getKey());
        }
      }
      String name = visit.method.getName();
      if (!isAnswered && unused.stream().anyMatch(it -> it.call.signature.name().equals(name))) {
        return true;
      }
    }
    return false;
  }
}
