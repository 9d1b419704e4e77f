package burnish.values;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A static type with its type arguments. Its classes are the scope's, and are never run. */
public final class Ty {
  public static final Ty OBJECT = of(Object.class);
  public static final Ty STRING = of(String.class);
  private static final int DEEPEST = 4;

  public final Class<?> raw;

  /** Empty for a raw type. An array has those of its elements. */
  public final List<Ty> arguments;

  /** As a type argument: 1 for `? extends`, -1 for `? super`, and otherwise 0. */
  private final int variance;

  private Ty(Class<?> raw, List<Ty> arguments, int variance) {
    this.raw = raw;
    this.arguments = arguments;
    this.variance = variance;
  }

  public static Ty of(Class<?> raw, Ty... arguments) {
    return new Ty(raw, Arrays.asList(arguments), 0);
  }

  /** A variable that is not bound stands for its erasure. */
  public static Ty of(Type type, Map<Type, Ty> bound) {
    return resolve(type, bound, 0).upper();
  }

  private static Ty resolve(Type type, Map<Type, Ty> bound, int depth) {
    if (type instanceof ParameterizedType) {
      List<Ty> arguments = new ArrayList<>();
      for (Type argument : ((ParameterizedType) type).getActualTypeArguments()) {
        arguments.add(depth < DEEPEST ? resolve(argument, bound, depth + 1) : OBJECT.vary(1));
      }
      return new Ty(erase(type), arguments, 0);
    }
    if (type instanceof GenericArrayType) {
      return of(((GenericArrayType) type).getGenericComponentType(), bound).array();
    }
    if (type instanceof WildcardType) {
      Type[] lower = ((WildcardType) type).getLowerBounds();
      Type limit = lower.length > 0 ? lower[0] : ((WildcardType) type).getUpperBounds()[0];
      return resolve(limit, bound, depth + 1).vary(lower.length > 0 ? -1 : 1);
    }
    Ty known = bound.get(type);
    return known != null ? known : of(erase(type)).vary(type instanceof Class ? 0 : 1);
  }

  public static Class<?> erase(Type type) {
    if (type instanceof ParameterizedType) {
      return (Class<?>) ((ParameterizedType) type).getRawType();
    }
    if (type instanceof GenericArrayType) {
      return of(erase(((GenericArrayType) type).getGenericComponentType())).array().raw;
    }
    if (type instanceof TypeVariable) {
      return erase(((TypeVariable<?>) type).getBounds()[0]);
    }
    boolean isWildcard = type instanceof WildcardType;
    return isWildcard ? erase(((WildcardType) type).getUpperBounds()[0]) : (Class<?>) type;
  }

  public Ty vary(int how) {
    return how == variance ? this : new Ty(raw, arguments, how);
  }

  public boolean isWildcard() {
    return variance != 0;
  }

  /** What reading gives, where this is a type argument. */
  public Ty upper() {
    return variance < 0 ? OBJECT : vary(0);
  }

  /** A type argument without its wildcard, and Object for a raw type. */
  public Ty argument(int index) {
    if (index >= arguments.size()) {
      return OBJECT;
    }
    Ty given = arguments.get(index).vary(0);
    // A `?` still has the bound that the class declares.
    return given.raw == Object.class && !raw.isArray()
        ? of(erase(raw.getTypeParameters()[index]))
        : given;
  }

  public Ty array() {
    return new Ty(Array.newInstance(raw, 0).getClass(), arguments, 0);
  }

  public Ty element() {
    return new Ty(raw.getComponentType(), arguments, 0);
  }

  public Ty boxed() {
    return raw.isPrimitive() ? of(MethodType.methodType(raw).wrap().returnType()) : this;
  }

  public Ty unboxed() {
    Class<?> primitive = MethodType.methodType(raw).unwrap().returnType();
    return primitive == raw ? this : of(primitive);
  }

  public boolean isRaw() {
    return arguments.isEmpty() && raw.getTypeParameters().length > 0;
  }

  /** What the type variables of this class and of all its supertypes stand for. */
  public Map<Type, Ty> bindings() {
    Map<Type, Ty> bound = new HashMap<>();
    bind(bound);
    return bound;
  }

  private void bind(Map<Type, Ty> bound) {
    if (isRaw()) {
      return;
    }
    Type[] variables = raw.getTypeParameters();
    for (int i = 0; i < variables.length && i < arguments.size(); i++) {
      bound.put(variables[i], arguments.get(i));
    }
    if (raw.getGenericSuperclass() != null) {
      of(raw.getGenericSuperclass(), bound).bind(bound);
    }
    for (Type parent : raw.getGenericInterfaces()) {
      of(parent, bound).bind(bound);
    }
  }

  /** This type as one of its supertypes. */
  public Ty as(Class<?> parent) {
    if (parent == raw) {
      return this;
    }
    Map<Type, Ty> bound = bindings();
    List<Ty> inherited = new ArrayList<>();
    for (Type variable : parent.getTypeParameters()) {
      inherited.add(bound.get(variable));
    }
    return inherited.contains(null) ? of(parent) : new Ty(parent, inherited, 0);
  }

  /** Whether javac takes the other type for this one, with boxing but no unchecked conversion. */
  public boolean accepts(Ty other) {
    if (raw.isPrimitive() || other.raw == void.class) {
      return raw == other.raw;
    }
    if (!raw.isAssignableFrom(other.boxed().raw)) {
      return false;
    }
    if (arguments.isEmpty()) {
      return true;
    }
    if (raw.isArray()) {
      return element().accepts(other.element());
    }
    List<Ty> given = other.boxed().as(raw).arguments;
    for (int i = 0; i < arguments.size(); i++) {
      if (i >= given.size() || !arguments.get(i).contains(given.get(i))) {
        return false;
      }
    }
    return true;
  }

  private boolean contains(Ty other) {
    if (variance == 0) {
      return equals(other);
    }
    return variance > 0 ? accepts(other.upper()) : other.variance <= 0 && other.accepts(this);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Ty
        && raw == ((Ty) other).raw
        && variance == ((Ty) other).variance
        && arguments.equals(((Ty) other).arguments);
  }

  @Override
  public int hashCode() {
    return raw.getName().hashCode() * 31 + arguments.hashCode();
  }

  /** As in source, but with binary names. */
  @Override
  public String toString() {
    if (variance != 0) {
      boolean isAny = variance > 0 && raw == Object.class;
      return isAny ? "?" : (variance > 0 ? "? extends " : "? super ") + vary(0);
    }
    if (raw.isArray()) {
      return element() + "[]";
    }
    String inner = arguments.stream().map(Ty::toString).collect(Collectors.joining(","));
    return inner.isEmpty() ? raw.getName() : raw.getName() + "<" + inner + ">";
  }
}
