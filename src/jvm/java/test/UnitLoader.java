package burnish.test;

import burnish.boot.Probes;
import burnish.shared.Reflect;
import burnish.shared.Request;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Loads the project's classes afresh for one unit, ahead of its parent, and with probes. */
final class UnitLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  /** By binary name. */
  final Map<String, Coverage.Probed> loaded = new ConcurrentHashMap<>();
  /** The class files and the folders that were asked for as resources. */
  final Set<String> read = ConcurrentHashMap.newKeySet();

  private final List<File> projectFolders;
  private final Coverage coverage;
  private final boolean isolated;
  /** Copies of the project's resources, for libraries that only ask the system's loader. */
  private final List<String> copies = new ArrayList<>();

  UnitLoader(Request request, Coverage coverage) throws IOException {
    super(Reflect.urls(request.files("fresh_path")), parent(request.flag("isolated")));
    this.coverage = coverage;
    projectFolders = request.files("project_folders");
    isolated = request.flag("isolated");
    request.files("copies").forEach(copy -> copies.add(copy.toURI().getPath()));
  }

  private static ClassLoader parent(boolean isolated) {
    return isolated ? getSystemClassLoader().getParent() : getSystemClassLoader();
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.equals(Probes.class.getName())) {
      return Probes.class;
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> type = findLoadedClass(name);
      if (type == null) {
        type = defineProjectClass(name);
      }
      try {
        return type != null ? type : super.loadClass(name, resolve);
      } catch (ClassNotFoundException absent) {
        // An agent's classes are only on the system's class path.
        if (isolated) {
          return getSystemClassLoader().loadClass(name);
        }
        throw absent;
      }
    }
  }

  /** Null while it is still being defined. */
  Class<?> defined(String name) {
    return findLoadedClass(name);
  }

  private Class<?> defineProjectClass(String name) throws ClassNotFoundException {
    for (File folder : projectFolders) {
      File file = new File(folder, name.replace('.', '/') + ".class");
      if (!file.isFile()) {
        continue;
      }
      try {
        Coverage.Probed probed = coverage.probed(folder, name, Files.readAllBytes(file.toPath()));
        loaded.put(name, probed);
        CodeSource origin = new CodeSource(folder.toURI().toURL(), (CodeSigner[]) null);
        return defineClass(name, probed.bytes, 0, probed.bytes.length, origin);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
    return null;
  }

  @Override
  public URL getResource(String name) {
    if (name.endsWith(".class")) {
      read.add(name);
    }
    URL own = findResource(name);
    return own != null ? own : getParent().getResource(name);
  }

  /** Whoever asks for all folders of a name scans them, as Spring does. */
  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    read.add(name);
    Map<String, URL> found = new LinkedHashMap<>();
    Collections.list(findResources(name)).forEach(url -> found.put(url.toString(), url));
    for (URL url : Collections.list(getParent().getResources(name))) {
      String path = URLDecoder.decode(url.getPath().replace("+", "%2B"), "UTF-8");
      if (!url.getProtocol().equals("file") || copies.stream().noneMatch(path::startsWith)) {
        found.putIfAbsent(url.toString(), url);
      }
    }
    return Collections.enumeration(found.values());
  }
}
