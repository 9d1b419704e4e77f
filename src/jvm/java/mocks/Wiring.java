package burnish.mocks;

import burnish.holders.Bean;
import burnish.shared.Json;
import burnish.shared.Reflect;
import burnish.values.ArrayOf;
import burnish.values.Call;
import burnish.values.Chooser;
import burnish.values.NullValue;
import burnish.values.Plan;
import burnish.values.Run;
import burnish.values.Scope;
import burnish.values.Script;
import burnish.values.Signature;
import burnish.values.Ty;
import burnish.values.Value;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** How the fixture's subject gets its mocks: by its constructor, by setters, and into fields. */
final class Wiring {
  private static final int SUBJECT = 0;

  private final Mocks mocks;
  private final Scope scope;
  private final Ty type;

  /** Without stubs. The id of each is its index plus one. */
  private final List<Value> bare = new ArrayList<>();

  private final List<String> names = new ArrayList<>();
  private final List<Value> arguments = new ArrayList<>();
  private final Map<Signature, Value> setters = new LinkedHashMap<>();
  private final Map<Field, Value> fields = new LinkedHashMap<>();
  private Signature constructor;

  private Wiring(Mocks mocks, Scope scope, Ty type) {
    this.mocks = mocks;
    this.scope = scope;
    this.type = type;
  }

  /** Null if the class has no collaborators. */
  static Wiring of(Mocks mocks, Ty type, Chooser chooser) {
    Wiring wiring = new Wiring(mocks, chooser.scope(), type);
    if (!wiring.chooseConstructor()) {
      return null;
    }
    wiring.wireConstructor(chooser);
    wiring.wireSetters();
    wiring.wireFields();
    return wiring.bare.isEmpty() ? null : wiring;
  }

  /** The one that a container would take, or else the shortest with the most collaborators. */
  private boolean chooseConstructor() {
    long best = -1;
    for (Constructor<?> member : scope.constructors(type.raw)) {
      Signature signature = new Signature(scope, type, member);
      long services = signature.parameters.stream().filter(mocks::wantsMock).count();
      long score = Roles.isInjected(member) ? Long.MAX_VALUE : services;
      if (signature.isUsable && score > best) {
        best = score;
        constructor = signature;
      }
    }
    return constructor != null;
  }

  private void wireConstructor(Chooser chooser) {
    for (int i = 0; i < constructor.parameters.size(); i++) {
      Ty wanted = constructor.parameters.get(i);
      String name = constructor.names.get(i);
      Value value = mocks.wantsMock(wanted) ? null : expression(wanted, name, chooser);
      if (value == null) {
        value = mocks.mayMock(wanted) ? mock(wanted, name) : new NullValue(wanted);
      }
      arguments.add(value);
    }
  }

  /** One that needs no statement, or null. */
  private static Value expression(Ty wanted, String name, Chooser chooser) {
    for (int tries = 0; tries < 8; tries++) {
      Value value = chooser.plain(wanted, name);
      Set<Value> all = new HashSet<>();
      Plan.collect(value, all);
      if (all.stream()
          .allMatch(it -> it.isConstant() || it instanceof Call || it instanceof ArrayOf)) {
        return value instanceof NullValue ? null : value;
      }
    }
    return null;
  }

  private void wireSetters() {
    for (Method method : scope.methods(type.raw)) {
      if (method.getParameterCount() == 1 && !Modifier.isStatic(method.getModifiers())) {
        Signature setter = new Signature(scope, type, method);
        Ty wanted = setter.parameters.get(0);
        boolean isPlain =
            method.getName().matches("set[A-Z].*") && !isWired(wanted) && mocks.wantsMock(wanted);
        if (setter.isUsable && (isPlain || Roles.isInjected(method) && mocks.mayMock(wanted))) {
          setters.put(setter, mock(wanted, Bean.property(method.getName())));
        }
      }
    }
  }

  private boolean isWired(Ty wanted) {
    return bare.stream().anyMatch(it -> it.type.equals(wanted))
        || Roles.injectedFields(type.raw).stream().anyMatch(it -> it.getType() == wanted.raw);
  }

  private void wireFields() {
    for (Field field : Roles.injectedFields(type.raw)) {
      Ty wanted = Ty.of(field.getGenericType(), type.bindings());
      if (mocks.mayMock(wanted) && !names.contains(field.getName())) {
        fields.put(field, mock(wanted, field.getName()));
      }
    }
    for (Class<?> owner = type.raw;
        owner != null && !fields.isEmpty();
        owner = owner.getSuperclass()) {
      wireByType(owner);
    }
  }

  /** In each class, Mockito also fills any other field that just one of the spare mocks fits. */
  private void wireByType(Class<?> owner) {
    List<Value> spare = new ArrayList<>(bare);
    Arrays.stream(owner.getDeclaredFields()).map(fields::get).forEach(spare::remove);
    for (Field field : owner.getDeclaredFields()) {
      List<Value> fitting = new ArrayList<>(spare);
      fitting.removeIf(it -> !field.getType().isAssignableFrom(it.type.raw));
      if (fitting.size() > 1) {
        fitting.removeIf(it -> !field.getName().equals(names.get(bare.indexOf(it))));
      }
      if (Roles.isSettable(field) && !fields.containsKey(field) && fitting.size() == 1) {
        fields.put(field, fitting.get(0));
        spare.remove(fitting.get(0));
      }
    }
  }

  private Value mock(Ty wanted, String name) {
    bare.add(new MockValue(mocks, wanted, bare.size() + 1, Collections.emptyList()));
    names.add(name);
    return bare.get(bare.size() - 1);
  }

  /** Whether a receiver that is built otherwise could do something that this one can't. */
  boolean hasAlternatives() {
    boolean isFixed = bare.containsAll(arguments) && scope.constructors(type.raw).size() == 1;
    return fields.isEmpty() && !(isFixed && setters.isEmpty());
  }

  Value subject() {
    return new Subject(this, type, bare);
  }

  /** `stubbed` stands for the bare mocks, in their order. */
  Object make(List<Value> stubbed, Run run) throws Throwable {
    UnaryOperator<Value> actual = it -> bare.contains(it) ? stubbed.get(bare.indexOf(it)) : it;
    Value subject =
        new Call(constructor, arguments.stream().map(actual).collect(Collectors.toList()));
    Object object = run.get(subject);
    for (Map.Entry<Field, Value> entry : fields.entrySet()) {
      inject(object, run.realm.field(entry.getKey()), run.get(actual.apply(entry.getValue())));
    }
    for (Map.Entry<Signature, Value> entry : setters.entrySet()) {
      run.get(entry.getKey().call(subject, actual.apply(entry.getValue())));
    }
    return object;
  }

  /** Mockito prefers a public setter to the field. */
  private static void inject(Object object, Field field, Object mock) throws Exception {
    Method setter;
    try {
      setter =
          object.getClass().getMethod("set" + Bean.capitalised(field.getName()), field.getType());
    } catch (NoSuchMethodException none) {
      field.set(object, mock);
      return;
    }
    setter.setAccessible(true);
    Reflect.invoke(setter, object, mock);
  }

  static Object variable() {
    return Json.object("kind", "variable", "id", SUBJECT);
  }

  Object json() {
    Script script = new Script(scope);
    List<Object> variables = new ArrayList<>();
    for (int i = 0; i < bare.size(); i++) {
      variables.add(Json.object("id", i + 1, "type", bare.get(i).type, "hint", names.get(i)));
    }
    List<Object> then = new ArrayList<>();
    setters.forEach(
        (setter, mock) ->
            then.add(Json.object("kind", "do", "value", script.of(setter.call(subject(), mock)))));
    return Json.object(
        "mocks", variables,
        "subject", Json.object("id", SUBJECT, "type", type, "hint", null),
        "value", script.of(new Call(constructor, arguments)),
        "injects", !fields.isEmpty(),
        "then", then);
  }
}
