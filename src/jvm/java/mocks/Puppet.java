package burnish.mocks;

import burnish.values.CallListener;
import burnish.values.Literal;
import burnish.values.Run;
import burnish.values.Value;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One mock in one run. It does what Mockito would, and makes up the stubs that are missing. */
final class Puppet implements InvocationHandler {
  private static final int MOST_STUBS = 60;
  private static final int MOST_VISITS = 2000;
  private static final int LONGEST_CURSOR = 40;

  final MockValue mock;
  final List<Visit> visits = new ArrayList<>();

  /** Each stub with the calls that it answered. */
  final Map<Stub, List<Visit>> stubs = new LinkedHashMap<>();

  /** While the fixture is made, a test has stubbed nothing yet. */
  boolean isAsleep;

  /** Whether another mock has given it out since its cursor last moved. */
  private boolean isRewound;

  private final Mocks mocks;
  private final Run run;

  Puppet(Mocks mocks, MockValue mock, Run run) {
    this.mocks = mocks;
    this.mock = mock;
    this.run = run;
    mock.parts.forEach(stub -> stubs.put((Stub) stub, new ArrayList<>()));
  }

  /** In the order in which the run made them. */
  static List<Puppet> all(Run run) {
    return ((Troupe) run.notes.computeIfAbsent(Troupe.class, it -> new Troupe())).puppets;
  }

  private static final class Troupe {
    final List<Puppet> puppets = new ArrayList<>();
  }

  static Puppet of(Value mock, Run run) throws Throwable {
    run.get(mock);
    return all(run).stream().filter(it -> it.mock == mock).findFirst().get();
  }

  @Override
  public Object invoke(Object self, Method called, Object[] arguments) throws Throwable {
    String name = called.getName();
    int count = called.getParameterCount();
    if (name.equals("equals") && count == 1) {
      return self == arguments[0];
    }
    if (count == 0 && (name.equals("hashCode") || name.equals("toString"))) {
      // Like Mockito's, they differ from run to run, so no check can rest on them.
      return name.equals("hashCode") ? (Object) hashCode() : "Mock, hashCode: " + hashCode();
    }
    if (name.equals("compareTo") && count == 1 && self instanceof Comparable) {
      return self == arguments[0] ? 0 : 1;
    }
    Method method = mocks.model(mock.type.raw, called);
    if (method == null) {
      return mocks.library.defaultFor(called.getReturnType());
    }
    if (visits.size() >= MOST_VISITS) {
      run.spoil();
      throw new IllegalStateException("a mock is called without end");
    }
    Visit visit = new Visit(method, arguments, run.reachedAct());
    visits.add(visit);
    CallListener listener = (CallListener) run.notes.get(CallListener.class);
    if (listener != null && !Roles.isLogger(mock.type.raw)) {
      List<Puppet> earlier = all(run).subList(0, all(run).indexOf(this));
      long rank = earlier.stream().filter(it -> it.mock.type.raw == mock.type.raw).count();
      listener.called(mock.type.raw, rank, method, visit.arguments);
    }
    Stub stub = isAsleep ? null : stubFor(visit);
    if (stub != null) {
      stub = Question.isCursor(stub.call) ? advanced(stub) : stub;
      stubs.get(stub).add(visit);
    }
    if (stub == null || stub.way == Stub.Way.NOTHING) {
      return mocks.library.defaultFor(called.getReturnType());
    }
    Object answer = stub.answer(self, visit, stubs.get(stub).size() - 1, run);
    all(run).forEach(it -> it.isRewound |= it != this && run.peek(it.mock) == answer);
    return answer;
  }

  /** Where its answers have run out, the search finds one row for each query, and then no more. */
  private Stub advanced(Stub cursor) {
    boolean hasRow = isRewound;
    isRewound = false;
    int given = stubs.get(cursor).size();
    if (run.chooser == null
        || cursor.way != Stub.Way.RETURNS
        || given != cursor.answers.size()
        || given >= LONGEST_CURSOR) {
      return cursor;
    }
    List<Value> answers = new ArrayList<>(cursor.answers);
    answers.add(new Literal(hasRow));
    Stub longer = cursor.answering(answers);
    Map<Stub, List<Visit>> before = new LinkedHashMap<>(stubs);
    stubs.clear();
    before.forEach((stub, answered) -> stubs.put(stub == cursor ? longer : stub, answered));
    run.revise(mock, mock.with(new ArrayList<>(stubs.keySet())));
    return longer;
  }

  private Stub stubFor(Visit visit) throws Throwable {
    Stub sibling = null;
    for (Stub stub : stubs.keySet()) {
      if (stub.call.match(visit, run)) {
        return stub;
      }
      sibling = stub.call.signature.member == visit.method ? stub : sibling;
    }
    if (run.chooser == null || stubs.size() >= MOST_STUBS || Roles.isLogger(mock.type.raw)) {
      return null;
    }
    Stub stub = mocks.improviser.stub(mock, visit, sibling, run);
    if (stub != null) {
      stubs.put(stub, new ArrayList<>());
      run.revise(mock, mock.with(new ArrayList<>(stubs.keySet())));
    }
    return stub;
  }

  boolean hasStubbed(Visit visit) {
    return stubs.entrySet().stream()
        .anyMatch(it -> it.getKey().way != Stub.Way.NOTHING && it.getValue().contains(visit));
  }

  List<Visit> matching(Matchers call) throws Throwable {
    List<Visit> found = new ArrayList<>();
    for (Visit visit : visits) {
      if (call.match(visit, run)) {
        found.add(visit);
      }
    }
    return found;
  }
}
