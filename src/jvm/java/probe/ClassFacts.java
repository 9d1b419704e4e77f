package burnish.probe;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.Type;

/** What a class file says of its class. All names are binary names. */
public final class ClassFacts {
  public final String name;
  public final List<String> interfaces = new ArrayList<>();

  /** In the order of the source. */
  public final List<MethodFacts> methods = new ArrayList<>();

  /** Those of its methods and its constant fields. */
  public final Constants constants = new Constants();

  /** As descriptors. */
  final Set<String> annotations = new HashSet<>();

  final Map<String, MethodFacts> byKey = new HashMap<>();
  String superclass;

  /** With the modifiers that a nested class has in the source. */
  int access;

  /** The class that it is declared in, or null. */
  String outer;

  boolean local;

  ClassFacts(String name) {
    this.name = name;
  }

  /** Null if it declares none such. */
  public MethodFacts method(String key) {
    return byKey.get(key);
  }

  /** Null if it declares none such. */
  public MethodFacts method(Executable member) {
    if (member instanceof Method) {
      return method(member.getName() + Type.getMethodDescriptor((Method) member));
    }
    return method("<init>" + Type.getConstructorDescriptor((Constructor<?>) member));
  }

  /** Made by the compiler, or marked as generated. */
  public boolean isGenerated() {
    return (access & Opcodes.ACC_SYNTHETIC) != 0
        || annotations.stream().anyMatch(it -> it.matches(".*[/$L]\\w*Generated\\w*;"));
  }

  /** Whether it is anonymous or declared in a method. */
  public boolean isLocal() {
    return local;
  }
}
