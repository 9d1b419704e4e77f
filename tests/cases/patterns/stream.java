import java.io.*;
import java.net.Socket;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.sql.*;
import java.util.zip.ZipFile;

class Openings {
    void streams(File file, Path path) throws IOException {
        // ruleid: unclosed-stream
        InputStream in = new FileInputStream(file);
        // ruleid: unclosed-stream
        Files.lines(path).count();
        // ok: unclosed-stream
        Files.readAllLines(path);
        // ok: unclosed-stream
        OutputStream out = new FileOutputStream(FileDescriptor.out);
    }

    void jdbc(Connection connection, String sql) throws SQLException {
        // ruleid: unclosed-jdbc
        connection.prepareStatement(sql).execute();
        // ok: unclosed-jdbc
        connection.commit();
        // ruleid: unclosed-jdbc.helper
        PreparedStatement statement = prepare(connection, sql);
        // ruleid: unclosed-jdbc.helper
        connection = connect();
        // ok: unclosed-jdbc.helper
        String name = describe(connection);
    }

    void others(File file, Path path, String host) throws IOException {
        // ruleid: unclosed-resource
        ZipFile zip = new ZipFile(file);
        // ruleid: unclosed-resource
        Socket socket = new Socket(host, 7);
        // ruleid: unclosed-resource
        FileChannel channel = FileChannel.open(path);
        // ok: unclosed-resource
        File other = new File(host);
    }
}
