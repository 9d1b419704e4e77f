package burnish.probe;

import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.Type;
import org.jacoco.cli.internal.asm.tree.AbstractInsnNode;
import org.jacoco.cli.internal.asm.tree.IincInsnNode;
import org.jacoco.cli.internal.asm.tree.InsnList;
import org.jacoco.cli.internal.asm.tree.InsnNode;
import org.jacoco.cli.internal.asm.tree.MethodInsnNode;
import org.jacoco.cli.internal.asm.tree.MethodNode;
import org.jacoco.cli.internal.asm.tree.TypeInsnNode;
import org.jacoco.cli.internal.asm.tree.VarInsnNode;

/** Rewrites an instruction other than a jump so that its mutants can be switched on. */
final class Schemata {
  private Schemata() {}

  static void weave(MethodNode method, AbstractInsnNode node, Site site) {
    InsnList code = method.instructions;
    int opcode = node.getOpcode();
    if (node instanceof MethodInsnNode) {
      code.insertBefore(node, Code.hook(site, Faults.class, "skips", "(I)Z"));
      code.set(node, new Detour(discard((MethodInsnNode) node), node));
    } else if (node instanceof IincInsnNode) {
      site.increment = ((IincInsnNode) node).incr;
      InsnList altered = alter(site, 'I');
      altered.insert(new VarInsnNode(Opcodes.ILOAD, ((IincInsnNode) node).var));
      altered.add(new VarInsnNode(Opcodes.ISTORE, ((IincInsnNode) node).var));
      code.insert(node, altered);
    } else if (Mutators.isNegation(opcode)) {
      code.insert(node, alter(site, "IJFD".charAt(opcode - Opcodes.INEG)));
    } else if (opcode == Opcodes.ARETURN) {
      code.insertBefore(node, result(site, Type.getReturnType(method.desc).getInternalName()));
    } else if (Code.isReturn(opcode)) {
      code.insertBefore(node, alter(site, "IJFD".charAt(opcode - Opcodes.IRETURN)));
    } else {
      code.insertBefore(node, math(site));
      code.remove(node);
    }
  }

  private static InsnList alter(Site site, char type) {
    return Code.hook(site, Faults.class, "alter", "(" + type + "I)" + type);
  }

  private static InsnList math(Site site) {
    int index = (site.opcode - Opcodes.IADD) % (site.opcode < Opcodes.ISHL ? 4 : 2);
    char type = "IJFD".charAt(index);
    InsnList hook = Code.hook(site, Faults.class, "math", "(" + type + type + "I)" + type);
    boolean shiftsLong = type == 'J' && site.opcode >= Opcodes.LSHL && site.opcode <= Opcodes.LUSHR;
    return shiftsLong ? Code.after(Opcodes.I2L, hook) : hook;
  }

  private static InsnList result(Site site, String type) {
    if (type.equals("java/lang/Boolean")) {
      return Code.hook(site, Faults.class, "truth", "(L" + type + ";I)L" + type + ";");
    }
    site.replacement = Mutators.EMPTY_VALUES.get(type);
    InsnList instead = Code.list(new InsnNode(Opcodes.ACONST_NULL));
    if (site.replacement != null) {
      instead = Code.hook(site, Faults.class, "replacement", "(I)Ljava/lang/Object;");
      instead.add(new TypeInsnNode(Opcodes.CHECKCAST, type));
    }
    instead.add(new InsnNode(Opcodes.ARETURN));
    InsnList asked = Code.hook(site, Faults.class, "replaces", "(Ljava/lang/Object;I)Z");
    asked.add(new Detour(instead, null));
    return Code.after(Opcodes.DUP, asked);
  }

  private static InsnList discard(MethodInsnNode call) {
    InsnList pops = new InsnList();
    if (call.getOpcode() != Opcodes.INVOKESTATIC) {
      pops.add(new InsnNode(Opcodes.POP));
    }
    for (Type argument : Type.getArgumentTypes(call.desc)) {
      pops.insert(new InsnNode(argument.getSize() == 2 ? Opcodes.POP2 : Opcodes.POP));
    }
    return pops;
  }
}
