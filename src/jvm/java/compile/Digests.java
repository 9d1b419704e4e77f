package burnish.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import burnish.shared.Json;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jacoco.cli.internal.asm.Attribute;
import org.jacoco.cli.internal.asm.ClassReader;
import org.jacoco.cli.internal.asm.ClassVisitor;
import org.jacoco.cli.internal.asm.ClassWriter;
import org.jacoco.cli.internal.asm.MethodVisitor;
import org.jacoco.cli.internal.asm.ModuleVisitor;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.tree.MethodNode;

/**
 * Digests of a class. Each part is written afresh without debug information, which also puts the
 * constant pool in order, so whatever isn't left out on purpose counts.
 */
final class Digests {
  /** Of all that doesn't depend on the level of debug information. */
  final String code;

  final String whole;
  final String shape;
  /** Of what the compiler reads when another file uses the class. */
  final String surface;

  final Map<String, Object> methods = new TreeMap<>();

  /** See {@link PersistentFields#in}. */
  String persistentFields;

  Digests(ClassFile file) {
    Splitter parts = new Splitter(file.name);
    new ClassReader(file.bytes).accept(parts, ClassReader.SKIP_FRAMES);
    String head = of(parts.head.toByteArray());
    StringBuilder bodies = new StringBuilder(head + parts.nest);
    StringBuilder names = new StringBuilder();
    Set<String> headers = new TreeSet<>();
    Set<String> visible = new TreeSet<>(file.nested);
    for (MethodNode node : parts.methods) {
      if (node.name.equals("<clinit>")) {
        persistentFields = PersistentFields.in(node);
      }
      MethodParts method = new MethodParts(node, parts.isAnonymous);
      bodies.append(method.code);
      names.append(method.parameterNames);
      boolean isPrivate = (node.access & Opcodes.ACC_PRIVATE) != 0;
      if (!isPrivate || method.isAnnotated) {
        headers.add(method.header + method.parameterNames);
      }
      if (!isPrivate && (node.access & Opcodes.ACC_SYNTHETIC) == 0 && !node.name.equals("<clinit>")) {
        visible.add(method.header);
      }
      String digest = of(method.code + method.parameterNames);
      methods.put(node.name + node.desc, Json.object("digest", digest, "lines", method.lines));
    }
    code = of(bodies.toString());
    whole = of(code + names);
    shape = of(head + headers);
    surface = of(head + visible);
  }

  static String of(String text) {
    return of(text.getBytes(UTF_8));
  }

  static String of(byte[] bytes) {
    return new BigInteger(1, hash("SHA-256", bytes)).toString(16);
  }

  static byte[] hash(String algorithm, byte[] bytes) {
    try {
      return MessageDigest.getInstance(algorithm).digest(bytes);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Parts a class into its methods, the list of its nested classes, and the rest. */
  private static final class Splitter extends ClassVisitor {
    final ClassWriter head = new ClassWriter(0);
    final List<MethodNode> methods = new ArrayList<>();
    final Set<String> nest = new TreeSet<>();
    boolean isAnonymous;
    private final String self;

    Splitter(String self) {
      super(Opcodes.ASM9);
      this.cv = head;
      this.self = self;
    }

    @Override
    public void visitSource(String source, String debug) {}

    /** One that ASM doesn't know points into the old constant pool. javac writes none. */
    @Override
    public void visitAttribute(Attribute attribute) {}

    @Override
    public void visitNestMember(String member) {
      nest.add(member);
    }

    /** Other classes' entries come and go with the types of local variables. */
    @Override
    public void visitInnerClass(String inner, String outer, String simple, int access) {
      if (inner.equals(self)) {
        isAnonymous = simple == null;
        super.visitInnerClass(inner, outer, simple, access);
      } else if (self.equals(outer)) {
        nest.add(inner + " " + access);
      }
    }

    /** Without what build tools stamp on a module afterwards. */
    @Override
    public ModuleVisitor visitModule(String name, int access, String version) {
      return new ModuleVisitor(api, super.visitModule(name, access, null)) {
        @Override
        public void visitRequire(String module, int flags, String compiledAgainst) {
          super.visitRequire(module, flags, null);
        }

        @Override
        public void visitMainClass(String main) {}

        @Override
        public void visitPackage(String contained) {}
      };
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
      MethodNode method = new MethodNode(api, access, name, type, generic, thrown);
      methods.add(method);
      return method;
    }
  }
}
