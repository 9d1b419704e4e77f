package sample;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.*;
import javax.servlet.http.HttpServletRequest;
import org.yaml.snakeyaml.Yaml;

class Received {
    Object unfiltered(HttpServletRequest request) throws IOException, ClassNotFoundException {
        return new ObjectInputStream(request.getInputStream()).readObject(); // finding: unsafe-deserialization
    }

    Object filtered(HttpServletRequest request, ObjectInputFilter filter) throws IOException, ClassNotFoundException {
        ObjectInputStream in = new ObjectInputStream(request.getInputStream()); // dismissed: unsafe-deserialization
        in.setObjectInputFilter(filter);
        return in.readObject();
    }

    Object yaml(HttpServletRequest request) {
        return new Yaml().load(request.getParameter("settings")); // finding: unsafe-yaml
    }

    ObjectMapper mapper() {
        return new ObjectMapper().enableDefaultTyping(); // finding: polymorphic-typing
    }
}
