package burnish.probe;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Loads the project's classes instrumented, ahead of its parent. */
final class ProgramLoader extends URLClassLoader {
  private static final Map<String, Class<?>> HOOKS = new HashMap<>();

  static {
    registerAsParallelCapable();
    Stream.of(Faults.class, Guard.class, Jumps.class, Varying.class, Witnesses.class)
        .forEach(hooks -> HOOKS.put(hooks.getName(), hooks));
  }

  private final Function<String, byte[]> classes;
  private final Set<String> packages = new HashSet<>();

  ProgramLoader(URL[] folders, ClassLoader libraries, Function<String, byte[]> classes) {
    super(folders, libraries);
    this.classes = classes;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (HOOKS.containsKey(name)) {
      return HOOKS.get(name);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      byte[] bytes = classes.apply(name);
      if (bytes == null) {
        return getParent().loadClass(name);
      }
      definePackageOf(name);
      return defineClass(name, bytes, 0, bytes.length);
    }
  }

  @Override
  public URL getResource(String name) {
    URL own = findResource(name);
    return own != null ? own : getParent().getResource(name);
  }

  /** JDK 8 leaves that to the loader. */
  private synchronized void definePackageOf(String name) {
    String owner = name.substring(0, Math.max(name.lastIndexOf('.'), 0));
    if (!owner.isEmpty() && packages.add(owner)) {
      try {
        definePackage(owner, null, null, null, null, null, null, null);
      } catch (IllegalArgumentException known) {
        // A library has a package of that name, which will do.
      }
    }
  }
}
