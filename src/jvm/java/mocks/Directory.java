package burnish.mocks;

import burnish.probe.Lookups;
import burnish.probe.Program;
import burnish.shared.Json;
import burnish.values.Extension;
import burnish.values.Run;
import burnish.values.Scope;
import burnish.values.Ty;
import burnish.values.Value;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.naming.Context;

/**
 * Answers JNDI look-ups with mocks. Code often keeps what it finds in a static field, so each name
 * has one mock for all tests, and only its stubs belong to a test.
 */
public final class Directory implements Extension, Lookups.Provider {
  /** Above the fixture's variables, and below a case's. */
  private static final int FIRST_ID = 500;

  private static final int MOST_NAMES = 24;

  private final Mocks mocks;
  private final Scope scope;
  private final Program program;
  private final boolean isNeeded;

  /** Without stubs. A name that stands for a context has null. */
  private final Map<String, MockValue> names = new TreeMap<>();

  private final Map<List<Object>, Object> objects = new HashMap<>();
  private Run current;

  public Directory(Mocks mocks, Scope scope, Program program) {
    this.mocks = mocks;
    this.scope = scope;
    this.program = program;
    isNeeded =
        program.reach(program.facts(scope.target.getName()).methods).stream()
            .flatMap(method -> method.calls.stream())
            .anyMatch(call -> call.matches("javax\\.naming\\.\\w*Context\\.lookup\\(.*"));
  }

  /** Whether the class under test may come to a look-up. */
  public boolean isNeeded() {
    return isNeeded;
  }

  @Override
  public List<Value> firstSteps() {
    return Collections.singletonList(new Resources(Collections.emptyList()));
  }

  @Override
  public void opening(Run run) {
    current = run;
    Lookups.provider = this;
  }

  @Override
  public void closing(Run run) {
    Lookups.provider = null;
  }

  @Override
  public Object find(Context context, String name, Class<?> wanted, Class<?> caller) {
    if (!program.topLevel(caller.getName()).equals(scope.target.getName()) && mayKeep(caller)
        || !bind(name, wanted)) {
      return null;
    }
    current.isWiredUp = true;
    MockValue bare = names.get(name);
    try {
      return bare == null ? context : object(bare, current);
    } catch (Exception unmockable) {
      return null;
    }
  }

  /** Another class would keep this test class's mocks for its own tests. */
  private static boolean mayKeep(Class<?> type) {
    return Arrays.stream(type.getDeclaredFields())
        .filter(it -> Modifier.isStatic(it.getModifiers()) && !it.isSynthetic())
        .anyMatch(
            it -> !Modifier.isFinal(it.getModifiers()) || Map.class.isAssignableFrom(it.getType()));
  }

  private boolean bind(String name, Class<?> wanted) {
    if (names.containsKey(name)) {
      Class<?> bound = names.get(name) == null ? Context.class : names.get(name).type.raw;
      return bound.getName().equals(wanted.getName());
    }
    Class<?> model = scope.find(wanted.getName());
    if (model == null || names.size() >= MOST_NAMES || !isInTheCode(name)) {
      return false;
    }
    if (model == Context.class) {
      names.put(name, null);
    } else if (mocks.mayMock(Ty.of(model))) {
      int id = FIRST_ID + names.size();
      names.put(name, new MockValue(mocks, Ty.of(model), id, Collections.emptyList(), this));
    }
    return names.containsKey(name);
  }

  /** A name that a test made up has no place in the set-up that all tests share. */
  private boolean isInTheCode(String name) {
    return program.classes().stream()
        .map(program::facts)
        .anyMatch(it -> it != null && it.constants.strings.contains(name));
  }

  /** The same in every run of one loader. Its calls go to the run in hand. */
  Object object(MockValue mock, Run run) throws Exception {
    List<Object> key = Arrays.asList(run.realm, mock.id);
    if (!objects.containsKey(key)) {
      objects.put(
          key,
          mocks.library.mock(
              run.realm.type(mock.type.raw),
              (self, method, arguments) -> puppet(mock).invoke(self, method, arguments)));
    }
    return objects.get(key);
  }

  private Puppet puppet(MockValue mock) throws Throwable {
    List<Value> inUse = new ArrayList<>();
    for (Puppet puppet : Puppet.all(current)) {
      if (puppet.mock.id == mock.id) {
        return puppet;
      } else if (puppet.mock.isLookedUp()) {
        inUse.add(puppet.mock);
      }
    }
    MockValue bare = (MockValue) mock.with(Collections.emptyList());
    Value resources = (Value) current.notes.get(Resources.class);
    if (resources == null) {
      current.spoil();
    } else {
      inUse.add(bare);
      current.revise(resources, resources.with(inUse));
    }
    return Puppet.of(bare, current);
  }

  /** The names for the tests to bind, as JSON. */
  public List<Object> bindings() {
    List<Object> bindings = new ArrayList<>();
    names.forEach(
        (name, mock) -> {
          Object variable =
              mock == null
                  ? null
                  : Json.object("id", mock.id, "type", mock.type, "hint", hint(name, mock.type));
          bindings.add(Json.object("name", name, "mock", variable));
        });
    return bindings;
  }

  /** The last part of its name, where its type alone would not tell it from another. */
  private String hint(String name, Ty type) {
    long alike = names.values().stream().filter(it -> it != null && it.type.equals(type)).count();
    return alike > 1 ? name.replaceAll(".*[/:]", "") : null;
  }
}
