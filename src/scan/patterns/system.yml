rules:
  - id: path-prefix-check
    message: A path is compared with its folder as text.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: $FILE.getCanonicalPath().startsWith($FOLDER)
      - pattern: $FILE.getAbsolutePath().startsWith($FOLDER)
      - pattern: $FILE.getPath().startsWith($FOLDER)
      - pattern: $FILE.toString().startsWith($FOLDER)
      - patterns:
          - pattern-regex: \A[\s\S]*(getCanonical|normalize\(|toRealPath)[\s\S]*
          - pattern: (String $PATH).startsWith($FOLDER)

  - id: unsafe-yaml
    message: YAML is loaded with a constructor that builds any class.
    languages: [java]
    severity: ERROR
    pattern: new org.yaml.snakeyaml.Yaml(...)

  - id: polymorphic-typing
    message: A document may name any class to be built.
    languages: [java]
    severity: ERROR
    pattern-either:
      - pattern: $MAPPER.enableDefaultTyping(...)
      - pattern: $MAPPER.enableDefaultTypingAsProperty(...)
      - patterns:
          - pattern-either:
              - pattern: $MAPPER.activateDefaultTyping($VALIDATOR, ...)
              - pattern: $MAPPER.activateDefaultTypingAsProperty($VALIDATOR, ...)
          - metavariable-regex:
              metavariable: $VALIDATOR
              regex: (?s).*(LaissezFaireSubTypeValidator|allowIf(Base|Sub)Type\(Object\.class\))
      - pattern: $XSTREAM.addPermission(com.thoughtworks.xstream.security.AnyTypePermission.ANY)
      - pattern: $XSTREAM.addPermission(new com.thoughtworks.xstream.security.AnyTypePermission())

  - id: insecure-temp-file
    message: Other users can read a temporary file.
    languages: [java]
    severity: WARNING
    pattern: java.io.File.createTempFile(...)

  - id: temp-directory-race
    message: A temporary file is deleted to make a folder.
    languages: [java]
    severity: WARNING
    pattern: java.io.File.createTempFile(...)

  - id: world-writable-file
    message: Every user may write to a file.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: $FILE.setWritable(true, false)
      - patterns:
          - pattern: java.nio.file.attribute.PosixFilePermissions.fromString($MODE)
          - metavariable-regex:
              metavariable: $MODE
              constant-propagation: true
              regex: '"?[rwx-]{7}w[x-]"?$'
      - pattern: $SET.add(java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE)
      - pattern: $SET.of(..., java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE, ...)
