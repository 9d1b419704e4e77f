package burnish.compile;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.URI;
import javax.tools.SimpleJavaFileObject;

/** A class file that never reaches the disk. */
final class Unwritten extends SimpleJavaFileObject {
  Unwritten() {
    super(URI.create("unwritten:/Unwritten.class"), Kind.CLASS);
  }

  @Override
  public OutputStream openOutputStream() {
    return new ByteArrayOutputStream();
  }
}
