package burnish.probe;

import java.lang.reflect.Modifier;
import org.jacoco.cli.internal.asm.ClassReader;
import org.jacoco.cli.internal.asm.ClassVisitor;
import org.jacoco.cli.internal.asm.ClassWriter;
import org.jacoco.cli.internal.asm.MethodVisitor;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.commons.AnalyzerAdapter;
import org.jacoco.cli.internal.asm.commons.JSRInlinerAdapter;
import org.jacoco.cli.internal.asm.tree.MethodNode;

/** Instruments one class: with guards, and with goals and mutants if it is in a focus. */
final class Weaver extends ClassVisitor {
  private final Program program;
  private final Focus focus;
  private String owner;
  private Bridges bridges;
  private boolean hasFrames;

  private Weaver(ClassWriter writer, Program program, Focus focus) {
    super(Opcodes.ASM9, writer);
    this.program = program;
    this.focus = focus;
  }

  /** Null if it can't be done, as when a method grows too large. {@code focus} may be null. */
  static byte[] weave(byte[] plain, Program program, Focus focus) {
    try {
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      new ClassReader(plain).accept(new Weaver(writer, program, focus), ClassReader.EXPAND_FRAMES);
      return writer.toByteArray();
    } catch (RuntimeException impossible) {
      return null;
    }
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    owner = name;
    bridges = new Bridges(name, Modifier.isInterface(access));
    int major = version & 0xFFFF;
    hasFrames = major >= Opcodes.V1_6;
    // Older ones can't name a class as a constant.
    int written = major < Opcodes.V1_5 ? Opcodes.V1_5 : version;
    super.visit(written, access, name, signature, parent, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(
      int flags, String method, String descriptor, String generics, String[] thrown) {
    MethodVisitor out = super.visitMethod(flags, method, descriptor, generics, thrown);
    return new JSRInlinerAdapter(Opcodes.ASM9, null, flags, method, descriptor, generics, thrown) {
      @Override
      public void visitEnd() {
        super.visitEnd();
        if (instructions.size() > 0) {
          instrument(this);
        }
        boolean needsFrames = hasFrames && focus != null;
        accept(needsFrames ? new AnalyzerAdapter(owner, access, name, desc, out) : out);
      }
    };
  }

  @Override
  public void visitEnd() {
    for (MethodNode bridge : bridges.methods) {
      Guarding.weave(owner, bridge, program, bridges);
      bridge.accept(super.visitMethod(bridge.access, bridge.name, bridge.desc, null, null));
    }
    super.visitEnd();
  }

  private void instrument(MethodNode method) {
    Runnable tracing = () -> {};
    if (focus != null) {
      MethodFacts facts = program.facts(owner.replace('/', '.')).method(method.name + method.desc);
      if (!facts.isGenerated()) {
        tracing = Tracing.plan(focus, facts, method);
      }
    }
    Guarding.weave(owner, method, program, bridges);
    tracing.run();
  }
}
