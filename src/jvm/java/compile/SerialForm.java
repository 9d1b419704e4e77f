package burnish.compile;

import burnish.compile.ClassFile.Member;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jacoco.cli.internal.asm.Type;

/** What decides whether a class can read the objects that an earlier version of it wrote. */
final class SerialForm {
  private static final List<String> HOOKS =
      Arrays.asList("writeObject", "readObject", "readObjectNoData", "writeReplace", "readResolve");
  private static final int CLASS_FLAGS = Modifier.PUBLIC | Modifier.FINAL | Modifier.ABSTRACT;

  private SerialForm() {}

  static String of(ClassFile file) {
    Object version = null;
    List<String> parts = new ArrayList<>();
    Object initialiser = file.digests().methods.get("<clinit>()V");
    for (Member field : sorted(file.fields)) {
      boolean fixed = field.is(Modifier.STATIC) && field.is(Modifier.FINAL);
      if (fixed && field.name.equals("serialVersionUID")) {
        version = field.constant != null ? field.constant : setBy(initialiser);
      } else if (fixed && field.name.equals(PersistentFields.NAME)) {
        String list = file.digests().persistentFields;
        parts.add(field.name + " " + (list != null ? list : setBy(initialiser)));
      } else if (!field.is(Modifier.STATIC | Modifier.TRANSIENT)) {
        parts.add(Type.getType(field.descriptor).getClassName() + " " + field.name);
      }
    }
    for (Member method : sorted(file.methods)) {
      if (HOOKS.contains(method.name)) {
        parts.add(method.name + "()");
      }
    }
    if (version == null) {
      version = file.supertypes.contains("java/lang/Record") ? 0 : computedVersion(file);
    }
    parts.add(0, "serialVersionUID " + version);
    return String.join(", ", parts);
  }

  private static String setBy(Object initialiser) {
    Object digest = initialiser == null ? "" : ((Map<?, ?>) initialiser).get("digest");
    return "as set by initialiser " + digest;
  }

  private static List<Member> sorted(List<Member> members) {
    List<Member> sorted = new ArrayList<>(members);
    sorted.sort(Comparator.<Member, String>comparing(it -> it.name).thenComparing(it -> it.descriptor));
    return sorted;
  }

  /** Section 4.6 of the Java Object Serialization Specification. */
  private static long computedVersion(ClassFile file) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeUTF(file.name.replace('/', '.'));
      out.writeInt(file.access & CLASS_FLAGS);
      for (String name : new TreeSet<>(file.supertypes.subList(1, file.supertypes.size()))) {
        out.writeUTF(name.replace('/', '.'));
      }
      for (Member field : sorted(file.fields)) {
        if (!field.is(Modifier.PRIVATE) || !field.is(Modifier.STATIC | Modifier.TRANSIENT)) {
          out.writeUTF(field.name);
          out.writeInt(field.access & Modifier.fieldModifiers());
          out.writeUTF(field.descriptor);
        }
      }
      List<Member> methods = sorted(file.methods);
      methods.sort(Comparator.comparing(it -> !it.name.startsWith("<")));
      for (Member method : methods) {
        if (!method.is(Modifier.PRIVATE)) {
          out.writeUTF(method.name);
          out.writeInt(method.access & Modifier.methodModifiers());
          out.writeUTF(method.descriptor.replace('/', '.'));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    byte[] hash = Digests.hash("SHA-1", bytes.toByteArray());
    return ByteBuffer.wrap(hash).order(ByteOrder.LITTLE_ENDIAN).getLong();
  }
}
