package burnish.probe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.Type;
import org.jacoco.cli.internal.asm.tree.AbstractInsnNode;
import org.jacoco.cli.internal.asm.tree.InsnList;
import org.jacoco.cli.internal.asm.tree.InsnNode;
import org.jacoco.cli.internal.asm.tree.IntInsnNode;
import org.jacoco.cli.internal.asm.tree.JumpInsnNode;
import org.jacoco.cli.internal.asm.tree.LabelNode;
import org.jacoco.cli.internal.asm.tree.LdcInsnNode;
import org.jacoco.cli.internal.asm.tree.LookupSwitchInsnNode;
import org.jacoco.cli.internal.asm.tree.MethodInsnNode;
import org.jacoco.cli.internal.asm.tree.TableSwitchInsnNode;

/** Reads and makes instructions. */
final class Code {
  private Code() {}

  /** The next real instruction, or a NOP that belongs to no method. */
  static AbstractInsnNode next(AbstractInsnNode from) {
    AbstractInsnNode node = from.getNext();
    while (node != null && node.getOpcode() < 0) {
      node = node.getNext();
    }
    return node == null ? new InsnNode(Opcodes.NOP) : node;
  }

  /** Likewise. */
  static AbstractInsnNode previous(AbstractInsnNode from) {
    AbstractInsnNode node = from.getPrevious();
    while (node != null && node.getOpcode() < 0) {
      node = node.getPrevious();
    }
    return node == null ? new InsnNode(Opcodes.NOP) : node;
  }

  /** What it pushes, or null if it is no constant. */
  static Object constant(AbstractInsnNode node) {
    int opcode = node.getOpcode();
    if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
      return opcode - Opcodes.ICONST_0;
    }
    if (opcode == Opcodes.LCONST_0 || opcode == Opcodes.LCONST_1) {
      return (long) (opcode - Opcodes.LCONST_0);
    }
    if (opcode >= Opcodes.FCONST_0 && opcode <= Opcodes.FCONST_2) {
      return (float) (opcode - Opcodes.FCONST_0);
    }
    if (opcode == Opcodes.DCONST_0 || opcode == Opcodes.DCONST_1) {
      return (double) (opcode - Opcodes.DCONST_0);
    }
    if (opcode == Opcodes.BIPUSH || opcode == Opcodes.SIPUSH) {
      return ((IntInsnNode) node).operand;
    }
    return node instanceof LdcInsnNode ? ((LdcInsnNode) node).cst : null;
  }

  static boolean calls(AbstractInsnNode node, String name) {
    return node instanceof MethodInsnNode && ((MethodInsnNode) node).name.equals(name);
  }

  static boolean isConditional(AbstractInsnNode node) {
    return node instanceof JumpInsnNode && node.getOpcode() != Opcodes.GOTO;
  }

  static boolean isSwitch(AbstractInsnNode node) {
    return node instanceof TableSwitchInsnNode || node instanceof LookupSwitchInsnNode;
  }

  static boolean isReturn(int opcode) {
    return opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN;
  }

  static int[] keys(AbstractInsnNode node) {
    if (node instanceof LookupSwitchInsnNode) {
      return ((LookupSwitchInsnNode) node).keys.stream().mapToInt(key -> key).toArray();
    }
    int[] keys = new int[((TableSwitchInsnNode) node).labels.size()];
    Arrays.setAll(keys, index -> ((TableSwitchInsnNode) node).min + index);
    return keys;
  }

  /** Where it may jump. A switch's default comes last. */
  static List<LabelNode> targets(AbstractInsnNode node) {
    List<LabelNode> targets = new ArrayList<>();
    if (node instanceof JumpInsnNode) {
      targets.add(((JumpInsnNode) node).label);
    } else if (node instanceof LookupSwitchInsnNode) {
      targets.addAll(((LookupSwitchInsnNode) node).labels);
      targets.add(((LookupSwitchInsnNode) node).dflt);
    } else if (node instanceof TableSwitchInsnNode) {
      targets.addAll(((TableSwitchInsnNode) node).labels);
      targets.add(((TableSwitchInsnNode) node).dflt);
    }
    return targets;
  }

  static MethodInsnNode call(Class<?> owner, String name, String descriptor) {
    return new MethodInsnNode(
        Opcodes.INVOKESTATIC, Type.getInternalName(owner), name, descriptor, false);
  }

  /** Passes the site's number as the last argument. */
  static InsnList hook(Site site, Class<?> owner, String name, String descriptor) {
    return list(new LdcInsnNode(site.number), call(owner, name, descriptor));
  }

  static InsnList list(AbstractInsnNode... nodes) {
    InsnList list = new InsnList();
    for (AbstractInsnNode node : nodes) {
      list.add(node);
    }
    return list;
  }

  static InsnList after(int opcode, InsnList rest) {
    rest.insert(new InsnNode(opcode));
    return rest;
  }
}
