package correctness;

import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.Stream;

class Streams {
    private InputStream kept;

    long closedOnlyOnSuccess(File file) throws IOException {
        final BufferedReader reader = new BufferedReader(new FileReader(file)); // fixed: unclosed-stream
        long lines = reader.lines().count();

        reader.close();
        return lines;
    }

    void twoStreams(File from, File to) throws IOException {
        InputStream in = new FileInputStream(from); // fixed: unclosed-stream
        OutputStream out = new FileOutputStream(to); // fixed: unclosed-stream
        in.transferTo(out);
        out.close();
        in.close();
        from.delete();
    }

    long readBackAfterClosing(Path path) throws IOException {
        Writer out = Files.newBufferedWriter(path); // fixed: unclosed-stream
        String text = """
            kept as it is
            """;
        out.write(text);
        out.close();
        return Files.size(path) - text.length();
    }

    void wrappedLater(File file) throws IOException {
        FileOutputStream bytes = new FileOutputStream(file); // fixed: unclosed-stream
        Writer out = new OutputStreamWriter(bytes);
        out.write("a");
        out.close();
    }

    Properties loaded(File file) {
        Properties settings = new Properties();
        try {
            InputStream in = new FileInputStream(file); // fixed: unclosed-stream
            settings.load(in);
        } catch (IOException e) {
            settings.clear();
        }
        return settings;
    }

    void nameless(Properties settings, File file) throws IOException {
        settings.load(new FileInputStream(file)); // fixed: unclosed-stream
        settings.load(getClass().getResourceAsStream("defaults")); // fixed: unclosed-stream
    }

    String firstLine(File file) throws FileNotFoundException {
        return new Scanner(file).nextLine(); // fixed: unclosed-stream
    }

    void openedAfterAnEffect(Path path, File file) throws IOException {
        Files.copy(Files.createFile(path), new FileOutputStream(file)); // finding: unclosed-stream
    }

    long namelessLines(Path path) throws IOException {
        return Files.lines(path).filter(String::isEmpty).count(); // fixed: unclosed-stream
    }

    void closeWouldThrow(File file) throws FileNotFoundException {
        InputStream in = new FileInputStream(file); // finding: unclosed-stream
        in.mark(1);
    }

    int managed(File file) throws IOException {
        try (InputStream in = new BufferedInputStream(new FileInputStream(file))) {
            return in.read();
        }
    }

    int managedByItsWrapper(File file) throws IOException {
        InputStream in = new FileInputStream(file);
        try (Reader reader = new InputStreamReader(in)) {
            return reader.read();
        }
    }

    int closedInFinally(File file) throws IOException {
        InputStream in = new FileInputStream(file);
        try {
            return in.read();
        } finally {
            in.close();
        }
    }

    void emptied(File file) throws IOException {
        new FileOutputStream(file).close();
    }

    Reader returned(File file) throws IOException {
        InputStream in = new FileInputStream(file); // dismissed: unclosed-stream
        in.skip(3);
        return new InputStreamReader(in);
    }

    Stream<String> returnedAsView(File file) throws IOException {
        BufferedReader reader = new BufferedReader(new FileReader(file)); // dismissed: unclosed-stream
        return reader.lines().map(String::trim);
    }

    Stream<String> withoutHeader(Path path) throws IOException {
        Stream<String> lines = Files.lines(path); // dismissed: unclosed-stream
        return lines.skip(1);
    }

    void lockedUntilExit(File file) throws IOException {
        RandomAccessFile lock = new RandomAccessFile(file, "rw");
        lock.getChannel().lock();
    }

    void standardOutput() throws IOException {
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        out.write('a');
    }

    void stored(File file) throws IOException {
        InputStream in = new FileInputStream(file); // dismissed: unclosed-stream
        kept = in;
    }

    void handedOver(File file, Consumer<InputStream> owner) throws IOException {
        InputStream in = new FileInputStream(file);
        owner.accept(in);
    }

    Runnable captured(File file) throws IOException {
        PrintWriter log = new PrintWriter(file); // dismissed: unclosed-stream
        return () -> log.println("later");
    }

    int declaredEarlier(File file) {
        InputStream in = null;
        try {
            in = new FileInputStream(file); // fixed: unclosed-stream
            int first = skipHeader(in);
            in.close();
            return first;
        } catch (IOException e) {
            return -1;
        }
    }

    private static int skipHeader(InputStream in) throws IOException {
        in.skip(4);
        return in.read();
    }

    void closedByHelper(File file) throws IOException {
        InputStream in = new FileInputStream(file);
        in.read();
        finish(in);
    }

    private static void finish(Closeable resource) throws IOException {
        resource.close();
    }

    List<String> entries(File file) throws IOException {
        java.util.zip.ZipFile zip = new java.util.zip.ZipFile(file); // fixed: unclosed-resource
        List<String> names = new ArrayList<>();
        for (java.util.zip.ZipEntry entry : Collections.list(zip.entries())) {
            names.add(entry.getName());
        }
        return names;
    }

    InputStream entry(File file) throws IOException {
        java.util.zip.ZipFile zip = new java.util.zip.ZipFile(file); // dismissed: unclosed-resource
        return zip.getInputStream(zip.getEntry("a"));
    }

    String greeting(String host, int port) throws IOException {
        java.net.Socket socket = new java.net.Socket(host, port); // fixed: unclosed-resource
        BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream()));
        return in.readLine();
    }

    int closedThroughItsStream(String host, int port) throws IOException {
        java.net.Socket socket = new java.net.Socket(host, port);
        try (InputStream in = socket.getInputStream()) {
            return in.read();
        }
    }
}
