package burnish.compile;

import burnish.shared.Json;
import burnish.shared.Request;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps one folder of classes equal to what a full compilation of its sources would give. */
final class Compilation {
  private final Javac javac;
  private final ClassReport report;
  private final Set<File> sources;

  // As of the last success.
  private Map<String, ClassFile> classes = new TreeMap<>();
  private final Map<File, SourceFile> parsed = new HashMap<>();
  private Map<File, String> resources = new HashMap<>();

  // What is still to compile. It outlasts an error, whose classes are gone from the folder.
  private final Set<File> dirty = new HashSet<>();
  private boolean whole;

  Compilation(Request request) {
    javac = new Javac(request);
    report = new ClassReport(javac, request.flag("is_test"));
    sources = new LinkedHashSet<>(request.files("sources"));
  }

  void cool() throws IOException {
    javac.cool();
  }

  /** Compiles everything, and compares it with the classes in {@code built} unless that is null. */
  Object open(String built) throws IOException, Refusal {
    whole = true;
    Pass pass = compile(false);
    // A processor may have merged its output with the build's, which later runs won't see.
    boolean again = pass.metResource;
    List<String> foreign = Collections.emptyList();
    if (built != null && pass.error == null) {
      try {
        foreign = BuiltClasses.compare(new File(built), read(pass));
      } catch (Refusal differs) {
        // Debug information changes a little of the code, so the build's own level gets a try.
        pass.undo();
        pass = compile(true);
        foreign = BuiltClasses.compare(new File(built), read(pass));
        again = true;
      }
    }
    if (again) {
      pass.undo();
      pass = compile(false);
    }
    Map<String, Object> delta = commit(pass, read(pass), new Impact());
    delta.put("foreign", foreign);
    return delta;
  }

  Object update(Request request) throws IOException, Refusal {
    for (File file : request.files("changed")) {
      dirty.add(file);
      if (file.isFile()) {
        sources.add(file);
      } else {
        sources.remove(file);
      }
      whole |= file.getName().equals("module-info.java");
    }
    if (request.flag("new_processors")) {
      javac.cool();
    }
    Impact upstream = new Impact(request.texts("touched"));
    whole |= request.flag("everything") || javac.hasGenerators() && !upstream.isEmpty();
    dirty.addAll(upstream.dependents(classes.values(), parsed));

    while (true) {
      Pass pass = compile(false);
      if (!whole && javac.hasGenerators() && changesOutline(pass)) {
        whole = true;
        pass.undo();
        continue;
      }
      Map<String, ClassFile> next = read(pass);
      Impact impact = Impact.between(classes, next);
      if (request.flag("patched_only")) {
        return commit(pass, next, new Impact());
      }
      Set<File> dependents = impact.dependents(next.values(), parsed);
      if (!whole && (impact.everything || javac.hasGenerators() && !impact.isEmpty())) {
        whole = true;
      } else if (whole || !dirty.addAll(dependents)) {
        impact.include(upstream);
        return commit(pass, next, impact);
      }
      pass.undo();
    }
  }

  Object doclint(Request request) throws IOException, Refusal {
    return Doclint.check(javac, request.files("sources"));
  }

  /** Whether a processor could tell the dirty files from what they were. */
  private boolean changesOutline(Pass pass) {
    for (File file : dirty) {
      SourceFile before = parsed.get(file);
      SourceFile after = pass.sources.get(file);
      if (before == null || after == null || !before.outline.equals(after.outline)) {
        return true;
      }
    }
    return false;
  }

  private boolean isStale(ClassFile known) {
    return whole || dirty.contains(known.source);
  }

  private Pass compile(boolean asBuilt) throws IOException {
    for (ClassFile known : classes.values()) {
      if (isStale(known)) {
        Files.deleteIfExists(new File(javac.output, known.name + ".class").toPath());
      }
    }
    if (whole) {
      resources.keySet().forEach(File::delete);
      try (Stream<Path> generated = Files.walk(javac.generated.toPath())) {
        generated.filter(Files::isRegularFile).forEach(path -> path.toFile().delete());
      }
    }
    List<File> given =
        sources.stream().filter(it -> whole || dirty.contains(it)).collect(Collectors.toList());
    Pass pass = javac.compile(given, whole, asBuilt);
    pass.finish();
    return pass;
  }

  /** All classes, as they are after {@code pass}. */
  private Map<String, ClassFile> read(Pass pass) throws IOException, Refusal {
    Map<String, ClassFile> next = new TreeMap<>(classes);
    next.values().removeIf(this::isStale);
    for (Map.Entry<File, File> written : pass.classes.entrySet()) {
      if (pass.error != null) {
        break;
      }
      ClassFile made = new ClassFile(Files.readAllBytes(written.getKey().toPath()));
      made.source = written.getValue();
      if (next.put(made.name, made) != null) {
        // The compiler didn't see the other source, whose class it has now overwritten.
        pass.error = made.source + ":1: duplicate class: " + made.name.replace('/', '.');
        whole = true;
      }
    }
    if (pass.error != null) {
      pass.undo();
      throw pass.refusal();
    }
    return next;
  }

  /** Takes the pass as the new state, and tells what differs from the old one. */
  private Map<String, Object> commit(Pass pass, Map<String, ClassFile> next, Impact impact)
      throws IOException {
    Map<String, Object> sourceFacts = new TreeMap<>();
    for (File file : new ArrayList<>(whole ? parsed.keySet() : dirty)) {
      parsed.remove(file);
      sourceFacts.put(file.getPath(), null);
    }
    for (File file : sources) {
      SourceFile source = pass.sources.get(file);
      if (source != null && (whole || dirty.contains(file))) {
        parsed.put(file, source);
        sourceFacts.put(file.getPath(), source.facts());
      }
    }
    Map<String, Object> written = new TreeMap<>();
    if (whole) {
      resources.keySet().forEach(file -> written.put(file.getPath(), null));
      resources = new HashMap<>();
      for (File file : pass.resources()) {
        resources.put(file, Digests.of(Files.readAllBytes(file.toPath())));
        written.put(file.getPath(), resources.get(file));
      }
    }
    Object classFacts = report.changes(classes, next);
    classes = next;
    dirty.clear();
    whole = false;
    return Json.object(
        "classes", classFacts,
        "sources", sourceFacts,
        "resources", written,
        "touched", impact.touched,
        "everything", impact.everything);
  }
}
