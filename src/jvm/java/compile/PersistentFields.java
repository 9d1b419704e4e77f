package burnish.compile;

import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.tree.AbstractInsnNode;
import org.jacoco.cli.internal.asm.tree.FieldInsnNode;
import org.jacoco.cli.internal.asm.tree.IntInsnNode;
import org.jacoco.cli.internal.asm.tree.LdcInsnNode;
import org.jacoco.cli.internal.asm.tree.MethodInsnNode;
import org.jacoco.cli.internal.asm.tree.MethodNode;
import org.jacoco.cli.internal.asm.tree.TypeInsnNode;

/** Reads {@code serialPersistentFields} apart from the rest of the static initialiser. */
final class PersistentFields {
  static final String NAME = "serialPersistentFields";
  private static final String ENTRY = "java/io/ObjectStreamField";

  private PersistentFields() {}

  /** A digest of the list, or null unless it is spelled out in one array and then left alone. */
  static String in(MethodNode initialiser) {
    StringBuilder steps = new StringBuilder();
    String found = null;
    boolean isPlain = true;
    for (AbstractInsnNode step : initialiser.instructions.toArray()) {
      boolean namesList = step instanceof FieldInsnNode && ((FieldInsnNode) step).name.equals(NAME);
      if (namesList) {
        if (step.getOpcode() != Opcodes.PUTSTATIC || !isPlain || found != null) {
          return null;
        }
        found = Digests.of(steps.toString());
      }
      if (step.getOpcode() == Opcodes.PUTSTATIC) {
        steps.setLength(0);
        isPlain = true;
      } else if (step.getOpcode() >= 0) {
        String operand = plainOperand(step);
        isPlain &= operand != null;
        steps.append(step.getOpcode()).append(' ').append(operand).append('\n');
      }
    }
    return found;
  }

  /** Null for a step that could depend on anything else. */
  private static String plainOperand(AbstractInsnNode step) {
    int opcode = step.getOpcode();
    if (step instanceof LdcInsnNode) {
      return String.valueOf(((LdcInsnNode) step).cst);
    } else if (step instanceof IntInsnNode) {
      return String.valueOf(((IntInsnNode) step).operand);
    } else if (step instanceof TypeInsnNode) {
      return ((TypeInsnNode) step).desc;
    } else if (step instanceof MethodInsnNode) {
      MethodInsnNode call = (MethodInsnNode) step;
      return call.owner.equals(ENTRY) ? call.name + call.desc : null;
    } else if (step instanceof FieldInsnNode) {
      FieldInsnNode field = (FieldInsnNode) step;
      return field.owner.startsWith("java/lang/") && field.name.equals("TYPE") ? field.owner : null;
    }
    return opcode <= Opcodes.ICONST_5 || opcode == Opcodes.DUP || opcode == Opcodes.AASTORE ? "" : null;
  }
}
