package burnish.mocks;

import burnish.probe.Program;
import burnish.values.Check;
import burnish.values.Chooser;
import burnish.values.Extension;
import burnish.values.Plan;
import burnish.values.Run;
import burnish.values.Scope;
import burnish.values.Ty;
import burnish.values.Value;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Gives the explorer mocked collaborators, a fixture that holds them, and checks on their calls.
 */
public final class Mocks implements Extension {
  final Library library;
  final Improviser improviser;

  private final Scope scope;
  private final Program program;
  private final Roles roles;
  private final Interactions interactions;
  private final Filler filler;
  private final Map<Class<?>, Map<String, List<Method>>> methods = new HashMap<>();
  private Wiring wiring;
  private boolean isWired;

  /** Fails if the project has no Mockito that we know. */
  public Mocks(Scope scope, Program program) throws ReflectiveOperationException {
    this.scope = scope;
    this.program = program;
    library = new Library(scope.target.getClassLoader());
    improviser = new Improviser(scope, program);
    filler = new Filler(program);
    roles = new Roles(scope, program);
    interactions = new Interactions(scope);
  }

  public static boolean isMock(Object object, Run run) {
    return object != null && Puppet.all(run).stream().anyMatch(it -> run.peek(it.mock) == object);
  }

  /** How many calls the run's mocks have got. */
  public static int calls(Run run) {
    return Puppet.all(run).stream().mapToInt(it -> it.visits.size()).sum();
  }

  boolean mayMock(Ty type) {
    return !roles.isValue(type.raw) && scope.sees(type) && library.canMock(type.raw);
  }

  boolean wantsMock(Ty type) {
    return roles.isService(type.raw) && mayMock(type);
  }

  @Override
  public Value value(Ty type, String hint, Chooser chooser) {
    boolean isOutOfReach =
        !roles.isValue(type.raw) && isAbstractOrForeign(type) && !chooser.canBuild(type);
    if (wantsMock(type) || isOutOfReach && mayMock(type)) {
      return new MockValue(this, narrowed(type, chooser), MockValue.LOCAL, Collections.emptyList());
    }
    // What a collaborator returns is mostly complete, and the code relies on that.
    boolean fills =
        chooser.random().nextInt(8)
            < (improviser.act() != null ? 7 : wiring != null ? 3 : isWired ? 1 : 0);
    return fills && !scope.isTarget(type.raw)
        ? filler.filled(type, improviser.act(), chooser)
        : null;
  }

  private boolean isAbstractOrForeign(Ty type) {
    return Modifier.isAbstract(type.raw.getModifiers()) || !scope.isProject(type.raw);
  }

  /** Often a subtype that the class casts to, as from a message to a text message. */
  private Ty narrowed(Ty type, Chooser chooser) {
    List<Ty> choices = new ArrayList<>(Collections.singletonList(type));
    for (String name : program.facts(scope.target.getName()).constants.types) {
      Class<?> cast = type.raw.isInterface() ? scope.find(name) : null;
      if (cast != null && cast.isInterface() && type.accepts(Ty.of(cast)) && mayMock(Ty.of(cast))) {
        choices.add(Ty.of(cast));
      }
    }
    return choices.get(chooser.random().nextInt(choices.size()));
  }

  @Override
  public Value receiver(Ty type, Chooser chooser) {
    if (type.raw != scope.target) {
      return null;
    }
    if (!isWired) {
      isWired = true;
      wiring = Wiring.of(this, type, chooser);
    }
    boolean departs =
        wiring == null || wiring.hasAlternatives() && chooser.random().nextInt(4) == 0;
    return departs || !wiring.subject().type.equals(type) ? null : wiring.subject();
  }

  /** The scope's twin of a method that was called on a mock. Null if a test can't name it. */
  Method model(Class<?> type, Method called) {
    Map<String, List<Method>> byName =
        methods.computeIfAbsent(
            type, it -> scope.methods(it).stream().collect(Collectors.groupingBy(Method::getName)));
    Class<?>[] given = called.getParameterTypes();
    Method overriding = null;
    for (Method method : byName.getOrDefault(called.getName(), Collections.emptyList())) {
      Class<?>[] own = method.getParameterTypes();
      if (own.length == given.length) {
        if (IntStream.range(0, own.length)
            .allMatch(i -> own[i].getName().equals(given[i].getName()))) {
          return method;
        }
        overriding = method;
      }
    }
    return Modifier.isPublic(called.getModifiers()) ? overriding : null;
  }

  @Override
  public void ran(Run run) {
    for (Puppet puppet : Puppet.all(run)) {
      interactions.remember(puppet, run);
      if (run.chooser != null) {
        Settling.dropUnused(puppet, run);
      } else if (Settling.offendsStrictMode(puppet) || Settling.isHollow(puppet, run)) {
        run.spoil();
      }
    }
  }

  @Override
  public List<Plan> settled(Run run, Observer observer) {
    List<Plan> plans = new ArrayList<>();
    for (Observer exactness : Arrays.asList(observer, null)) {
      Map<Value, Value> revisions = new HashMap<>();
      Puppet.all(run).forEach(it -> revisions.put(it.mock, Settling.settled(it, exactness)));
      if (!revisions.isEmpty()) {
        plans.add(run.plan.revise(revisions));
      }
    }
    return plans;
  }

  @Override
  public List<Check> observe(Run run, Observer observer) {
    List<Check> checks = new ArrayList<>();
    for (Puppet puppet : new ArrayList<>(Puppet.all(run))) {
      try {
        checks.addAll(interactions.checks(puppet, run, observer));
      } catch (Throwable fromAnArgumentsEquals) {
        continue;
      }
    }
    return checks;
  }

  @Override
  public Object fixture() {
    return wiring == null ? null : wiring.json();
  }
}
