package burnish.probe;

import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jacoco.cli.internal.asm.AnnotationVisitor;
import org.jacoco.cli.internal.asm.ClassReader;
import org.jacoco.cli.internal.asm.ClassVisitor;
import org.jacoco.cli.internal.asm.FieldVisitor;
import org.jacoco.cli.internal.asm.Handle;
import org.jacoco.cli.internal.asm.MethodVisitor;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.Type;
import org.jacoco.cli.internal.asm.tree.AbstractInsnNode;
import org.jacoco.cli.internal.asm.tree.FieldInsnNode;
import org.jacoco.cli.internal.asm.tree.InvokeDynamicInsnNode;
import org.jacoco.cli.internal.asm.tree.LabelNode;
import org.jacoco.cli.internal.asm.tree.LocalVariableNode;
import org.jacoco.cli.internal.asm.tree.MethodInsnNode;
import org.jacoco.cli.internal.asm.tree.MethodNode;
import org.jacoco.cli.internal.asm.tree.TryCatchBlockNode;
import org.jacoco.cli.internal.asm.tree.TypeInsnNode;

/** Reads {@link ClassFacts} from a class file. */
final class FactReader extends ClassVisitor {
  private final Map<MethodFacts, MethodNode> bodies = new LinkedHashMap<>();
  private ClassFacts facts;

  private FactReader() {
    super(Opcodes.ASM9);
  }

  /** Null if it is no class file that we can read. */
  static ClassFacts read(byte[] bytes) {
    try {
      FactReader reader = new FactReader();
      new ClassReader(bytes).accept(reader, ClassReader.SKIP_FRAMES);
      reader.bodies.forEach(reader::describe);
      return reader.facts;
    } catch (RuntimeException unreadable) {
      return null;
    }
  }

  static String dotted(String internal) {
    return internal.replace('/', '.');
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    facts = new ClassFacts(dotted(name));
    facts.access = access;
    facts.superclass = parent == null ? "java.lang.Object" : dotted(parent);
    Arrays.stream(interfaces).map(FactReader::dotted).forEach(facts.interfaces::add);
  }

  @Override
  public void visitOuterClass(String owner, String name, String descriptor) {
    facts.outer = dotted(owner);
  }

  @Override
  public void visitInnerClass(String name, String outer, String simple, int access) {
    if (dotted(name).equals(facts.name)) {
      facts.access |= access;
      facts.local = outer == null;
      facts.outer = outer == null ? facts.outer : dotted(outer);
    }
  }

  @Override
  public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    facts.annotations.add(descriptor);
    return null;
  }

  @Override
  public FieldVisitor visitField(
      int access, String name, String descriptor, String signature, Object value) {
    if (!name.equals("serialVersionUID")) {
      add(value, facts.constants);
    }
    return null;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] thrown) {
    MethodNode body = new MethodNode(Opcodes.ASM9, access, name, descriptor, signature, thrown);
    bodies.put(new MethodFacts(facts, name, descriptor, access), body);
    return body;
  }

  private void describe(MethodFacts method, MethodNode body) {
    facts.methods.add(method);
    facts.byKey.put(method.key(), method);
    nameParameters(method, body);
    Written written = new Written(facts, body);
    boolean isWritten = false;
    for (AbstractInsnNode node : body.instructions) {
      isWritten |= written.has(node);
      method.firstLine = method.firstLine == 0 ? written.line(node) : method.firstLine;
      describe(node, method, written);
    }
    method.generated = body.instructions.size() > 0 && !isWritten;
    for (TryCatchBlockNode handler : body.tryCatchBlocks) {
      if (handler.type != null && written.has(Code.next(handler.handler))) {
        method.caught.add(dotted(handler.type));
      }
    }
    method.isAccessor = Modifier.isStatic(body.access) && isAccessor(body);
    facts.constants.addAll(method.constants);
  }

  private static boolean isAccessor(MethodNode body) {
    int[] opcodes =
        Arrays.stream(body.instructions.toArray())
            .mapToInt(AbstractInsnNode::getOpcode)
            .filter(it -> it >= 0)
            .toArray();
    Type[] parameters = Type.getArgumentTypes(body.desc);
    int exit = Type.getReturnType(body.desc).getOpcode(Opcodes.IRETURN);
    return Arrays.equals(
        opcodes,
        parameters.length == 1
            ? new int[] {parameters[0].getOpcode(Opcodes.ILOAD), Opcodes.PUTSTATIC, exit}
            : new int[] {Opcodes.GETSTATIC, exit});
  }

  private static void describe(AbstractInsnNode node, MethodFacts method, Written written) {
    int opcode = node.getOpcode();
    if (node instanceof MethodInsnNode) {
      MethodInsnNode call = (MethodInsnNode) node;
      method.calls.add(dotted(call.owner) + "." + call.name + call.desc);
      if (opcode == Opcodes.INVOKESTATIC) {
        method.staticOwners.add(dotted(call.owner));
      }
    } else if (opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC) {
      FieldInsnNode field = (FieldInsnNode) node;
      method.staticOwners.add(dotted(field.owner));
      method.staticFields.add(dotted(field.owner) + "." + field.name);
    } else if (node instanceof InvokeDynamicInsnNode) {
      for (Object argument : ((InvokeDynamicInsnNode) node).bsmArgs) {
        if (argument instanceof Handle) {
          Handle handle = (Handle) argument;
          method.calls.add(dotted(handle.getOwner()) + "." + handle.getName() + handle.getDesc());
        } else if (argument instanceof String) {
          // The recipe of a concatenation marks where its arguments go.
          for (String part : ((String) argument).split("[\\x01\\x02]")) {
            add(part, method.constants);
          }
        } else {
          add(argument, method.constants);
        }
      }
    } else if (opcode == Opcodes.INSTANCEOF || opcode == Opcodes.CHECKCAST) {
      add(Type.getObjectType(((TypeInsnNode) node).desc), method.constants);
    } else if (Code.isSwitch(node) && written.has(node)) {
      List<LabelNode> targets = Code.targets(node);
      int[] keys = Code.keys(node);
      for (int i = 0; i < keys.length; i++) {
        if (targets.get(i) != targets.get(keys.length)) {
          add(keys[i], method.constants);
        }
      }
    } else {
      add(Code.constant(node), method.constants);
    }
  }

  private static void add(Object value, Constants constants) {
    if (value instanceof String) {
      constants.strings.add((String) value);
    } else if (value instanceof Type && ((Type) value).getSort() == Type.OBJECT) {
      constants.types.add(((Type) value).getClassName());
    } else if (value instanceof Number) {
      constants.numbers.add((Number) value);
      int code = value instanceof Integer ? (Integer) value : 0;
      if (code >= ' ' && code <= '~' || code == '\t' || code == '\n' || code == '\r') {
        constants.chars.add((char) code);
      }
    }
  }

  private static void nameParameters(MethodFacts method, MethodNode body) {
    Type[] types = Type.getArgumentTypes(body.desc);
    boolean listed = body.parameters != null && body.parameters.size() == types.length;
    int slot = Modifier.isStatic(body.access) ? 0 : 1;
    for (int i = 0; i < types.length; slot += types[i++].getSize()) {
      String name = listed ? body.parameters.get(i).name : null;
      if (name == null && body.localVariables != null) {
        for (LocalVariableNode local : body.localVariables) {
          name = local.index == slot && local.start.getPrevious() == null ? local.name : name;
        }
      }
      method.parameterNames.add(name);
    }
  }
}
