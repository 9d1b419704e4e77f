package burnish.compile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What other source files could notice of a change. */
final class Impact {
  /** The classes that came, went, or changed a member that others can see. */
  final Set<String> touched = new TreeSet<>();
  /** A type changed its place among types, which can matter to code that never names it. */
  boolean everything;

  Impact() {}

  Impact(Collection<String> touched) {
    this.touched.addAll(touched);
  }

  static Impact between(Map<String, ClassFile> before, Map<String, ClassFile> after) {
    Impact impact = new Impact();
    Set<String> names = new HashSet<>(before.keySet());
    names.addAll(after.keySet());
    for (String name : names) {
      ClassFile old = visible(before.get(name));
      ClassFile now = visible(after.get(name));
      if (old == now) {
        continue;
      }
      if (old == null || now == null || !old.digests().surface.equals(now.digests().surface)) {
        impact.touched.add(name);
        impact.everything |= name.equals("module-info");
        impact.everything |= old != null && now != null && !old.kind().equals(now.kind());
      }
    }
    return impact;
  }

  private static ClassFile visible(ClassFile known) {
    return known == null || known.isLocal ? null : known;
  }

  boolean isEmpty() {
    return touched.isEmpty();
  }

  void include(Impact other) {
    touched.addAll(other.touched);
  }

  /** The sources that could now compile differently. Adds the heirs of what is touched. */
  Set<File> dependents(Collection<ClassFile> classes, Map<File, SourceFile> sources) {
    Set<File> dependents = new HashSet<>();
    for (int known = 0; known < touched.size(); ) {
      known = touched.size();
      for (ClassFile heir : classes) {
        if (!heir.isLocal && !Collections.disjoint(heir.supertypes, touched)) {
          touched.add(heir.name);
        }
      }
    }
    if (isEmpty()) {
      return dependents;
    }
    Set<String> words = new HashSet<>();
    Set<String> encoded = new HashSet<>();
    for (String name : touched) {
      String simple = name.substring(name.lastIndexOf('/') + 1);
      words.add(simple);
      for (int at = simple.indexOf('$'); at >= 0; at = simple.indexOf('$', at + 1)) {
        words.add(simple.substring(at + 1));
      }
      encoded.add(new String(name.getBytes(UTF_8), ISO_8859_1));
    }
    // A constant leaves no trace in the class that uses it, nor does an import.
    sources.forEach(
        (file, source) -> {
          if (!Collections.disjoint(source.words, words)) {
            dependents.add(file);
          }
        });
    // And a type that is only inferred leaves none in the source.
    for (ClassFile user : classes) {
      if (sources.containsKey(user.source) && !dependents.contains(user.source)) {
        String content = new String(user.bytes, ISO_8859_1);
        if (encoded.stream().anyMatch(content::contains)) {
          dependents.add(user.source);
        }
      }
    }
    return dependents;
  }
}
