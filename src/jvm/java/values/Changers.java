package burnish.values;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The methods and fields through which a test can change an object. */
final class Changers {
  /**
   * Those that a project's class may inherit from the JDK, and that Java 8 has. Later overloads
   * came as default methods.
   */
  private static final Pattern INHERITED =
      Pattern.compile("add|put|read|write|flush|close|next|append|update|skip");

  private static final Pattern LIBRARY = Pattern.compile("(set|add|put|with)([A-Z].*)?");
  private static final Pattern QUERY =
      Pattern.compile(
          "(get|is|has|to|contains)([A-Z].*)?|equals|hashCode|compareTo|size|clone|finalize");

  final List<Signature> methods = new ArrayList<>();
  final List<Signature> setters = new ArrayList<>();
  final List<Field> fields = new ArrayList<>();

  Changers(Scope scope, Ty type) {
    if (Scope.isJdk(type.raw) || type.raw.isArray()) {
      return;
    }
    for (Method method : scope.methods(type.raw)) {
      Class<?> owner = method.getDeclaringClass();
      String name = method.getName();
      boolean mayChange =
          scope.isProject(owner)
              ? !QUERY.matcher(name).matches()
              : Scope.isJdk(owner)
                  ? INHERITED.matcher(name).matches() && !method.isDefault()
                  : LIBRARY.matcher(name).matches() || method.getReturnType() == type.raw;
      if (mayChange && !Modifier.isStatic(method.getModifiers())) {
        Signature signature = new Signature(scope, type, method);
        if (signature.isUsable && (scope.isProject(owner) || !signature.isDeprecated())) {
          methods.add(signature);
          boolean isSetter = name.startsWith("set") || signature.result.raw == type.raw;
          if (isSetter && method.getParameterCount() == 1 && !signature.isDeprecated()) {
            setters.add(signature);
          }
        }
      }
    }
    for (Field field : scope.fields(type.raw)) {
      boolean isOpen = (field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0;
      if (isOpen && scope.isProject(field.getDeclaringClass()) && scope.sees(field.getType())) {
        fields.add(field);
      }
    }
  }
}
