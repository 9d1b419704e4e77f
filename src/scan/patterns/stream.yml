# Finds where a resource is opened. Whether it leaks is decided in `correctness/resource/`.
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

  - id: unclosed-jdbc
    message: A JDBC resource is opened.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: $SOURCE.getConnection(...)
      - pattern: $CONNECTION.createStatement(...)
      - pattern: $CONNECTION.prepareStatement(...)
      - pattern: $CONNECTION.prepareCall(...)
      - pattern: $STATEMENT.executeQuery(...)

  - id: unclosed-jdbc.helper
    message: A method gives a connection or a statement.
    languages: [java]
    severity: WARNING
    patterns:
      - pattern-either:
          - pattern: java.sql.Connection $NAME = $OPENING;
          - pattern: java.sql.Statement $NAME = $OPENING;
          - pattern: java.sql.PreparedStatement $NAME = $OPENING;
          - pattern: java.sql.CallableStatement $NAME = $OPENING;
          - pattern: (Connection $NAME) = $OPENING
          - pattern: (PreparedStatement $NAME) = $OPENING
      - focus-metavariable: $OPENING

  - id: unclosed-resource
    message: A socket, a channel or an archive is opened.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: new java.net.Socket(...)
      - pattern: new java.net.ServerSocket(...)
      - pattern: new java.net.DatagramSocket(...)
      - pattern: new java.net.MulticastSocket(...)
      - pattern: new java.util.zip.ZipFile(...)
      - pattern: new java.util.jar.JarFile(...)
      - pattern: java.nio.channels.FileChannel.open(...)
      - pattern: java.nio.channels.SocketChannel.open(...)
      - pattern: java.nio.channels.ServerSocketChannel.open(...)
      - pattern: java.nio.channels.DatagramChannel.open(...)
      - pattern: java.nio.file.Files.newByteChannel(...)
      - pattern: (SocketFactory $FACTORY).createSocket(...)
      - pattern: (SSLSocketFactory $FACTORY).createSocket($HOST, $PORT)
