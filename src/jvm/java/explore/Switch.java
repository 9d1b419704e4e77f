package burnish.explore;

import burnish.probe.ClassFacts;
import burnish.probe.MethodFacts;
import burnish.probe.Program;
import burnish.shared.Json;
import burnish.values.Call;
import burnish.values.Plan;
import burnish.values.Scope;
import burnish.values.Script;
import burnish.values.Signature;
import burnish.values.Ty;
import burnish.values.Value;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Map;

/** A static field with a plain getter and setter. */
final class Switch {
  /** As in {@code a.B.name}. */
  String key;

  Field field;
  Signature getter;
  Signature setter;

  private Switch() {}

  /** Null if the field is none. */
  static Switch of(String key, Scope scope, Program program) {
    int dot = key.lastIndexOf('.');
    ClassFacts facts = program.facts(key.substring(0, dot));
    Class<?> owner = facts == null ? null : scope.find(facts.name);
    if (owner == null || !scope.sees(owner)) {
      return null;
    }
    Switch found = new Switch();
    found.key = key;
    for (Method method : scope.methods(owner)) {
      MethodFacts code = method.getDeclaringClass() == owner ? facts.method(method) : null;
      if (code != null && code.isAccessor && code.staticFields.contains(key)) {
        Signature signature = new Signature(scope, Ty.of(owner), method);
        found.getter = method.getParameterCount() == 0 ? signature : found.getter;
        found.setter = method.getParameterCount() == 1 ? signature : found.setter;
      }
    }
    if (found.getter == null || found.setter == null) {
      return null;
    }
    try {
      found.field = owner.getDeclaredField(key.substring(dot + 1));
    } catch (NoSuchFieldException | LinkageError inherited) {
      return null;
    }
    Class<?> type = found.field.getType();
    boolean isPlain = type.isPrimitive() || type.isEnum() || type == String.class;
    boolean agree = found.getter.result.raw == type && found.setter.parameters.get(0).raw == type;
    return isPlain && agree ? found : null;
  }

  boolean isSetBy(Value value) {
    return value instanceof Call && ((Call) value).signature.member.equals(setter.member);
  }

  boolean isSetIn(Plan plan) {
    return plan.values().stream().anyMatch(this::isSetBy);
  }

  /** How a test notes the value, and sets it again. */
  Object write(Script script) {
    Map<String, Object> saved = script.variable(getter.result, "original " + field.getName());
    return Json.object(
        "saved",
        saved,
        "value",
        script.of(getter.call()),
        "owner",
        setter.owner,
        "setter",
        setter.name());
  }
}
