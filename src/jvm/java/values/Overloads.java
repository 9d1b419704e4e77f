package burnish.values;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Writes a call's arguments so that javac picks the member that ran. */
public final class Overloads {
  private static final List<Class<?>> WIDENING =
      Arrays.asList(
          byte.class, short.class, char.class, int.class, long.class, float.class, double.class);

  private Overloads() {}

  static List<Object> write(Call call, Script script) {
    Executable member = call.signature.member;
    List<Value> arguments = call.arguments();
    List<Executable> rivals = rivals(call, script.scope);
    List<Value> spread = spread(call, rivals, script);
    List<Object> written = new ArrayList<>();
    boolean isContested =
        spread == null && rivals.stream().anyMatch(it -> contests(it, member, arguments));
    List<Value> given = spread == null ? arguments : spread;
    for (int i = 0; i < given.size(); i++) {
      Value argument = given.get(i);
      boolean isSpread = spread != null && i >= arguments.size() - 1;
      Ty parameter = call.signature.parameters.get(Math.min(i, arguments.size() - 1));
      parameter = isSpread ? parameter.element() : parameter;
      boolean isNull = argument instanceof NullValue;
      boolean isLoose = isNull || argument instanceof Lambda || argument.type.raw != parameter.raw;
      boolean needsCast = isContested && isLoose && differ(rivals, member, i);
      needsCast |= isNull && member.isVarArgs() && i == arguments.size() - 1;
      boolean isInferred = argument instanceof Call && ((Call) argument).isInferred();
      boolean needsName =
          isInferred && (needsCast || !rivals.isEmpty() && argument.type.arguments.isEmpty());
      needsName |= argument instanceof Lambda && argument.type.raw != parameter.raw;
      Object json = needsName ? script.named(argument) : script.of(argument);
      written.add(needsCast ? Cast.json(parameter, json) : json);
    }
    return written;
  }

  /** The other members of its name that the test can see. */
  public static List<Executable> rivals(Call call, Scope scope) {
    Signature signature = call.signature;
    Class<?> owner = signature.hasReceiver() ? call.receiver().type.raw : signature.owner.raw;
    List<Executable> rivals =
        new ArrayList<>(
            signature.member instanceof Method ? scope.methods(owner) : scope.constructors(owner));
    Executable member = signature.member;
    rivals.removeIf(
        it ->
            !it.getName().equals(member.getName())
                || Arrays.equals(it.getParameterTypes(), member.getParameterTypes()));
    return rivals;
  }

  private static boolean differ(List<Executable> rivals, Executable member, int index) {
    return rivals.stream()
        .filter(it -> it.getParameterCount() == member.getParameterCount())
        .anyMatch(it -> it.getParameterTypes()[index] != member.getParameterTypes()[index]);
  }

  /** The arguments with the last one's elements in its place, or null if it must stay an array. */
  private static List<Value> spread(Call call, List<Executable> rivals, Script script) {
    List<Value> all = new ArrayList<>(call.arguments());
    Value last = call.signature.member.isVarArgs() ? all.remove(all.size() - 1) : null;
    if (!(last instanceof ArrayOf) || script.isShared(last)) {
      return null;
    }
    all.addAll(last.parts);
    boolean isArrayLike = last.parts.size() == 1 && last.parts.get(0).type.raw.isArray();
    boolean isTaken = rivals.stream().anyMatch(it -> applies(it, all) || appliesSpread(it, all));
    return isArrayLike || isTaken ? null : all;
  }

  private static boolean contests(Executable rival, Executable member, List<Value> arguments) {
    if (!applies(rival, arguments)) {
      return false;
    }
    for (int i = 0; i < arguments.size(); i++) {
      Class<?> ours = member.getParameterTypes()[i];
      boolean boxes = arguments.get(i).type.raw.isPrimitive() != ours.isPrimitive();
      Class<?> theirs = rival.getParameterTypes()[i];
      if (boxes ? theirs != ours : !theirs.isAssignableFrom(ours) && !ours.isPrimitive()) {
        return true;
      }
    }
    return false;
  }

  private static boolean applies(Executable rival, List<Value> arguments) {
    Class<?>[] types = rival.getParameterTypes();
    return types.length == arguments.size()
        && IntStream.range(0, types.length).allMatch(i -> takes(types[i], arguments.get(i)));
  }

  private static boolean appliesSpread(Executable rival, List<Value> arguments) {
    Class<?>[] types = rival.getParameterTypes();
    int last = types.length - 1;
    return rival.isVarArgs()
        && arguments.size() >= last
        && IntStream.range(0, arguments.size())
            .allMatch(
                i -> takes(i < last ? types[i] : types[last].getComponentType(), arguments.get(i)));
  }

  private static boolean takes(Class<?> parameter, Value argument) {
    if (argument instanceof NullValue) {
      return !parameter.isPrimitive();
    }
    if (argument instanceof Lambda) {
      return parameter.isInterface();
    }
    Class<?> given = argument.type.unboxed().raw;
    if (parameter.isPrimitive()) {
      return given == parameter
          || WIDENING.contains(given) && WIDENING.indexOf(given) < WIDENING.indexOf(parameter);
    }
    return parameter.isAssignableFrom(argument.type.boxed().raw);
  }
}
