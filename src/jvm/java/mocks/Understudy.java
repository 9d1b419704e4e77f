package burnish.mocks;

import burnish.shared.Reflect;
import burnish.values.Ty;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jacoco.cli.internal.asm.ClassWriter;
import org.jacoco.cli.internal.asm.MethodVisitor;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.Type;

/**
 * A subclass that sends every call to a handler. Mockito would take seconds to start, and much
 * longer for each class, each mock and each call.
 */
final class Understudy {
  private static final String HANDLER = "java/lang/reflect/InvocationHandler";
  private static final String METHODS = "[Ljava/lang/reflect/Method;";
  private static final ClassValue<Optional<Understudy>> MADE =
      new ClassValue<Optional<Understudy>>() {
        @Override
        protected Optional<Understudy> computeValue(Class<?> type) {
          try {
            return Optional.of(new Understudy(type));
          } catch (Exception | LinkageError finalOrSealed) {
            return Optional.empty();
          }
        }
      };

  private final Field handler;
  private final Object instantiator;
  private final Method instantiate;

  /** Empty where a subclass can't stand in, as for a final class or method. */
  static Optional<Understudy> of(Class<?> type) {
    return MADE.get(type);
  }

  private Understudy(Class<?> type) throws Exception {
    List<Method> methods = overridable(type);
    Class<?> made = define(type, bytes(type, methods));
    made.getField("methods$").set(null, methods.toArray(new Method[0]));
    handler = made.getField("handler$");
    // Mockito's own way past the constructors.
    ClassLoader loader = type.getClassLoader();
    Object objenesis =
        loader.loadClass("org.objenesis.ObjenesisStd").getConstructor().newInstance();
    instantiator = Reflect.call(objenesis, "getInstantiatorOf", made);
    instantiate =
        loader.loadClass("org.objenesis.instantiator.ObjectInstantiator").getMethod("newInstance");
  }

  Object make(InvocationHandler answers) throws Exception {
    Object mock = Reflect.invoke(instantiate, instantiator);
    handler.set(mock, answers);
    return mock;
  }

  private static List<Method> overridable(Class<?> type) throws NoSuchMethodException {
    List<Method> all = new ArrayList<>();
    for (Class<?> owner = type; owner != Object.class; owner = owner.getSuperclass()) {
      all.addAll(Arrays.asList(owner.getDeclaredMethods()));
    }
    all.addAll(Arrays.asList(type.getMethods()));
    Map<String, Method> found = new TreeMap<>();
    for (Method method : all) {
      int modifiers = method.getModifiers();
      if (Modifier.isFinal(modifiers)
          && Modifier.isPublic(modifiers)
          && !Modifier.isStatic(modifiers)
          && method.getDeclaringClass() != Object.class) {
        throw new NoSuchMethodException("no subclass can override " + method);
      }
      boolean isOpen = (modifiers & (Modifier.PRIVATE | Modifier.STATIC | Modifier.FINAL)) == 0;
      if (isOpen && !method.isSynthetic() && !method.getName().equals("finalize")) {
        found.putIfAbsent(method.getName() + Type.getMethodDescriptor(method), method);
      }
    }
    return new ArrayList<>(found.values());
  }

  /** In the package of its superclass, whose methods may be visible only there. */
  private static Class<?> define(Class<?> beside, byte[] bytes) throws Exception {
    Method within;
    try {
      within =
          MethodHandles.class.getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class);
    } catch (NoSuchMethodException java8) {
      Method define =
          ClassLoader.class.getDeclaredMethod("defineClass", byte[].class, int.class, int.class);
      define.setAccessible(true);
      return (Class<?>) Reflect.invoke(define, beside.getClassLoader(), bytes, 0, bytes.length);
    }
    Object lookup = Reflect.invoke(within, null, beside, MethodHandles.lookup());
    return (Class<?>) Reflect.call(lookup, "defineClass", (Object) bytes);
  }

  private static byte[] bytes(Class<?> type, List<Method> methods) {
    String parent = Type.getInternalName(type);
    String name = parent + "$Understudy";
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(
        Opcodes.V1_8, Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC, name, null, parent, null);
    writer.visitField(Opcodes.ACC_PUBLIC, "handler$", "L" + HANDLER + ";", null, null);
    writer.visitField(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "methods$", METHODS, null, null);
    for (int i = 0; i < methods.size(); i++) {
      Method method = methods.get(i);
      String descriptor = Type.getMethodDescriptor(method);
      MethodVisitor code =
          writer.visitMethod(Opcodes.ACC_PUBLIC, method.getName(), descriptor, null, null);
      code.visitVarInsn(Opcodes.ALOAD, 0);
      code.visitFieldInsn(Opcodes.GETFIELD, name, "handler$", "L" + HANDLER + ";");
      code.visitVarInsn(Opcodes.ALOAD, 0);
      code.visitFieldInsn(Opcodes.GETSTATIC, name, "methods$", METHODS);
      code.visitLdcInsn(i);
      code.visitInsn(Opcodes.AALOAD);
      pack(code, method.getParameterTypes());
      String invoke =
          "(Ljava/lang/Object;Ljava/lang/reflect/Method;[Ljava/lang/Object;)Ljava/lang/Object;";
      code.visitMethodInsn(Opcodes.INVOKEINTERFACE, HANDLER, "invoke", invoke, true);
      giveBack(code, method.getReturnType());
      code.visitMaxs(0, 0);
    }
    return writer.toByteArray();
  }

  private static void pack(MethodVisitor code, Class<?>[] parameters) {
    code.visitLdcInsn(parameters.length);
    code.visitTypeInsn(Opcodes.ANEWARRAY, "java/lang/Object");
    int slot = 1;
    for (int i = 0; i < parameters.length; i++) {
      Type parameter = Type.getType(parameters[i]);
      code.visitInsn(Opcodes.DUP);
      code.visitLdcInsn(i);
      code.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), slot);
      if (parameters[i].isPrimitive()) {
        Type box = boxed(parameters[i]);
        String descriptor = Type.getMethodDescriptor(box, parameter);
        code.visitMethodInsn(
            Opcodes.INVOKESTATIC, box.getInternalName(), "valueOf", descriptor, false);
      }
      code.visitInsn(Opcodes.AASTORE);
      slot += parameter.getSize();
    }
  }

  private static void giveBack(MethodVisitor code, Class<?> result) {
    String box = boxed(result).getInternalName();
    code.visitTypeInsn(Opcodes.CHECKCAST, box);
    if (result.isPrimitive() && result != void.class) {
      code.visitMethodInsn(
          Opcodes.INVOKEVIRTUAL, box, result + "Value", "()" + Type.getDescriptor(result), false);
    }
    code.visitInsn(Type.getType(result).getOpcode(Opcodes.IRETURN));
  }

  private static Type boxed(Class<?> type) {
    return Type.getType(Ty.of(type).boxed().raw);
  }
}
