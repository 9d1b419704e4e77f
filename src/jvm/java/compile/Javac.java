package burnish.compile;

import burnish.shared.Reflect;
import burnish.shared.Request;
import com.sun.source.util.JavacTask;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import javax.lang.model.SourceVersion;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** The compiler as one compilation sets it up, with its jars and processors kept warm. */
final class Javac {
  private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
  private static final String SERVICE = "META-INF/services/javax.annotation.processing.Processor";

  final File output;
  final File generated;
  private final List<File> classPath;
  private final List<File> modulePath;
  private final List<File> processorPath;
  private final List<String> options;
  private final boolean modular;

  private StandardJavaFileManager files;
  /** The file manager remembers --patch-module, and refuses to hear it twice. */
  private boolean patched;

  private URLClassLoader processors;
  private URLClassLoader libraries;
  /** The processors that ran in the last whole compilation. */
  private List<String> active = Collections.emptyList();
  /** Of the current run. The file manager reports here too, such as on a bad encoding. */
  private DiagnosticCollector<JavaFileObject> diagnostics;

  Javac(Request request) {
    output = new File(request.text("output"));
    generated = new File(request.text("generated"));
    classPath = request.files("class_path");
    classPath.remove(output);
    classPath.add(0, output);
    modulePath = request.files("module_path");
    processorPath = request.files("processor_path");
    options = request.texts("options");
    modular =
        !modulePath.isEmpty()
            || request.texts("sources").stream().anyMatch(it -> it.endsWith("/module-info.java"));
  }

  /** Lombok changes only the file at hand. Any other processor may need to see them all. */
  boolean hasGenerators() {
    return active.stream().anyMatch(name -> !name.startsWith("lombok."));
  }

  /** With all processors if {@code whole}, and with the build's own debug level if {@code asBuilt}. */
  Pass compile(Collection<File> sources, boolean whole, boolean asBuilt) throws IOException {
    Pass pass = new Pass(output);
    if (sources.isEmpty()) {
      return pass;
    }
    warm();
    diagnostics = new DiagnosticCollector<>();
    StringWriter said = new StringWriter();
    try {
      JavacTask task = task(sources, options(whole, asBuilt), said, pass);
      pass.listenTo(task);
      if (!task.call()) {
        pass.fail(diagnostics.getDiagnostics(), said.toString());
      }
    } catch (RuntimeException crash) {
      pass.fail(diagnostics.getDiagnostics(), crash.toString());
    }
    files.flush();
    if (whole && pass.error == null) {
      active = pass.processed ? processorNames() : Collections.<String>emptyList();
    }
    return pass;
  }

  /** A run that writes no class, and has {@code checks} in place of the build's own. */
  JavacTask dryRun(List<File> sources, List<String> checks, DiagnosticCollector<JavaFileObject> heard)
      throws IOException {
    warm();
    diagnostics = heard;
    List<String> chosen = options(false, false);
    chosen.removeIf(it -> it.matches("(?s)-(Werror|nowarn|Xlint|Xdoclint|Xplugin).*"));
    chosen.addAll(checks);
    return task(sources, chosen, new StringWriter(), null);
  }

  private JavacTask task(Collection<File> sources, List<String> chosen, StringWriter said, Pass pass) {
    Iterable<? extends JavaFileObject> units = files.getJavaFileObjectsFromFiles(sources);
    JavacTask task = (JavacTask) COMPILER.getTask(said, watched(pass), diagnostics, chosen, null, units);
    patched = true;
    task.setLocale(Locale.ROOT);
    return task;
  }

  private void warm() throws IOException {
    if (files != null) {
      return;
    }
    files = COMPILER.getStandardFileManager(it -> diagnostics.report(it), Locale.ROOT, null);
    files.setLocation(StandardLocation.CLASS_OUTPUT, Collections.singleton(output));
    files.setLocation(StandardLocation.SOURCE_OUTPUT, Collections.singleton(generated));
    files.setLocation(StandardLocation.CLASS_PATH, classPath);
    if (!modular) {
      files.setLocation(StandardLocation.SOURCE_PATH, Collections.<File>emptyList());
    }
    if (!modulePath.isEmpty()) {
      files.setLocation(StandardLocation.locationFor("MODULE_PATH"), modulePath);
    }
    if (!processorPath.isEmpty()) {
      files.setLocation(StandardLocation.ANNOTATION_PROCESSOR_PATH, processorPath);
    }
    URL[] path = Reflect.urls(processorPath.isEmpty() ? classPath : processorPath);
    processors = new URLClassLoader(path, ClassLoader.getSystemClassLoader());
  }

  /** Lets go of all jars and processors until the next use. */
  void cool() throws IOException {
    if (files != null) {
      files.close();
      processors.close();
      files = null;
      patched = false;
    }
    if (libraries != null) {
      libraries.close();
      libraries = null;
    }
  }

  /** For reading the class files that this compilation can see. */
  ClassLoader libraries() throws IOException {
    if (libraries == null) {
      List<File> path = new ArrayList<>(classPath);
      path.addAll(modulePath);
      libraries = new URLClassLoader(Reflect.urls(path), ClassLoader.getSystemClassLoader());
    }
    return libraries;
  }

  /** A proxy, since each JDK adds methods that must reach the real file manager. A dry run has no pass. */
  private StandardJavaFileManager watched(Pass pass) {
    Reflect.Answer answer =
        (method, arguments) -> {
          if (method.getName().equals("getClassLoader")) {
            // The compiler closes what it is given, if it can.
            return new ClassLoader(processors) {};
          }
          boolean isOutput = method.getName().contains("FileForOutput");
          if (isOutput && pass == null && arguments[2] == JavaFileObject.Kind.CLASS) {
            return new Unwritten();
          }
          Object result = Reflect.invoke(method, files, arguments);
          if (isOutput && pass != null) {
            pass.sawOutput(arguments, result);
          }
          return result;
        };
    return (StandardJavaFileManager) Reflect.implement(answer, StandardJavaFileManager.class);
  }

  private List<String> options(boolean whole, boolean asBuilt) {
    List<String> chosen = new ArrayList<>(options);
    if (!asBuilt) {
      chosen.removeIf(it -> it.equals("-g") || it.startsWith("-g:"));
      chosen.add("-g");
    }
    // A hundred new test classes may each have an error.
    chosen.addAll(Arrays.asList("-Xmaxerrs", "10000", "-Xmaxwarns", "10000"));
    // For the JDK's own level this means the same, and saves opening ct.sym each time.
    String own = SourceVersion.latest().name().substring("RELEASE_".length());
    int release = Collections.indexOfSubList(chosen, Arrays.asList("--release", own));
    if (release >= 0 && !modular) {
      chosen.subList(release, release + 2).clear();
      chosen.addAll(Arrays.asList("-source", own, "-target", own));
    }
    while (patched && chosen.contains("--patch-module")) {
      remove(chosen, "--patch-module");
    }
    if (!whole) {
      chosen.add("-implicit:none");
    }
    if (!whole && hasGenerators()) {
      remove(chosen, "-processor");
      chosen.removeIf(it -> it.startsWith("-A") || it.startsWith("-proc:"));
      List<String> lombok = new ArrayList<>(active);
      lombok.removeIf(name -> !name.startsWith("lombok."));
      chosen.addAll(
          lombok.isEmpty()
              ? Arrays.asList("-proc:none")
              : Arrays.asList("-processor", String.join(",", lombok), "-Xlint:-processing"));
    }
    return chosen;
  }

  /** With its value. */
  private static void remove(List<String> options, String option) {
    int at = options.indexOf(option);
    if (at >= 0) {
      options.subList(at, at + 2).clear();
    }
  }

  private List<String> processorNames() throws IOException {
    int named = options.indexOf("-processor");
    if (named >= 0) {
      return Arrays.asList(options.get(named + 1).split(","));
    }
    List<String> names = new ArrayList<>();
    for (URL list : Collections.list(processors.getResources(SERVICE))) {
      try (BufferedReader lines =
          new BufferedReader(new InputStreamReader(list.openStream(), StandardCharsets.UTF_8))) {
        lines.lines().forEach(line -> names.add(line.replaceAll("#.*", "").trim()));
      }
    }
    names.removeIf(String::isEmpty);
    // Those on a processor module path have no name here, but count all the same.
    return names.isEmpty() ? Arrays.asList("unnamed") : names;
  }
}
