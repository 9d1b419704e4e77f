package burnish.compile;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jacoco.cli.internal.asm.AnnotationVisitor;
import org.jacoco.cli.internal.asm.ClassReader;
import org.jacoco.cli.internal.asm.ClassVisitor;
import org.jacoco.cli.internal.asm.FieldVisitor;
import org.jacoco.cli.internal.asm.MethodVisitor;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.tree.AnnotationNode;

/** The declarations in a class file. Names are internal ones, with slashes. */
final class ClassFile {
  final byte[] bytes;
  final List<String> supertypes = new ArrayList<>();
  final List<Member> fields = new ArrayList<>();
  final List<Member> methods = new ArrayList<>();
  final List<AnnotationNode> annotations = new ArrayList<>();
  final List<String> nested = new ArrayList<>();
  final List<String> permitted = new ArrayList<>();
  String name;
  String signature;
  /** As declared, also for a nested class. */
  int access;
  /** The class of which it is a member, or null. */
  String outer;
  /** Declared in a method or an initialiser. */
  boolean isLocal;
  /** Null if a processor wrote the class itself. */
  File source;

  private Digests digests;

  /** A field or a method. */
  static final class Member {
    final List<AnnotationNode> annotations = new ArrayList<>();
    int access;
    String name;
    String descriptor;
    String signature;
    Object constant;
    String[] exceptions;

    boolean is(int flags) {
      return (access & flags) != 0;
    }
  }

  ClassFile(byte[] bytes) {
    this.bytes = bytes;
    new ClassReader(bytes).accept(new Reader(), ClassReader.SKIP_CODE);
  }

  Digests digests() {
    if (digests == null) {
      digests = new Digests(this);
    }
    return digests;
  }

  boolean is(int flags) {
    return (access & flags) != 0;
  }

  /** What decides which values fit this type, lambdas included. */
  String kind() {
    StringBuilder kind = new StringBuilder(access + " " + signature + supertypes + permitted);
    for (Member method : methods) {
      if (is(Opcodes.ACC_INTERFACE) && method.is(Opcodes.ACC_ABSTRACT)) {
        kind.append(method.name).append(method.descriptor);
      }
    }
    return kind.toString();
  }

  private static AnnotationNode add(List<AnnotationNode> annotations, String descriptor) {
    AnnotationNode annotation = new AnnotationNode(descriptor);
    annotations.add(annotation);
    return annotation;
  }

  private static Member add(List<Member> members, int flags, String id, String type, String generic) {
    Member member = new Member();
    member.access = flags;
    member.name = id;
    member.descriptor = type;
    member.signature = generic;
    members.add(member);
    return member;
  }

  private final class Reader extends ClassVisitor {
    Reader() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visit(int version, int flags, String id, String generic, String base, String[] more) {
      name = id;
      access = flags & ~Opcodes.ACC_SUPER;
      signature = generic;
      if (base != null) {
        supertypes.add(base);
      }
      supertypes.addAll(Arrays.asList(more));
    }

    @Override
    public void visitInnerClass(String inner, String around, String simple, int flags) {
      if (inner.equals(name)) {
        access = flags;
        outer = around;
        isLocal = around == null;
      } else if (name.equals(around)) {
        nested.add(inner);
      }
    }

    @Override
    public void visitPermittedSubclass(String heir) {
      permitted.add(heir);
    }

    @Override
    public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
      return add(annotations, descriptor);
    }

    @Override
    public FieldVisitor visitField(int flags, String id, String type, String generic, Object value) {
      Member field = add(fields, flags, id, type, generic);
      field.constant = value;
      return new FieldVisitor(api) {
        @Override
        public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
          return add(field.annotations, descriptor);
        }
      };
    }

    @Override
    public MethodVisitor visitMethod(int flags, String id, String type, String generic, String[] thrown) {
      Member method = add(methods, flags, id, type, generic);
      method.exceptions = thrown;
      return new MethodVisitor(api) {
        @Override
        public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
          return add(method.annotations, descriptor);
        }
      };
    }
  }
}
