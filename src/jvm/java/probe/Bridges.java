package burnish.probe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jacoco.cli.internal.asm.Handle;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.Type;
import org.jacoco.cli.internal.asm.tree.MethodNode;

/**
 * A method reference is called from a class that the JDK spins, so guards need a method between.
 */
final class Bridges {
  private static final int ACCESS =
      Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;

  final List<MethodNode> methods = new ArrayList<>();

  private final String owner;
  private final boolean inInterface;

  Bridges(String owner, boolean inInterface) {
    this.owner = owner;
    this.inInterface = inInterface;
  }

  /** A new static method that only calls {@code target}. */
  Handle to(Handle target, Type[] captured) {
    boolean constructs = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
    boolean isStatic = target.getTag() == Opcodes.H_INVOKESTATIC;
    Type type = Type.getObjectType(target.getOwner());
    List<Type> parameters = new ArrayList<>(Arrays.asList(Type.getArgumentTypes(target.getDesc())));
    if (!constructs && !isStatic) {
      parameters.add(0, captured.length > 0 ? captured[0] : type);
    }
    Type result = constructs ? type : Type.getReturnType(target.getDesc());
    String descriptor = Type.getMethodDescriptor(result, parameters.toArray(new Type[0]));
    MethodNode bridge =
        new MethodNode(Opcodes.ASM9, ACCESS, "guarded$" + methods.size(), descriptor, null, null);
    if (constructs) {
      bridge.visitTypeInsn(Opcodes.NEW, target.getOwner());
      bridge.visitInsn(Opcodes.DUP);
    }
    for (Type parameter : parameters) {
      bridge.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), bridge.maxLocals);
      bridge.maxLocals += parameter.getSize();
    }
    int virtual = target.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
    int opcode = constructs ? Opcodes.INVOKESPECIAL : isStatic ? Opcodes.INVOKESTATIC : virtual;
    bridge.visitMethodInsn(
        opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    bridge.visitInsn(result.getOpcode(Opcodes.IRETURN));
    methods.add(bridge);
    return new Handle(Opcodes.H_INVOKESTATIC, owner, bridge.name, descriptor, inInterface);
  }
}
