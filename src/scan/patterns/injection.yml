rules:
  # A caller's text counts once it is joined into a query. A method that takes a whole query is
  # only a helper, and its callers are where the flaw would be.
  - id: sql-injection
    message: Outside text becomes part of a query.
    languages: [java]
    severity: ERROR
    mode: taint
    options: &text-only
      taint_assume_safe_booleans: true
      taint_assume_safe_numbers: true
    pattern-sources:
      - &request
        label: REQUEST
        pattern-either:
          - patterns:
              - pattern-either:
                  - pattern: (HttpServletRequest $REQUEST).$GET(...)
                  - pattern: (ServletRequest $REQUEST).$GET(...)
                  - pattern: (Cookie $COOKIE).$GET()
                  - pattern: (MultipartFile $UPLOAD).$GET()
                  - pattern: (Part $UPLOAD).$GET()
              - metavariable-regex:
                  metavariable: $GET
                  regex: get(Parameter(Values)?|Header|QueryString|PathInfo|RequestURI|Value|OriginalFilename|SubmittedFileName)$
          - patterns:
              - pattern: $RESULT $METHOD(..., @$BINDING(...) String $TEXT, ...) { ... }
              - metavariable-regex:
                  metavariable: $BINDING
                  regex: (Request(Param|Header|Body)|PathVariable|CookieValue|(Query|Path|Form|Header|Cookie)Param)$
              - focus-metavariable: $TEXT
      - &caller
        label: CALLER
        patterns:
          - pattern: public $RESULT $METHOD(..., String $TEXT, ...) { ... }
          - focus-metavariable: $TEXT
      - &joined
        label: JOINED
        requires: CALLER
        pattern-either:
          - pattern: $LEFT + $RIGHT
          - pattern: $LEFT += $RIGHT
          - pattern: $LEFT.concat(...)
          - pattern: String.format(...)
          - pattern: $FORMAT.formatted(...)
          - pattern: (StringBuilder $BUILDER).toString()
          - pattern: (StringBuffer $BUILDER).toString()
      # A propagator can't reach back along a chain of appends to the builder at its start.
      - &chained
        label: JOINED
        by-side-effect: true
        patterns:
          - pattern-inside: public $RESULT $METHOD(..., String $TEXT, ...) { ... }
          - pattern-either:
              - pattern: (StringBuilder $BUILDER). ... .append($TEXT)
              - pattern: (StringBuffer $BUILDER). ... .append($TEXT)
          - focus-metavariable: $BUILDER
    pattern-propagators: &through-text
      - pattern: $TO.append($FROM)
        from: $FROM
        to: $TO
    pattern-sanitizers: &not-text
      - patterns:
          - pattern: $OWNER.$CLEAN(...)
          - metavariable-regex:
              metavariable: $CLEAN
              regex: (get|getOrDefault|parse\w+|fromString|length|hashCode|(escape|quote|enquote|sanitize|encode)\w*)$
    pattern-sinks:
      - requires: REQUEST or JOINED
        patterns:
          - pattern-either:
              - patterns:
                  - pattern: $DATABASE.$RUN($QUERY, ...)
                  - metavariable-regex:
                      metavariable: $RUN
                      regex: (execute(Query|(Large)?Update)|prepare(Statement|Call)|create(Native|SQL)?Query|queryFor(Object|List|Map|RowSet))$
              - pattern: (Statement $DATABASE).execute($QUERY, ...)
              - pattern: (Statement $DATABASE).addBatch($QUERY)
              - pattern: (JdbcTemplate $DATABASE).execute($QUERY, ...)
              - pattern: (JdbcTemplate $DATABASE).query($QUERY, ...)
              - pattern: (JdbcTemplate $DATABASE).update($QUERY, ...)
          - focus-metavariable: $QUERY

  - id: command-injection.line
    message: Outside text becomes part of a command line.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources: [*request, *caller, *joined, *chained]
    pattern-propagators: *through-text
    pattern-sanitizers: *not-text
    pattern-sinks:
      - requires: REQUEST or JOINED
        patterns:
          - pattern-either:
              - pattern: Runtime.getRuntime().exec($LINE, ...)
              - pattern: (Runtime $RUNTIME).exec($LINE, ...)
          # In an array, each value is one argument.
          - pattern-not: $RUNTIME.exec(new String[] {...}, ...)
          - pattern-not: $RUNTIME.exec((String[] $WORDS), ...)
          - pattern-not: $RUNTIME.exec($LIST.toArray(...), ...)
          - focus-metavariable: $LINE

  # A shell reads its whole script as code, wherever the text came from.
  - id: command-injection.shell
    message: A shell runs a script that is not constant.
    languages: [java]
    severity: ERROR
    patterns:
      - pattern-either:
          - pattern: new ProcessBuilder($SHELL, $FLAG, $SCRIPT)
          - pattern: $BUILDER.command($SHELL, $FLAG, $SCRIPT)
          - pattern: new String[] {$SHELL, $FLAG, $SCRIPT}
          - pattern: String[] $NAME = {$SHELL, $FLAG, $SCRIPT};
      - metavariable-regex:
          metavariable: $SHELL
          regex: '"(.*/)?((ba|da|k|z)?sh|cmd(\.exe)?)"$'
      - metavariable-regex:
          metavariable: $FLAG
          regex: '"(-c|/c|/C)"$'
      - metavariable-pattern:
          metavariable: $SCRIPT
          patterns:
            - pattern: $LEFT + $RIGHT
      - pattern-not: new ProcessBuilder($SHELL, $FLAG, "...")
      - pattern-not: $BUILDER.command($SHELL, $FLAG, "...")
      - pattern-not: new String[] {$SHELL, $FLAG, "..."}
      - pattern-not: String[] $NAME = {$SHELL, $FLAG, "..."};
      - focus-metavariable: $SCRIPT

  - id: path-traversal
    message: A request's text becomes a path.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources: [*request]
    pattern-propagators: *through-text
    pattern-sanitizers: &only-a-name
      - patterns:
          - pattern: $OWNER.$CLEAN(...)
          - metavariable-regex:
              metavariable: $CLEAN
              regex: (getOrDefault|getFileName|getBaseName|getParent(File)?|parse\w+|fromString|sanitize\w*)$
      - pattern: (Map $NAMES).get(...)
      - pattern: FilenameUtils.getName(...)
    pattern-sinks:
      - requires: REQUEST
        patterns:
          - &makes-a-path
            pattern-either:
              - pattern: new java.io.File(...)
              - pattern: new java.io.FileInputStream((String $NAME), ...)
              - pattern: new java.io.FileOutputStream((String $NAME), ...)
              - pattern: new java.io.FileReader((String $NAME), ...)
              - pattern: new java.io.FileWriter((String $NAME), ...)
              - pattern: java.nio.file.Paths.get(...)
              - pattern: java.nio.file.Path.of(...)
              - pattern: (Path $FOLDER).resolve(...)

  - id: zip-slip
    message: The name of an archive's entry becomes a path.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources:
      - pattern: (ZipEntry $ENTRY).getName()
      - pattern: (JarEntry $ENTRY).getName()
      - pattern: (ArchiveEntry $ENTRY).getName()
      - pattern: (TarArchiveEntry $ENTRY).getName()
      - pattern: (ZipArchiveEntry $ENTRY).getName()
    pattern-sanitizers: *only-a-name
    pattern-sinks:
      - patterns: [*makes-a-path]
