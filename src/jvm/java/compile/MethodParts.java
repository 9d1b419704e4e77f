package burnish.compile;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jacoco.cli.internal.asm.ClassWriter;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.Type;
import org.jacoco.cli.internal.asm.tree.AbstractInsnNode;
import org.jacoco.cli.internal.asm.tree.JumpInsnNode;
import org.jacoco.cli.internal.asm.tree.LineNumberNode;
import org.jacoco.cli.internal.asm.tree.LocalVariableNode;
import org.jacoco.cli.internal.asm.tree.MethodNode;

/** Takes one method apart for its digests, and uses it up. */
final class MethodParts {
  final Set<Integer> lines = new TreeSet<>();
  /** From debug information, where frameworks read them. */
  final String parameterNames;
  /** A digest of the header and the instructions. */
  final String code;

  final String header;
  final boolean isAnnotated;

  MethodParts(MethodNode method, boolean inAnonymousClass) {
    boolean synthetic = (method.access & Opcodes.ACC_SYNTHETIC) != 0;
    // javac borrows these names from the superclass, but only if it compiles that too.
    synthetic |= inAnonymousClass && method.name.equals("<init>");
    parameterNames = synthetic ? "" : parameterNames(method);
    if (synthetic) {
      method.parameters = null;
    } else if (method.parameters != null) {
      method.parameters.forEach(parameter -> parameter.access &= ~Opcodes.ACC_FINAL);
    }
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof LineNumberNode) {
        lines.add(((LineNumberNode) instruction).line);
        method.instructions.remove(instruction);
      } else if (isIdleJump(instruction)) {
        method.instructions.remove(instruction);
      }
    }
    method.localVariables = null;
    method.attrs = null;
    method.maxLocals = 0;
    method.maxStack = 0;
    code = digest(method);

    method.instructions.clear();
    header = digest(method);
    isAnnotated =
        method.visibleAnnotations != null
            || method.invisibleAnnotations != null
            || method.visibleParameterAnnotations != null
            || method.invisibleParameterAnnotations != null
            || method.visibleTypeAnnotations != null
            || method.invisibleTypeAnnotations != null;
  }

  private static String parameterNames(MethodNode method) {
    int slots = Type.getArgumentsAndReturnSizes(method.desc) >> 2;
    slots -= (method.access & Opcodes.ACC_STATIC) != 0 ? 1 : 0;
    Map<Integer, String> names = new TreeMap<>();
    if (method.localVariables != null) {
      for (LocalVariableNode variable : method.localVariables) {
        if (variable.index < slots) {
          names.put(variable.index, variable.name);
        }
      }
    }
    return names.toString();
  }

  /** A jump to the next instruction, which javac keeps only for the sake of debug information. */
  private static boolean isIdleJump(AbstractInsnNode jump) {
    if (jump.getOpcode() != Opcodes.GOTO) {
      return false;
    }
    for (AbstractInsnNode at = jump.getNext(); at != null && at.getOpcode() < 0; at = at.getNext()) {
      if (at == ((JumpInsnNode) jump).label) {
        return true;
      }
    }
    return false;
  }

  private static String digest(MethodNode method) {
    ClassWriter alone = new ClassWriter(0);
    alone.visit(Opcodes.V1_8, 0, "-", null, "java/lang/Object", null);
    method.accept(alone);
    return Digests.of(alone.toByteArray());
  }
}
