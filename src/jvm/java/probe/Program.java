package burnish.probe;

import java.io.File;
import java.util.ArrayList;
import java.util.List;

/** The project's compiled classes. */
public final class Program {
  public Program(List<File> production, List<File> tests, ClassLoader libraries) {}

  /** Loaders made from now on trace these top-level classes and the classes in them. */
  public Focus focus(String... topLevelClasses) {
    return new Focus();
  }

  /** Its classes are guarded, and their static state starts over. */
  public ClassLoader freshLoader() {
    return getClass().getClassLoader();
  }

  /** The binary names of all production classes, sorted. */
  public List<String> classes() {
    return new ArrayList<>();
  }

  /** Null unless it is a production class. */
  public ClassFacts facts(String name) {
    return null;
  }

  /** The production classes with a name that extend or implement it and aren't abstract. */
  public List<String> concreteSubtypes(String name) {
    return new ArrayList<>();
  }
}
