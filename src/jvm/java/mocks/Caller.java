package burnish.mocks;

import burnish.probe.ClassFacts;
import burnish.probe.Constants;
import burnish.probe.MethodFacts;
import burnish.probe.Program;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** The project's methods that are on the stack while a mock is called. */
final class Caller {
  /** The literals of the nearest one. */
  final Constants constants;

  /** What any of them catches. */
  final Set<String> caught = new LinkedHashSet<>();

  final Set<String> strings = new HashSet<>();

  Caller(Program program) {
    Constants nearest = null;
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      MethodFacts method = methodAt(program.facts(frame.getClassName()), frame);
      if (method != null) {
        nearest = nearest == null ? method.constants : nearest;
        caught.addAll(method.caught);
        strings.addAll(method.constants.strings);
      }
    }
    constants = nearest == null ? new Constants() : nearest;
  }

  /** A frame names no overload, but its line does. */
  private static MethodFacts methodAt(ClassFacts owner, StackTraceElement frame) {
    MethodFacts found = null;
    for (MethodFacts method :
        owner == null ? Collections.<MethodFacts>emptyList() : owner.methods) {
      if (method.name.equals(frame.getMethodName())
          && !method.isGenerated()
          && (found == null || method.firstLine() <= frame.getLineNumber())) {
        found = method;
      }
    }
    return found;
  }
}
