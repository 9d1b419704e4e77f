# Finds where a file or an address is opened. Whether the stream leaks is decided in `stream/`.
rules:
  - id: unclosed-stream
    message: A stream is opened outside try-with-resources.
    languages: [java]
    severity: WARNING
    patterns:
      - pattern-either:
          - pattern: new java.io.FileInputStream(...)
          - pattern: new java.io.FileOutputStream(...)
          - pattern: new java.io.FileReader(...)
          - pattern: new java.io.FileWriter(...)
          - pattern: new java.io.RandomAccessFile(...)
          - pattern: new java.io.PrintWriter((String $NAME), ...)
          - pattern: new java.io.PrintWriter((File $FILE), ...)
          - pattern: new java.io.PrintStream((String $NAME), ...)
          - pattern: new java.io.PrintStream((File $FILE), ...)
          - pattern: new java.util.Scanner((File $FILE), ...)
          - pattern: new java.util.Scanner((Path $FILE), ...)
          - pattern: (URL $ADDRESS).openStream()
          - pattern: $LOADER.getResourceAsStream(...)
          - patterns:
              - pattern: java.nio.file.Files.$OPEN(...)
              - metavariable-regex:
                  metavariable: $OPEN
                  regex: (new(InputStream|OutputStream|BufferedReader|BufferedWriter|DirectoryStream)|lines|list|walk|find)$
      # A descriptor, such as standard output, belongs to whoever opened it.
      - pattern-not: new $STREAM(FileDescriptor.$STANDARD)
      - pattern-not: new $STREAM((FileDescriptor $SHARED))
      - pattern-not: new $STREAM($OTHER.getFD())
