package burnish.probe;

import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.List;

/** What a class file says of its class. All names are binary names. */
public final class ClassFacts {
  public final String name;
  public final List<String> interfaces = new ArrayList<>();
  /** In the order of the source. */
  public final List<MethodFacts> methods = new ArrayList<>();
  /** Those of its methods and its constant fields. */
  public final Constants constants = new Constants();

  public ClassFacts(String name) {
    this.name = name;
  }

  /** Null if it declares none such. */
  public MethodFacts method(String key) {
    return null;
  }

  /** Null if it declares none such. */
  public MethodFacts method(Executable member) {
    return null;
  }

  /** Made by the compiler, or marked as generated. */
  public boolean isGenerated() {
    return false;
  }

  /** Whether it is anonymous or declared in a method. */
  public boolean isLocal() {
    return false;
  }
}
