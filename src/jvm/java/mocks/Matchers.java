package burnish.mocks;

import burnish.shared.Json;
import burnish.values.Cast;
import burnish.values.NullValue;
import burnish.values.Run;
import burnish.values.Scope;
import burnish.values.Script;
import burnish.values.Signature;
import burnish.values.Ty;
import burnish.values.Value;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A method of a mock with the arguments that a stub or a check is about. */
final class Matchers {
  final Signature signature;

  /** Null stands for any. Variable arguments are spread, as Mockito sees them. */
  final List<Value> values;

  Matchers(Signature signature, List<Value> values) {
    this.signature = signature;
    this.values = values;
  }

  static Matchers any(Signature signature, int count) {
    return new Matchers(signature, Collections.nCopies(count, null));
  }

  Matchers with(int index, Value value) {
    List<Value> others = new ArrayList<>(values);
    others.set(index, value);
    return new Matchers(signature, others);
  }

  /** The values whose identity matters to the plan. */
  List<Value> objects() {
    return values.stream().filter(Matchers::isObject).collect(Collectors.toList());
  }

  Matchers withObjects(List<Value> objects) {
    Iterator<Value> next = objects.iterator();
    List<Value> others = new ArrayList<>(values);
    others.replaceAll(it -> isObject(it) ? next.next() : it);
    return new Matchers(signature, others);
  }

  private static boolean isObject(Value value) {
    return value != null && !value.isConstant();
  }

  Ty type(int index) {
    int last = signature.parameters.size() - 1;
    boolean isSpread = signature.member.isVarArgs() && index >= last;
    return isSpread ? signature.parameters.get(last).element() : signature.parameters.get(index);
  }

  String name(int index) {
    return signature.names.get(Math.min(index, signature.names.size() - 1));
  }

  boolean match(Visit visit, Run run) throws Throwable {
    if (visit.method != signature.member || visit.arguments.length != values.size()) {
      return false;
    }
    for (int i = 0; i < values.size(); i++) {
      Value wanted = values.get(i);
      if (wanted != null && !Objects.deepEquals(run.get(wanted), visit.arguments[i])) {
        return false;
      }
    }
    return true;
  }

  /** The call, where `captor` stands for the argument at `captured`, if that is one. */
  Object write(Value mock, Script script, int captured, Object captor) {
    List<Object> arguments = new ArrayList<>();
    boolean isOverloaded = isOverloaded(mock, script.scope);
    for (int i = 0; i < values.size(); i++) {
      Value value = values.get(i);
      Ty type = type(i);
      if (i == captured) {
        arguments.add(captor);
      } else if (value == null) {
        boolean needsType = isOverloaded || type.raw.isPrimitive() || signature.member.isVarArgs();
        arguments.add(Json.object("kind", "any", "type", needsType ? type : null));
      } else if (value instanceof NullValue && (isOverloaded || signature.member.isVarArgs())
          || isOverloaded && isContested(mock, script.scope, i)) {
        arguments.add(script.of(new Cast(type, value)));
      } else {
        arguments.add(script.of(value));
      }
    }
    return Json.object(
        "kind", "call",
        "target", script.named(mock),
        "method", signature.name(),
        "arguments", arguments,
        "throws", signature.throwsChecked());
  }

  private Stream<Method> rivals(Value mock, Scope scope) {
    return scope.methods(mock.type.raw).stream()
        .filter(it -> it != signature.member && it.getName().equals(signature.name()))
        .filter(it -> it.isVarArgs() || it.getParameterCount() == values.size());
  }

  private boolean isOverloaded(Value mock, Scope scope) {
    return rivals(mock, scope).findAny().isPresent();
  }

  /** Whether the argument's own type would lead javac to another method. */
  private boolean isContested(Value mock, Scope scope, int index) {
    Class<?> given = values.get(index).type.raw;
    Class<?> ours = type(index).raw;
    return given != ours
        && rivals(mock, scope)
            .filter(it -> index < it.getParameterCount())
            .map(it -> it.getParameterTypes()[index])
            .anyMatch(it -> !it.isAssignableFrom(ours) && it.isAssignableFrom(given));
  }

  @Override
  public String toString() {
    return signature.name() + values;
  }
}
