package burnish.probe;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.Type;
import org.jacoco.cli.internal.asm.tree.AbstractInsnNode;
import org.jacoco.cli.internal.asm.tree.InsnList;
import org.jacoco.cli.internal.asm.tree.LdcInsnNode;
import org.jacoco.cli.internal.asm.tree.MethodInsnNode;
import org.jacoco.cli.internal.asm.tree.TypeInsnNode;
import org.jacoco.cli.internal.asm.tree.VarInsnNode;

/** Knows the instructions that compare, and which of {@link Witnesses} is to see them. */
final class Comparisons {
  private static final String ONE = "(Ljava/lang/Object;I)V";
  private static final String TWO = "(Ljava/lang/Object;Ljava/lang/Object;I)V";
  private static final Pattern ONE_OBJECT = Pattern.compile("\\(L[^;]+;\\).*");
  private static final Pattern TWO_OBJECTS = Pattern.compile("\\(L[^;]+;L[^;]+;\\).*");
  private static final Map<String, String> OF_STRINGS = new HashMap<>();

  static {
    OF_STRINGS.put("startsWith", "starts");
    OF_STRINGS.put("endsWith", "ends");
    OF_STRINGS.put("contains", "includes");
    OF_STRINGS.put("indexOf", "includes");
    OF_STRINGS.put("lastIndexOf", "includes");
    OF_STRINGS.put("matches", "shape");
    OF_STRINGS.put("split", "shape");
  }

  private Comparisons() {}

  /** What the jump will have been told, also through a cast or a local that was just set. */
  static Site.Witness before(AbstractInsnNode jump) {
    AbstractInsnNode source = Code.previous(jump);
    AbstractInsnNode store = Code.previous(source);
    if (source instanceof VarInsnNode
        && store.getOpcode() == source.getOpcode() - Opcodes.ILOAD + Opcodes.ISTORE
        && ((VarInsnNode) source).var == ((VarInsnNode) store).var) {
      source = Code.previous(store);
    }
    if (source.getOpcode() == Opcodes.CHECKCAST) {
      source = Code.previous(source);
    }
    if (isNumeric(source.getOpcode())) {
      return Site.Witness.ORDER;
    }
    String witness = source instanceof MethodInsnNode ? witness((MethodInsnNode) source) : null;
    if (witness == null || witness.equals("shape")) {
      return Site.Witness.NONE;
    }
    boolean isInt = ((MethodInsnNode) source).desc.endsWith(")I");
    return isInt ? Site.Witness.ORDER : Site.Witness.TRUTH;
  }

  static void weave(InsnList code, AbstractInsnNode node, Supplier<Site> site) {
    int opcode = node.getOpcode();
    if (isNumeric(opcode)) {
      String name =
          opcode == Opcodes.LCMP ? "longs" : opcode < Opcodes.DCMPL ? "floats" : "doubles";
      String types = opcode == Opcodes.LCMP ? "JJ" : opcode < Opcodes.DCMPL ? "FF" : "DD";
      code.insertBefore(node, Code.hook(site.get(), Witnesses.class, name, "(" + types + "I)I"));
      code.remove(node);
    } else if (opcode == Opcodes.INSTANCEOF) {
      InsnList hook = Code.hook(site.get(), Witnesses.class, "shape", ONE);
      hook.insert(new LdcInsnNode(Type.getObjectType(((TypeInsnNode) node).desc)));
      code.insertBefore(node, hook);
    } else if (node instanceof MethodInsnNode) {
      MethodInsnNode call = (MethodInsnNode) node;
      String witness = witness(call);
      if (witness != null) {
        code.insertBefore(node, copying(call, witness, site.get()));
      }
    }
  }

  /** The texts of a switch on strings by their keys, or null for another switch. */
  static Map<Integer, String> texts(AbstractInsnNode second, Written written) {
    Map<Integer, String> texts = new HashMap<>();
    AbstractInsnNode node = Code.previous(Code.previous(second));
    for (; node.getOpcode() != Opcodes.NOP && !written.has(node); node = Code.previous(node)) {
      Object text = Code.constant(Code.previous(node));
      Object key = Code.constant(Code.next(Code.next(node)));
      if (Code.calls(node, "equals") && text instanceof String && key instanceof Integer) {
        texts.put((Integer) key, (String) text);
      }
    }
    return texts.isEmpty() ? null : texts;
  }

  private static InsnList copying(MethodInsnNode call, String witness, Site site) {
    boolean single = witness.matches("shape|empty|sign|selects");
    InsnList hook = Code.hook(site, Witnesses.class, witness, single ? ONE : TWO);
    boolean isBelowTop =
        call.owner.equals("java/util/regex/Pattern") && !call.name.equals("compile");
    if (isBelowTop) {
      return Code.after(Opcodes.DUP2, Code.after(Opcodes.POP, hook));
    }
    return Code.after(single ? Opcodes.DUP : Opcodes.DUP2, hook);
  }

  private static boolean isNumeric(int opcode) {
    return opcode >= Opcodes.LCMP && opcode <= Opcodes.DCMPG;
  }

  private static String witness(MethodInsnNode call) {
    boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
    boolean takesOne = ONE_OBJECT.matcher(call.desc).matches();
    boolean hasPair = isStatic ? TWO_OBJECTS.matcher(call.desc).matches() : takesOne;
    if (hasPair && call.name.matches("equals|contentEquals|compareTo")) {
      return "equal";
    }
    if (hasPair && call.name.matches("equalsIgnoreCase|compareToIgnoreCase")) {
      return "equalIgnoringCase";
    }
    if (call.owner.equals("java/util/regex/Pattern")) {
      boolean compiles = takesOne && call.name.equals("compile");
      return compiles || hasPair && call.name.matches("matche[rs]|split") ? "shape" : null;
    }
    if (isStatic) {
      return null;
    }
    if (call.owner.equals("java/lang/String")) {
      if (call.name.equals("hashCode")) {
        return "selects";
      }
      return takesOne ? OF_STRINGS.get(call.name) : call.name.equals("isEmpty") ? "empty" : null;
    }
    if (call.owner.startsWith("java/math/") && call.name.equals("signum")) {
      return "sign";
    }
    boolean looksUp =
        call.owner.startsWith("java/util/") && call.name.matches("contains(Key)?|get");
    return looksUp && call.desc.startsWith("(Ljava/lang/Object;)") ? "member" : null;
  }
}
