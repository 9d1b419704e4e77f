import com.thoughtworks.xstream.XStream;
import com.thoughtworks.xstream.security.AnyTypePermission;
import com.thoughtworks.xstream.security.NoTypePermission;
import java.io.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;
import org.yaml.snakeyaml.Yaml;

class Machine {
    void prefixes(File file, Path path, String folder) throws IOException {
        // ruleid: path-prefix-check
        file.getCanonicalPath().startsWith(folder);
        String text = path.normalize().toString();
        // ruleid: path-prefix-check
        text.startsWith(folder);
        // ok: path-prefix-check
        path.normalize().startsWith(folder);
    }

    void objects(ObjectMapper mapper, XStream xstream, PolymorphicTypeValidator own) {
        // ruleid: unsafe-yaml
        new Yaml();
        // ok: unsafe-yaml
        new YamlMapper();
        // ruleid: polymorphic-typing
        mapper.enableDefaultTyping();
        // ruleid: polymorphic-typing
        mapper.activateDefaultTyping(LaissezFaireSubTypeValidator.instance, DefaultTyping.NON_FINAL);
        // ok: polymorphic-typing
        mapper.activateDefaultTyping(own);
        // ruleid: polymorphic-typing
        xstream.addPermission(AnyTypePermission.ANY);
        // ok: polymorphic-typing
        xstream.addPermission(NoTypePermission.NONE);
    }

    void files(File file, Set<PosixFilePermission> mode) throws IOException {
        // ruleid: insecure-temp-file, temp-directory-race
        File.createTempFile("report", ".csv");
        // ok: insecure-temp-file, temp-directory-race
        Files.createTempFile("report", ".csv");
        // ruleid: world-writable-file
        file.setWritable(true, false);
        // ok: world-writable-file
        file.setWritable(true);
        // ruleid: world-writable-file
        PosixFilePermissions.fromString("rw-rw-rw-");
        // ok: world-writable-file
        PosixFilePermissions.fromString("rwxrwxr-x");
        // ruleid: world-writable-file
        mode.add(PosixFilePermission.OTHERS_WRITE);
        // ruleid: world-writable-file
        EnumSet.of(PosixFilePermission.OWNER_WRITE, PosixFilePermission.OTHERS_WRITE);
        // ok: world-writable-file
        mode.remove(PosixFilePermission.OTHERS_WRITE);
    }
}
