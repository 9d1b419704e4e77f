package burnish.probe;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Enumeration;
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
    Stream.of(Faults.class, Guard.class, Jumps.class, Lookups.class, Varying.class, Witnesses.class)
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
    URL found = own != null ? own : getParent().getResource(name);
    refuseFolder(found);
    return found;
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    refuseFolder(findResource(name));
    return super.getResources(name);
  }

  /**
   * Reading a folder lists it, and what it holds differs from build to build. An initialiser may
   * look, since a class that fails to initialise is lost.
   */
  private static void refuseFolder(URL resource) {
    if (resource != null && Guard.isRunner() && Guard.initialisers == 0 && isFolder(resource)) {
      Guard.forbid("a folder of the class path");
    }
  }

  private static boolean isFolder(URL resource) {
    try {
      return resource.getPath().endsWith("/")
          || resource.getProtocol().equals("file") && new File(resource.toURI()).isDirectory();
    } catch (URISyntaxException | IllegalArgumentException noPlainFile) {
      return false;
    }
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
