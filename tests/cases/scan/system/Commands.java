package sample;

import java.io.IOException;
import javax.servlet.http.HttpServletRequest;

public class Commands {
    public void line(String host) throws IOException {
        Runtime.getRuntime().exec("traceroute -n " + host); // fixed: command-injection
    }

    public void shell(String host) throws IOException {
        String[] command = {"/bin/bash", "-c", "ping -c 1 " + host};
        Runtime.getRuntime().exec(command); // fixed: command-injection
    }

    public void pipeline(String word) throws IOException {
        new ProcessBuilder("sh", "-c", "grep -e '" + word + "' app.log | wc -l").start(); // fixed: command-injection
    }

    public void windows(String host) throws IOException {
        new ProcessBuilder("cmd", "/c", "ping " + host).start(); // finding: command-injection
    }

    void separate(HttpServletRequest request) throws IOException {
        new ProcessBuilder("git", "log", "--author=" + request.getParameter("author")).start(); // dismissed: command-injection
    }
}
