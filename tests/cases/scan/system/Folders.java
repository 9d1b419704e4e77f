package sample;

import java.io.*;
import java.nio.file.*;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import javax.servlet.http.HttpServletRequest;

class Folders {
    private Path uploads;

    byte[] download(HttpServletRequest request) throws IOException {
        return Files.readAllBytes(uploads.resolve(request.getParameter("name"))); // fixed: path-traversal
    }

    boolean anywhere(HttpServletRequest request) {
        return new File(request.getParameter("name")).delete(); // finding: path-traversal
    }

    Path checked(HttpServletRequest request) {
        Path file = uploads.resolve(request.getParameter("name")).normalize(); // dismissed: path-traversal
        if (!file.startsWith(uploads)) {
            throw new IllegalArgumentException();
        }
        return file;
    }

    boolean isInside(File file, File folder) throws IOException {
        return file.getCanonicalPath().startsWith(folder.getCanonicalPath()); // fixed: path-prefix-check
    }

    void unpack(ZipInputStream zip, File folder) throws IOException {
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            File target = new File(folder, entry.getName()); // fixed: zip-slip
            Files.copy(zip, target.toPath());
        }
    }

    File report() throws IOException {
        return File.createTempFile("report", ".csv"); // fixed: insecure-temp-file
    }

    File workspace() throws IOException {
        File folder = File.createTempFile("work", ""); // fixed: temp-directory-race
        folder.delete();
        folder.mkdir();
        return folder;
    }

    boolean share(File file) {
        return file.setWritable(true, false); // finding: world-writable-file
    }
}
