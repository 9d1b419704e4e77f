package burnish.values;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** A constructor or method as a test sees it, with its type variables resolved. */
public final class Signature {
  public final Executable member;

  /** The receiver's type, or the class that is named in the call. */
  public final Ty owner;

  public final List<Ty> parameters = new ArrayList<>();

  /** Null where one is unknown. */
  public final List<String> names;

  public final Ty result;

  /** Whether a test can write a call of it. */
  public final boolean isUsable;

  private final boolean isDeprecated;
  private final boolean isRoundabout;

  public Signature(Scope scope, Ty owner, Executable member) {
    this(scope, owner, member, Collections.emptyMap());
  }

  /** `chosen` binds some of the method's own type variables. */
  public Signature(Scope scope, Ty owner, Executable member, Map<Type, Ty> chosen) {
    this.member = member;
    this.owner = owner;
    this.names = scope.parameterNames(member);
    boolean isErased = owner.isRaw() && !Modifier.isStatic(member.getModifiers());
    Type[] declared = member.getGenericParameterTypes();
    if (isErased || declared.length != member.getParameterCount()) {
      declared = member.getParameterTypes();
    }
    Map<Type, Ty> bound = owner.bindings();
    bound.putAll(chosen);
    boolean usable = scope.sees(owner);
    for (TypeVariable<?> variable : member.getTypeParameters()) {
      if (Arrays.stream(declared).anyMatch(it -> Generics.mentions(it, variable::equals))) {
        usable &= bound.computeIfAbsent(variable, it -> Generics.plainest(variable)) != null;
      }
    }
    for (Type parameter : declared) {
      Ty resolved = Ty.of(parameter, bound);
      parameters.add(resolved);
      usable &= scope.sees(resolved);
      usable &=
          !Generics.mentions(parameter, it -> !bound.containsKey(it) || bound.get(it).isWildcard());
    }
    if (member instanceof Method) {
      Method method = (Method) member;
      Type returned = isErased ? method.getReturnType() : method.getGenericReturnType();
      result = scope.nameable(Ty.of(returned, bound));
    } else {
      result = owner;
    }
    isUsable = usable;
    isDeprecated =
        member.isAnnotationPresent(Deprecated.class)
            || member.getDeclaringClass().isAnnotationPresent(Deprecated.class);
    String home = owner.raw.getName();
    String made = result.raw.getName();
    boolean isKin =
        home.startsWith(made) || made.startsWith(home) || result.raw.isAssignableFrom(owner.raw);
    isRoundabout = scope.isProject(result.raw) && !isKin;
  }

  public boolean hasReceiver() {
    return member instanceof Method && !Modifier.isStatic(member.getModifiers());
  }

  public boolean isDeprecated() {
    return isDeprecated;
  }

  /** Whether it gives an object of some other class than its own, or than the one it builds. */
  boolean isRoundabout() {
    return isRoundabout;
  }

  public boolean throwsChecked() {
    return Arrays.stream(member.getExceptionTypes())
        .anyMatch(
            it ->
                !RuntimeException.class.isAssignableFrom(it) && !Error.class.isAssignableFrom(it));
  }

  /** `new` for a constructor. */
  public String name() {
    return member instanceof Method ? member.getName() : "new";
  }

  /** The receiver, if it has one, comes first. */
  public Call call(Value... parts) {
    return new Call(this, Arrays.asList(parts));
  }
}
