package burnish.probe;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.jacoco.cli.internal.asm.Handle;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.Type;
import org.jacoco.cli.internal.asm.tree.AbstractInsnNode;
import org.jacoco.cli.internal.asm.tree.FieldInsnNode;
import org.jacoco.cli.internal.asm.tree.InsnList;
import org.jacoco.cli.internal.asm.tree.InsnNode;
import org.jacoco.cli.internal.asm.tree.InvokeDynamicInsnNode;
import org.jacoco.cli.internal.asm.tree.LabelNode;
import org.jacoco.cli.internal.asm.tree.LdcInsnNode;
import org.jacoco.cli.internal.asm.tree.MethodInsnNode;
import org.jacoco.cli.internal.asm.tree.MethodNode;
import org.jacoco.cli.internal.asm.tree.MultiANewArrayInsnNode;
import org.jacoco.cli.internal.asm.tree.TypeInsnNode;
import org.jacoco.cli.internal.asm.tree.VarInsnNode;

/** Weaves the calls of {@link Guard} and {@link Varying} into one method. */
final class Guarding {
  private static final String TEXT = "(Ljava/lang/String;)V";
  private static final String CLOCK = "Ljava/time/Clock;";

  private static final String LOOKUP =
      "(Ljavax/naming/Context;Ljava/lang/String;Ljava/lang/Class;Ljava/lang/Class;)Ljava/lang/Object;";

  private final String home;
  private final MethodNode method;
  private final InsnList code;
  private final Program program;
  private final Bridges bridges;

  private Guarding(String home, MethodNode method, Program program, Bridges bridges) {
    this.home = home;
    this.method = method;
    this.program = program;
    this.bridges = bridges;
    code = method.instructions;
  }

  /** {@code home} is the internal name of its class. */
  static void weave(String home, MethodNode method, Program program, Bridges bridges) {
    Guarding guarding = new Guarding(home, method, program, bridges);
    boolean initialises = method.name.equals("<clinit>");
    Set<AbstractInsnNode> passed = new HashSet<>();
    for (AbstractInsnNode node : method.instructions.toArray()) {
      if (node instanceof LabelNode) {
        passed.add(node);
      } else if (!Collections.disjoint(passed, Code.targets(node))) {
        guarding.code.insertBefore(node, Code.call(Guard.class, "step", "()V"));
      } else if (initialises && node.getOpcode() == Opcodes.RETURN) {
        guarding.code.insertBefore(node, Code.call(Guard.class, "initialised", "()V"));
      } else {
        guarding.guard(node);
      }
    }
    guarding.code.insert(Code.call(Guard.class, initialises ? "initialising" : "step", "()V"));
  }

  private void guard(AbstractInsnNode node) {
    int opcode = node.getOpcode();
    if (opcode == Opcodes.MULTIANEWARRAY && ((MultiANewArrayInsnNode) node).dims > 1) {
      code.insertBefore(node, new InsnNode(Opcodes.DUP2));
      code.insertBefore(node, Code.call(Guard.class, "area", "(II)V"));
    } else if (opcode == Opcodes.NEWARRAY || opcode == Opcodes.ANEWARRAY) {
      code.insertBefore(node, new InsnNode(Opcodes.DUP));
      code.insertBefore(node, Code.call(Guard.class, "size", "(I)V"));
    } else if (node instanceof FieldInsnNode) {
      FieldInsnNode field = (FieldInsnNode) node;
      if (field.owner.equals("java/lang/System") && field.name.equals("in")) {
        tell(node, Guard.class, "forbid", "System.in");
      }
    } else if (node instanceof InvokeDynamicInsnNode) {
      InvokeDynamicInsnNode dynamic = (InvokeDynamicInsnNode) node;
      if (dynamic.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
        guardReference(dynamic, (Handle) dynamic.bsmArgs[1]);
      }
    } else if (node instanceof MethodInsnNode) {
      guardCall((MethodInsnNode) node);
    }
  }

  private void guardReference(InvokeDynamicInsnNode node, Handle handle) {
    String owner = program.libraryOwner(handle.getOwner(), handle.getName() + handle.getDesc());
    String call = owner + "." + handle.getName() + handle.getDesc();
    if (owner == null) {
      return;
    }
    if (Hazards.isForbidden(call)
        || Hazards.opensArgument(owner, handle.getDesc())
        || Hazards.varies(call)) {
      node.bsmArgs[1] = bridges.to(handle, Type.getArgumentTypes(node.desc));
    }
  }

  private void guardCall(MethodInsnNode node) {
    String owner = program.libraryOwner(node.owner, node.name + node.desc);
    if (owner == null) {
      return;
    }
    String call = owner + "." + node.name + node.desc;
    String shown = shown(owner, node.name);
    boolean isSpecial = node.getOpcode() == Opcodes.INVOKESPECIAL;
    if (!isSpecial && divertLookup(node, call)) {
      return;
    }
    if (Hazards.isForbidden(call) || Hazards.opensArgument(owner, node.desc)) {
      if (isSpecial || node.getOpcode() == Opcodes.INVOKESTATIC || node.name.equals("wait")) {
        tell(node, Guard.class, "forbid", shown);
      } else {
        forbidOnReceiver(node, shown);
      }
    } else if (Hazards.varies(call)
        || isSpecial && call.matches("java/lang/Object\\.(hashCode|toString).*")) {
      tell(node, Varying.class, "read", shown);
    }
    InsnList check = Hazards.sizeCheck(call);
    if (check != null) {
      code.insertBefore(node, check);
    }
    shiftClock(node, call);
    shiftMachine(node, call);
  }

  private static void shiftMachine(MethodInsnNode node, String call) {
    if (call.startsWith("java/lang/System.getenv(Ljava/lang/String;)")) {
      node.owner = Type.getInternalName(Varying.class);
    } else if (call.equals("java/lang/Runtime.availableProcessors()I")) {
      node.setOpcode(Opcodes.INVOKESTATIC);
      node.owner = Type.getInternalName(Varying.class);
      node.desc = "(Ljava/lang/Runtime;)I";
    }
  }

  /** Only where the next instruction tells the type: a cast, or the class for a `narrow`. */
  private boolean divertLookup(MethodInsnNode node, String call) {
    if (!call.matches("javax/naming/(Initial)?Context\\.lookup\\(Ljava/lang/String;.*")) {
      return false;
    }
    AbstractInsnNode next = Code.next(node);
    Object wanted =
        next.getOpcode() == Opcodes.CHECKCAST
            ? Type.getObjectType(((TypeInsnNode) next).desc)
            : Code.constant(next);
    if (!(wanted instanceof Type)) {
      return false;
    }
    code.insertBefore(
        node, Code.list(new LdcInsnNode(wanted), new LdcInsnNode(Type.getObjectType(home))));
    node.setOpcode(Opcodes.INVOKESTATIC);
    node.owner = Type.getInternalName(Lookups.class);
    node.desc = LOOKUP;
    node.itf = false;
    return true;
  }

  private void shiftClock(MethodInsnNode node, String call) {
    if (call.matches("java/(lang/System\\.(currentTimeMillis|nanoTime)|time/Clock\\.system).*")) {
      node.owner = Type.getInternalName(Varying.class);
    } else if (call.matches("java/time/[^.]*\\.now\\(\\).*")) {
      code.insertBefore(node, Code.call(Varying.class, "systemDefaultZone", "()" + CLOCK));
      node.desc = "(" + CLOCK + node.desc.substring(1);
    } else if (call.matches("java/time/[^.]*\\.now\\(Ljava/time/ZoneId;\\).*")) {
      code.insertBefore(node, Code.call(Varying.class, "system", "(Ljava/time/ZoneId;)" + CLOCK));
      node.desc = "(" + CLOCK + node.desc.substring(node.desc.indexOf(')'));
    } else if (call.equals("java/util/Date.<init>()V")) {
      code.insertBefore(node, Code.call(Varying.class, "currentTimeMillis", "()J"));
      node.desc = "(J)V";
    } else if (call.equals("java/util/GregorianCalendar.<init>()V")) {
      code.insertBefore(node, new InsnNode(Opcodes.DUP));
      code.insert(node, Code.call(Varying.class, "shift", "(Ljava/util/Calendar;)V"));
    } else if (call.matches("java/util/\\w*Calendar\\.getInstance.*")) {
      code.insert(node, Code.call(Varying.class, "shift", "(Ljava/util/Calendar;)V"));
      code.insert(node, new InsnNode(Opcodes.DUP));
    }
  }

  /** The arguments wait in spare locals while the receiver is looked at. */
  private void forbidOnReceiver(MethodInsnNode node, String shown) {
    InsnList check =
        Code.list(
            new InsnNode(Opcodes.DUP),
            new LdcInsnNode(shown),
            Code.call(Guard.class, "forbidOn", "(Ljava/lang/Object;Ljava/lang/String;)V"));
    int slot = method.maxLocals;
    InsnList stores = new InsnList();
    for (Type argument : Type.getArgumentTypes(node.desc)) {
      stores.insert(new VarInsnNode(argument.getOpcode(Opcodes.ISTORE), slot));
      check.add(new VarInsnNode(argument.getOpcode(Opcodes.ILOAD), slot));
      slot += argument.getSize();
    }
    check.insert(stores);
    code.insertBefore(node, check);
  }

  private void tell(AbstractInsnNode node, Class<?> listener, String name, String what) {
    code.insertBefore(node, Code.list(new LdcInsnNode(what), Code.call(listener, name, TEXT)));
  }

  private static String shown(String owner, String name) {
    String simple = owner.substring(owner.lastIndexOf('/') + 1);
    return name.equals("<init>") ? "new " + simple : simple + "." + name;
  }
}
