package burnish.explore;

import burnish.mocks.Mocks;
import burnish.probe.Abort;
import burnish.values.Call;
import burnish.values.FieldRead;
import burnish.values.Literal;
import burnish.values.Plan;
import burnish.values.Realm;
import burnish.values.Run;
import burnish.values.Scope;
import burnish.values.Signature;
import burnish.values.Value;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Notices when a run changes the static fields of the classes that plans name, in one loader. */
final class StaticState {
  enum Change {
    NONE,
    /** A later test would notice, but it has been undone. */
    UNDONE,
    /** Only a fresh loader is clean again. */
    LASTING
  }

  private static final Pattern REGISTERS =
      Pattern.compile("(add|put|set|register|unregister|remove|clear|reset|install).*");

  private final Setting setting;
  private final Scope scope;
  private final Realm realm;
  private final Set<Class<?>> watched = new HashSet<>();
  private final List<Slot> slots = new ArrayList<>();
  private final Contents contents;

  /** What the last run has kept of its collaborators. */
  private final List<Slot> kept = new ArrayList<>();

  /** Why the first class that failed to initialise did so, which later runs are no longer told. */
  String failure;

  private static final class Slot {
    Field field;
    Object value;
    int content;
    boolean wasEmpty;
  }

  StaticState(Setting setting, Realm realm) {
    this.setting = setting;
    this.scope = setting.scope;
    this.realm = realm;
    contents = new Contents(realm.loader);
  }

  /** Initialises the classes that are new to it. Tells whether there were any. */
  boolean watch(Plan plan) {
    int before = watched.size();
    watch(scope.target);
    if (before == 0 && setting.directory != null) {
      // Its helpers may cache what the mocks told them.
      setting.program.facts(scope.target.getName()).methods.stream()
          .flatMap(method -> method.staticOwners.stream())
          .map(scope::find)
          .filter(it -> it != null && scope.isProject(it))
          .forEach(this::watch);
    }
    for (Value value : plan.values()) {
      if (value instanceof Call) {
        watch(((Call) value).signature.member.getDeclaringClass());
      } else if (value instanceof FieldRead) {
        watch(((FieldRead) value).field.getDeclaringClass());
      }
    }
    return watched.size() > before;
  }

  private void watch(Class<?> model) {
    if (model.getClassLoader() != scope.target.getClassLoader() || !watched.add(model)) {
      return;
    }
    try {
      Class.forName(model.getName(), true, realm.loader);
      for (Field field : realm.type(model).getDeclaredFields()) {
        boolean isFixed =
            Modifier.isFinal(field.getModifiers())
                && (field.getType().isPrimitive() || field.getType() == String.class);
        if (Modifier.isStatic(field.getModifiers())
            && !field.isSynthetic()
            && !isFixed
            && !setting.switches.owns(field)) {
          field.setAccessible(true);
          Slot slot = new Slot();
          slot.field = field;
          slot.value = field.get(null);
          slot.content = contents.of(slot.value);
          slot.wasEmpty =
              slot.value instanceof Map && Scope.isJdk(slot.value.getClass()) && slot.content == 0;
          slots.add(slot);
        }
      }
    } catch (ReflectiveOperationException | RuntimeException | Error failsToInitialise) {
      Throwable cause =
          failsToInitialise.getCause() == null ? failsToInitialise : failsToInitialise.getCause();
      String why = cause instanceof Abort ? cause.getMessage() : cause.toString();
      failure = failure != null ? failure : model.getSimpleName() + " can't be initialised: " + why;
    }
  }

  /** Caches, counters and objects made on first use may change: replays show if a test minds. */
  Change check(Run run) {
    Plan plan = run.plan;
    Change change = Change.NONE;
    try {
      for (Slot slot : slots) {
        Object value = slot.field.get(null);
        boolean isPlain = Literal.fits(value);
        if (isPlain ? !value.equals(slot.value) : value != slot.value) {
          boolean isLazy =
              slot.value == null && !isPlain && !(value instanceof Enum) && !registers(plan);
          if (isWiring(slot, value, run)) {
            kept.add(slot);
          } else if (isLazy || value instanceof Number && !callsStatic(plan, slot.field)) {
            slot.value = value;
            slot.content = contents.of(value);
          } else {
            slot.field.set(null, slot.value);
            change = Change.UNDONE;
          }
        } else if (!isPlain && contents.of(value) != slot.content) {
          if (slot.wasEmpty && !registers(plan) && Mocks.calls(run) > 0) {
            // Which test's mocks fill such a cache would depend on the order of the tests.
            ((Map<?, ?>) value).clear();
            change = Change.UNDONE;
            continue;
          }
          if (value == null
              || !Scope.isJdk(value.getClass())
              || value.getClass().isArray()
              || registers(plan)) {
            return Change.LASTING;
          }
          slot.content = contents.of(value);
        }
      }
    } catch (IllegalAccessException unexpected) {
      return Change.LASTING;
    }
    return change;
  }

  /** Whether the class under test has noted a collaborator there, or that it has found them. */
  private boolean isWiring(Slot slot, Object value, Run run) {
    boolean wasUnset = slot.value == null || slot.value.equals(false);
    return slot.field.getDeclaringClass().getName().equals(scope.target.getName())
        && (run.isWiredUp && wasUnset || Mocks.isMock(value, run));
  }

  /** Lets the next run start as a test does that runs alone. Replays abroad show the other case. */
  void forget() {
    for (Slot slot : kept) {
      try {
        if (slot.field.get(null) != slot.value) {
          slot.field.set(null, slot.value);
        }
      } catch (IllegalAccessException unexpected) {
        throw new IllegalStateException(unexpected);
      }
    }
    kept.clear();
  }

  private Stream<Signature> staticCalls(Plan plan) {
    return plan.values().stream()
        .filter(it -> it instanceof Call && !setting.switches.isSetter(it))
        .map(it -> ((Call) it).signature)
        .filter(it -> Modifier.isStatic(it.member.getModifiers()) && !Scope.isJdk(it.owner.raw));
  }

  private boolean registers(Plan plan) {
    return staticCalls(plan)
        .anyMatch(it -> it.result.raw == void.class || REGISTERS.matcher(it.name()).matches());
  }

  private boolean callsStatic(Plan plan, Field field) {
    return staticCalls(plan)
        .anyMatch(it -> it.owner.raw.getName().equals(field.getDeclaringClass().getName()));
  }
}
