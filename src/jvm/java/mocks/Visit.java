package burnish.mocks;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.regex.Pattern;

/** One call that a mock got. */
final class Visit {
  private static final Pattern COMMAND =
      Pattern.compile(
          "(save|store|persist|merge|insert|update|delete|remove|add|put|send|publish|post|submit"
              + "|executeUpdate|commit|rollback|cancel|notify|register)([A-Z].*)?");

  /** As the scope has it. */
  final Method method;

  /** Variable arguments are spread. */
  final Object[] arguments;

  final boolean isInAct;

  Visit(Method method, Object[] given, boolean isInAct) {
    this.method = method;
    this.arguments = method.isVarArgs() ? spread(given) : given == null ? new Object[0] : given;
    this.isInAct = isInAct;
  }

  private static Object[] spread(Object[] given) {
    int last = given.length - 1;
    if (given[last] == null) {
      return given;
    }
    Object[] all = Arrays.copyOf(given, last + Array.getLength(given[last]));
    for (int i = last; i < all.length; i++) {
      all[i] = Array.get(given[last], i - last);
    }
    return all;
  }

  /** Whether it is made for its effect, rather than for its result. */
  boolean isCommand() {
    return method.getReturnType() == void.class || changesTheWorld();
  }

  boolean changesTheWorld() {
    return COMMAND.matcher(method.getName()).matches();
  }
}
