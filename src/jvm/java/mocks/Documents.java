package burnish.mocks;

import burnish.values.Chooser;
import burnish.values.Extension;
import burnish.values.FieldRead;
import burnish.values.Literal;
import burnish.values.Scope;
import burnish.values.Signature;
import burnish.values.Ty;
import burnish.values.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.lang.reflect.Constructor;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import org.jacoco.cli.internal.asm.ClassReader;
import org.jacoco.cli.internal.asm.ClassVisitor;
import org.jacoco.cli.internal.asm.MethodVisitor;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.Type;

/** Streams of XML with the elements and attributes that the class asks a DOM for. */
public final class Documents implements Extension {
  private static final Pattern NAME = Pattern.compile("[A-Za-z][\\w.-]*");

  private final Set<String> elements = new LinkedHashSet<>();
  private final Set<String> attributes = new LinkedHashSet<>();

  /** Those whose presence it tests. */
  private final Set<String> optional = new LinkedHashSet<>();

  public Documents(Scope scope) {
    try (InputStream bytes =
        scope.target.getResourceAsStream("/" + Type.getInternalName(scope.target) + ".class")) {
      new ClassReader(bytes).accept(new Names(), ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    } catch (IOException | IllegalArgumentException unreadable) {
      elements.clear();
    }
    attributes.addAll(optional);
  }

  @Override
  public Value value(Ty type, String hint, Chooser chooser) {
    boolean isStream = type.raw == InputStream.class;
    if (elements.isEmpty()
        || !isStream && type.raw != Reader.class
        || chooser.random().nextInt(4) == 0) {
      return null;
    }
    Scope scope = chooser.scope();
    Value text = new Literal(text(chooser.random()));
    try {
      if (!isStream) {
        return new Fixed(
            new Signature(
                    scope,
                    Ty.of(StringReader.class),
                    StringReader.class.getConstructor(String.class))
                .call(text));
      }
      Signature encode =
          new Signature(scope, Ty.STRING, String.class.getMethod("getBytes", Charset.class));
      Value bytes = encode.call(text, FieldRead.constant(StandardCharsets.class.getField("UTF_8")));
      Constructor<?> stream = ByteArrayInputStream.class.getConstructor(byte[].class);
      return new Fixed(new Signature(scope, Ty.of(ByteArrayInputStream.class), stream).call(bytes));
    } catch (ReflectiveOperationException inNoJdk) {
      return null;
    }
  }

  /** The first element holds the others. Every value is a number, which any parser takes. */
  private String text(Random random) {
    StringBuilder xml = new StringBuilder("<root>");
    String outer = elements.iterator().next();
    int number = 2;
    for (int count = random.nextInt(3); count > 0; count--) {
      xml.append('<').append(outer);
      for (String attribute : attributes) {
        if (!optional.contains(attribute) || random.nextInt(3) == 0) {
          xml.append(' ').append(attribute).append("='").append(number++).append('\'');
        }
      }
      xml.append('>').append(elements.size() == 1 ? String.valueOf(number++) : "");
      for (String inner : elements) {
        if (!inner.equals(outer) && random.nextInt(6) > 0) {
          xml.append('<')
              .append(inner)
              .append('>')
              .append(number++)
              .append("</")
              .append(inner)
              .append('>');
        }
      }
      xml.append("</").append(outer).append('>');
    }
    return xml.append("</root>").toString();
  }

  /** Notes each literal that goes straight into one of the DOM's look-ups. */
  private final class Names extends ClassVisitor {
    private Object literal;

    Names() {
      super(Opcodes.ASM9);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] thrown) {
      return new MethodVisitor(Opcodes.ASM9) {
        @Override
        public void visitLdcInsn(Object value) {
          literal = value;
        }

        @Override
        public void visitMethodInsn(
            int opcode, String owner, String called, String type, boolean isInterface) {
          if (owner.startsWith("org/w3c/dom/")
              && literal instanceof String
              && NAME.matcher((String) literal).matches()) {
            boolean isElement = called.startsWith("getElementsByTagName");
            (isElement ? elements : called.startsWith("has") ? optional : attributes)
                .add((String) literal);
          }
          literal = null;
        }
      };
    }
  }
}
