package org.yaml.snakeyaml;

public class Yaml {
    public native <T> T load(String yaml);
}
