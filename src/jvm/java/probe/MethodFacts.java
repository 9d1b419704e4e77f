package burnish.probe;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a class file says of a method, a constructor or the static initialiser. */
public final class MethodFacts {
  public final ClassFacts owner;
  public final String name;
  public final String descriptor;

  /** As {@link java.lang.reflect.Modifier} reads them. */
  public final int access;

  /** One for each parameter in the descriptor, null where the class file has none. */
  public final List<String> parameterNames = new ArrayList<>();

  public final Constants constants = new Constants();

  /** The binary names of the exceptions that it catches. */
  public final Set<String> caught = new LinkedHashSet<>();

  /** What it calls or refers to, each as {@code a.B.name(I)V}. */
  public final Set<String> calls = new LinkedHashSet<>();

  /** The classes whose static fields or methods it uses. */
  public final Set<String> staticOwners = new LinkedHashSet<>();

  /** The static fields that it reads or sets, each as {@code a.B.name}. */
  public final Set<String> staticFields = new LinkedHashSet<>();

  /** Whether it is static, and only gives a static field or only sets one to its argument. */
  public boolean isAccessor;

  int firstLine;
  boolean generated;

  MethodFacts(ClassFacts owner, String name, String descriptor, int access) {
    this.owner = owner;
    this.name = name;
    this.descriptor = descriptor;
    this.access = access;
  }

  /** As in {@code total(Ljava/util/List;)I}. */
  public String key() {
    return name + descriptor;
  }

  /** 0 if it has no code. */
  public int firstLine() {
    return firstLine;
  }

  /** Made by the compiler or marked as generated, so it has no goals. A lambda's body is not. */
  public boolean isGenerated() {
    return generated;
  }

  public boolean isLambda() {
    return name.startsWith("lambda$");
  }

  @Override
  public String toString() {
    return owner.name + "." + key();
  }
}
