package burnish.compile;

import burnish.shared.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jacoco.cli.internal.asm.Opcodes;

/** Tells the facts of classes, some of which depend on the classes around them. */
final class ClassReport {
  private final Javac javac;
  private final boolean isTest;
  /** What was last told of each class that its bytes alone don't decide. */
  private final Map<String, Object> told = new HashMap<>();

  private final Map<String, ClassFile> libraries = new HashMap<>();
  private Map<String, ClassFile> own;

  ClassReport(Javac javac, boolean isTest) {
    this.javac = javac;
    this.isTest = isTest;
  }

  /** By internal name, the facts of each class that changed, or null for one that is gone. */
  Map<String, Object> changes(Map<String, ClassFile> before, Map<String, ClassFile> after) {
    own = after;
    if (after.values().stream().noneMatch(it -> before.get(it.name) == it)) {
      // All was compiled again, perhaps because a type of another module changed.
      libraries.clear();
    }
    Map<String, Object> changes = new TreeMap<>();
    for (String name : before.keySet()) {
      if (!after.containsKey(name)) {
        changes.put(name, null);
        told.remove(name);
      }
    }
    Set<String> exposed = new HashSet<>();
    after.values().stream().filter(this::isPublic).forEach(it -> expose(it.name, exposed));
    for (ClassFile now : after.values()) {
      ClassFile old = before.get(now.name);
      boolean serial =
          !now.is(Opcodes.ACC_ENUM | Opcodes.ACC_INTERFACE) && inherits(now, "java/io/Serializable");
      Object standing = Arrays.asList(exposed.contains(now.name), serial, now.source);
      boolean same = Objects.equals(told.put(now.name, standing), standing);
      if (!same || !Arrays.equals(old.bytes, now.bytes)) {
        changes.put(now.name, facts(now, exposed.contains(now.name), serial));
      }
    }
    return changes;
  }

  private Object facts(ClassFile file, boolean exposed, boolean serial) {
    TestTraits traits = isTest && file.outer == null && !file.isLocal ? new TestTraits(file, this) : null;
    return Json.object(
        "source", file.source,
        "is_test", isTest,
        "shape", file.digests().shape,
        "whole", file.digests().whole,
        "methods", file.digests().methods,
        "api", exposed ? Api.of(file) : Collections.emptySet(),
        "serial_form", serial ? SerialForm.of(file) : null,
        "has_tests", traits != null && traits.hasTests,
        "spring_context", traits == null ? null : traits.springContext());
  }

  private boolean isPublic(ClassFile file) {
    return file != null
        && file.is(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)
        && !file.isLocal
        && (file.outer == null || isPublic(own.get(file.outer)));
  }

  private void expose(String name, Set<String> exposed) {
    ClassFile file = own.get(name);
    if (file != null && exposed.add(name)) {
      file.supertypes.forEach(it -> expose(it, exposed));
      for (String member : file.nested) {
        if (own.containsKey(member) && own.get(member).is(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) {
          expose(member, exposed);
        }
      }
    }
  }

  boolean inherits(ClassFile file, String ancestor) {
    return file != null
        && file.supertypes.stream().anyMatch(it -> it.equals(ancestor) || inherits(find(it), ancestor));
  }

  /** Null if the compilation can't see such a class. */
  ClassFile find(String name) {
    if (own.containsKey(name)) {
      return own.get(name);
    }
    if (!libraries.containsKey(name)) {
      libraries.put(name, read(name));
    }
    return libraries.get(name);
  }

  private ClassFile read(String name) {
    try (InputStream in = javac.libraries().getResourceAsStream(name + ".class")) {
      if (in == null) {
        return null;
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      byte[] chunk = new byte[8192];
      for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) {
        bytes.write(chunk, 0, length);
      }
      return new ClassFile(bytes.toByteArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
