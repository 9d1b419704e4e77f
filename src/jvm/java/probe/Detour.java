package burnish.probe;

import java.util.ArrayList;
import java.util.List;
import org.jacoco.cli.internal.asm.Label;
import org.jacoco.cli.internal.asm.MethodVisitor;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.commons.AnalyzerAdapter;
import org.jacoco.cli.internal.asm.tree.AbstractInsnNode;
import org.jacoco.cli.internal.asm.tree.InsnList;
import org.jacoco.cli.internal.asm.tree.InsnNode;

/**
 * Takes a boolean from the stack, and runs some code if it is true. That is the only jump that is
 * ever added, and its stack frames are copied from what the analyser knows at that point.
 */
final class Detour extends InsnNode {
  private final InsnList ifTrue;
  private final AbstractInsnNode ifFalse;

  /** Without {@code ifFalse}, {@code ifTrue} must leave the method. */
  Detour(InsnList ifTrue, AbstractInsnNode ifFalse) {
    super(Opcodes.NOP);
    this.ifTrue = ifTrue;
    this.ifFalse = ifFalse;
  }

  @Override
  public void accept(MethodVisitor out) {
    Label otherwise = new Label();
    out.visitJumpInsn(Opcodes.IFEQ, otherwise);
    Object[][] frame = frame(out);
    ifTrue.accept(out);
    if (ifFalse == null) {
      place(otherwise, frame, out);
      return;
    }
    Label end = new Label();
    out.visitJumpInsn(Opcodes.GOTO, end);
    place(otherwise, frame, out);
    ifFalse.accept(out);
    place(end, frame(out), out);
  }

  private static void place(Label label, Object[][] frame, MethodVisitor out) {
    out.visitLabel(label);
    if (frame != null) {
      out.visitFrame(Opcodes.F_NEW, frame[0].length, frame[0], frame[1].length, frame[1]);
    }
    // The next instruction may have a frame of its own.
    out.visitInsn(Opcodes.NOP);
  }

  /** Locals and stack, or null in a class file that has no frames. */
  private static Object[][] frame(MethodVisitor out) {
    if (!(out instanceof AnalyzerAdapter) || ((AnalyzerAdapter) out).locals == null) {
      return null;
    }
    AnalyzerAdapter analyser = (AnalyzerAdapter) out;
    return new Object[][] {types(analyser.locals), types(analyser.stack)};
  }

  private static Object[] types(List<Object> slots) {
    List<Object> types = new ArrayList<>();
    for (int i = 0; i < slots.size(); i++) {
      types.add(slots.get(i));
      if (Opcodes.LONG.equals(slots.get(i)) || Opcodes.DOUBLE.equals(slots.get(i))) {
        i++;
      }
    }
    return types.toArray();
  }
}
