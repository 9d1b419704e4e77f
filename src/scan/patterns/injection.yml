# Each rule has two patterns with the same sinks, and a sink is the argument $VALUE. The taint
# pattern knows what one method shows. The lead takes any argument but a literal, and Burnish follows
# it back. Sinks go by the names of methods: triage, which knows more types, drops the strangers.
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
      # Whether another call passes its arguments on is for Burnish to find out.
      taint_assume_safe_functions: true
    pattern-sources:
      - &request
        pattern-either:
          - patterns:
              - pattern-either:
                  - pattern: (HttpServletRequest $REQUEST).$GET(...)
                  - pattern: (ServletRequest $REQUEST).$GET(...)
                  - pattern: (WebRequest $REQUEST).$GET(...)
                  - pattern: (UriInfo $REQUEST).$GET(...)
                  - pattern: (MultipartFile $REQUEST).$GET()
                  - pattern: (Part $REQUEST).$GET()
                  - pattern: ServletActionContext.getRequest().$GET(...)
                  - pattern: ActionContext.getContext().$GET()
              - metavariable-regex:
                  metavariable: $GET
                  regex: get(Parameter(s|Values|Map|Names)?|Headers?|QueryString|(Query|Path)Parameters|PathInfo|RequestURI|OriginalFilename|SubmittedFileName|InputStream|Reader|Bytes)$
          - pattern: (Cookie $COOKIE).getValue()
          - pattern: (DynaActionForm $FORM).getString(...)
          - patterns:
              - pattern: $RESULT $HANDLER(..., @$BINDING(...) String $TEXT, ...) { ... }
              - metavariable-regex:
                  metavariable: $BINDING
                  regex: (Request(Param|Header|Body|Part)|PathVariable|CookieValue|(Query|Path|Form|Header|Cookie|Matrix)Param)$
              - focus-metavariable: $TEXT
      - &caller
        label: CALLER
        patterns:
          - pattern: public $RESULT $HANDLER(..., String $TEXT, ...) { ... }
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
    pattern-propagators: &passed-on
      - {pattern: $TO.append($FROM), from: $FROM, to: $TO}
      - from: $FROM
        to: $TO
        by-side-effect: false
        patterns:
          - pattern: $TO(..., $FROM, ...)
          - metavariable-regex:
              metavariable: $TO
              regex: (?s).*\.(format(ted)?|concat|append|join|decode|asList|create)$
      - from: $FROM
        to: $TO
        by-side-effect: false
        patterns:
          - pattern: $TO(...)
          - pattern: $FROM.$PASS(...)
          - metavariable-regex:
              metavariable: $PASS
              regex: (trim|strip|substring|concat|getBytes|getFirst|readLine|to(String|LowerCase|UpperCase|CharArray))$
    pattern-sinks:
      - requires: __SOURCE__ or JOINED
        patterns:
          - &sql-injection
            pattern-either:
              - patterns:
                  - pattern: $OWNER.$METHOD($VALUE, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: '(execute(Query|(Large)?Update)|prepare(Statement|Call)|addBatch|batchUpdate|create(Native|SQL)Query|queryFor(Object|List|Map|RowSet|Stream|Int|Long))$'}
              - patterns:
                  - pattern: $OWNER.$METHOD($VALUE, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: '(execute|query|update)$'}
                  - metavariable-regex: {metavariable: $OWNER, regex: '(?is).*(jdbc|statement|stmt)'}
              - patterns:
                  - pattern: $OWNER.$METHOD($VALUE, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: '(execute|query|update)$'}
                  - metavariable-type:
                      metavariable: $OWNER
                      types:
                        - Statement
                        - java.sql.Statement
                        - JdbcTemplate
                        - JdbcOperations
                        - NamedParameterJdbcTemplate
                        - NamedParameterJdbcOperations
                        - org.springframework.jdbc.core.JdbcTemplate
          - focus-metavariable: $VALUE
  - id: sql-injection.lead
    message: Outside text becomes part of a query.
    languages: [java]
    severity: INFO
    patterns:
      - *sql-injection
      - &no-literal
        metavariable-regex:
          metavariable: $VALUE
          regex: (?!("(?:[^"\\]|\\.)*+"\s*\+?\s*)++$|(\d+|true|false|null)$)
      - &value
        focus-metavariable: $VALUE

  - id: jpql-injection
    message: Outside text becomes part of a query.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources: [*request, *caller, *joined]
    pattern-propagators: *passed-on
    pattern-sinks:
      - requires: __SOURCE__ or JOINED
        patterns:
          - &jpql-injection
            patterns:
              - pattern: $OWNER.$METHOD($VALUE, ...)
              - metavariable-regex: {metavariable: $METHOD, regex: 'create(Selection|Mutation)?Query$'}
          - focus-metavariable: $VALUE
  - id: jpql-injection.lead
    message: Outside text becomes part of a query.
    languages: [java]
    severity: INFO
    patterns: [*jpql-injection, *no-literal, *value]

  - id: command-injection
    message: Outside text becomes part of a command.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources: [*request, *caller, *joined]
    pattern-propagators: *passed-on
    pattern-sinks:
      - requires: __SOURCE__ or JOINED
        patterns:
          - &command-injection
            pattern-either:
              - pattern: $RUNTIME.exec($VALUE, ...)
              - pattern: $RUNTIME.exec($COMMAND, $VALUE, ...)
              - pattern: $BUILDER.command(..., $VALUE, ...)
              - pattern: new ProcessBuilder(..., $VALUE, ...)
              - pattern: new java.lang.ProcessBuilder(..., $VALUE, ...)
          - focus-metavariable: $VALUE
  - id: command-injection.lead
    message: Outside text becomes part of a command.
    languages: [java]
    severity: INFO
    patterns: [*command-injection, *no-literal, *value]

  - id: path-traversal
    message: Outside text becomes a path.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources:
      - *request
      - *caller
      # A caller may choose a whole path, but not leave the folder that its text is put in.
      - label: JOINED
        requires: CALLER
        patterns:
          - pattern-either:
              - pattern: $FOLDER + $BELOW
              - pattern: new File($FOLDER, $BELOW)
              - pattern: $FOLDER.resolve($BELOW)
              - pattern: Paths.get($FOLDER, ..., $BELOW, ...)
              - pattern: Path.of($FOLDER, ..., $BELOW, ...)
          - focus-metavariable: $BELOW
    pattern-propagators: *passed-on
    pattern-sinks:
      - requires: __SOURCE__ or JOINED
        patterns:
          - &path-traversal
            pattern-either:
              - patterns:
                  - pattern: new $TYPE(..., $VALUE, ...)
                  - metavariable-regex: {metavariable: $TYPE, regex: '(java\.io\.)?File$'}
              - patterns:
                  - pattern: new $TYPE($VALUE, ...)
                  - metavariable-regex: {metavariable: $TYPE, regex: '(java\.io\.)?(File(InputStream|OutputStream|Reader|Writer)|RandomAccessFile)$'}
              - pattern: Paths.get(..., $VALUE, ...)
              - pattern: java.nio.file.Paths.get(..., $VALUE, ...)
              - pattern: Path.of(..., $VALUE, ...)
              - pattern: java.nio.file.Path.of(..., $VALUE, ...)
              - pattern: $FOLDER.resolve($VALUE)
              - pattern: $FILE.resolveSibling($VALUE)
          - focus-metavariable: $VALUE
  - id: path-traversal.lead
    message: Outside text becomes a path.
    languages: [java]
    severity: INFO
    patterns: [*path-traversal, *no-literal, *value]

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
    pattern-propagators: *passed-on
    pattern-sinks:
      - patterns:
          - *path-traversal
          - focus-metavariable: $VALUE
  - id: zip-slip.lead
    message: The name of an archive's entry becomes a path.
    languages: [java]
    severity: INFO
    patterns: [*path-traversal, *no-literal, *value]

  - id: unsafe-deserialization
    message: Objects are built from outside bytes.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources:
      - *request
      - pattern: (Socket $PEER).getInputStream()
    pattern-propagators: *passed-on
    pattern-sinks:
      - patterns:
          - &unsafe-deserialization
            patterns:
              - pattern: new $TYPE($VALUE, ...)
              - metavariable-regex: {metavariable: $TYPE, regex: '(java\.\w+\.)?(ObjectInputStream|XMLDecoder)$'}
          - focus-metavariable: $VALUE
  - id: unsafe-deserialization.lead
    message: Objects are built from outside bytes.
    languages: [java]
    severity: INFO
    patterns: [*unsafe-deserialization, *no-literal, *value]

  - id: xss
    message: Outside text is written to a page.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources: [*request]
    pattern-propagators: *passed-on
    pattern-sinks:
      - patterns:
          - &xss
            pattern-either:
              - patterns:
                  - pattern: $OWNER.$METHOD(..., $VALUE, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: '(print(ln|f)?|write)$'}
                  - metavariable-regex: {metavariable: $OWNER, regex: '(?!(java\.lang\.)?System\.|Files$)'}
              - patterns:
                  - pattern: $OWNER.$METHOD(..., $VALUE, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: '(append|format)$'}
                  - metavariable-regex: {metavariable: $OWNER, regex: '(?s).*\bget(Writer|Out)\(|(out|pw|\w*[wW]riter)\b'}
              - patterns:
                  - pattern: $OWNER.$METHOD(..., $VALUE, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: '(append|format)$'}
                  - metavariable-type:
                      metavariable: $OWNER
                      types:
                        - PrintWriter
                        - java.io.PrintWriter
                        - Writer
          - focus-metavariable: $VALUE
  - id: xss.lead
    message: Outside text is written to a page.
    languages: [java]
    severity: INFO
    patterns: [*xss, *no-literal, *value]

  - id: log-injection
    message: Outside text is written to a log.
    languages: [java]
    severity: WARNING
    mode: taint
    options: *text-only
    pattern-sources: [*request]
    pattern-propagators: *passed-on
    pattern-sinks:
      - patterns:
          - &log-injection
            patterns:
              - pattern: $OWNER.$METHOD(..., $VALUE, ...)
              - metavariable-regex: {metavariable: $METHOD, regex: '(trace|debug|info|warn(ing)?|error|fatal|severe|config|fine(r|st)?|logp?)$'}
          - focus-metavariable: $VALUE
  - id: log-injection.lead
    message: Outside text is written to a log.
    languages: [java]
    severity: INFO
    patterns: [*log-injection, *no-literal, *value]

  - id: header-injection
    message: Outside text becomes part of a header.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources: [*request]
    pattern-propagators: *passed-on
    pattern-sinks:
      - patterns:
          - &header-injection
            patterns:
              - pattern: $OWNER.$METHOD(..., $VALUE, ...)
              - metavariable-regex: {metavariable: $METHOD, regex: '(set|add)Header$'}
          - focus-metavariable: $VALUE
  - id: header-injection.lead
    message: Outside text becomes part of a header.
    languages: [java]
    severity: INFO
    patterns: [*header-injection, *no-literal, *value]

  - id: ldap-injection
    message: Outside text becomes part of a directory search.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources: [*request]
    pattern-propagators: *passed-on
    pattern-sinks:
      - patterns:
          - &ldap-injection
            patterns:
              - pattern-either:
                  - pattern: $OWNER.$METHOD($VALUE, $FILTER, ...)
                  - pattern: $OWNER.$METHOD($FIRST, $VALUE, ...)
              - metavariable-regex: {metavariable: $METHOD, regex: 'search(ForObject)?$'}
          - focus-metavariable: $VALUE
  - id: ldap-injection.lead
    message: Outside text becomes part of a directory search.
    languages: [java]
    severity: INFO
    patterns: [*ldap-injection, *no-literal, *value]

  - id: xpath-injection
    message: Outside text becomes part of an XPath expression.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources: [*request]
    pattern-propagators: *passed-on
    pattern-sinks:
      - patterns:
          - &xpath-injection
            patterns:
              - pattern: $OWNER.$METHOD($VALUE, ...)
              - metavariable-regex: {metavariable: $METHOD, regex: '(evaluate(Expression)?|compile|select(Nodes|SingleNode))$'}
              - metavariable-regex: {metavariable: $OWNER, regex: '(?!(java\.util\.regex\.)?Pattern$)'}
          - focus-metavariable: $VALUE
  - id: xpath-injection.lead
    message: Outside text becomes part of an XPath expression.
    languages: [java]
    severity: INFO
    patterns: [*xpath-injection, *no-literal, *value]

  - id: open-redirect
    message: Outside text decides where a redirect goes.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources: [*request]
    pattern-propagators: *passed-on
    pattern-sinks:
      - patterns:
          - &open-redirect
            pattern-either:
              - patterns:
                  - pattern: $OWNER.$METHOD($VALUE, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: '(sendRedirect|seeOther|temporaryRedirect)$'}
              - patterns:
                  - pattern: $OWNER.$METHOD($NAME, $VALUE)
                  - metavariable-regex: {metavariable: $METHOD, regex: '((set|add)H|h)eader$'}
                  - metavariable-regex: {metavariable: $NAME, regex: '(?i)("location"|(\w+\.)*location)$'}
              - pattern: new RedirectView($VALUE, ...)
              - patterns:
                  - pattern: $PREFIX + $VALUE
                  - metavariable-regex: {metavariable: $PREFIX, regex: '"redirect:"$'}
          - focus-metavariable: $VALUE
  - id: open-redirect.lead
    message: Outside text decides where a redirect goes.
    languages: [java]
    severity: INFO
    patterns: [*open-redirect, *no-literal, *value]

  - id: ssrf
    message: Outside text decides where a request goes.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources: [*request]
    pattern-propagators: *passed-on
    pattern-sinks:
      - patterns:
          - &ssrf
            pattern-either:
              - patterns:
                  - pattern: new $TYPE($VALUE, ...)
                  - metavariable-regex: {metavariable: $TYPE, regex: '(\w+\.)*(URL|URI|Socket|Http(Get|Post|Put|Patch|Delete|Head))$'}
              - pattern: new URL($PROTOCOL, $VALUE, ...)
              - pattern: URI.create($VALUE)
              - pattern: java.net.URI.create($VALUE)
              - pattern: HttpRequest.newBuilder($VALUE)
              - pattern: Jsoup.connect($VALUE)
              - patterns:
                  - pattern: $OWNER.$METHOD($VALUE, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: '((get|post|patch)For(Object|Entity|Location)|exchange|uri|url|target)$'}
          - focus-metavariable: $VALUE
  - id: ssrf.lead
    message: Outside text decides where a request goes.
    languages: [java]
    severity: INFO
    patterns: [*ssrf, *no-literal, *value]

  - id: regex-injection
    message: Outside text becomes part of a regular expression.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources: [*request]
    pattern-propagators: *passed-on
    pattern-sinks:
      - patterns:
          - &regex-injection
            pattern-either:
              - pattern: java.util.regex.Pattern.compile($VALUE, ...)
              - pattern: Pattern.compile($VALUE, ...)
              - patterns:
                  - pattern: $OWNER.$METHOD($VALUE, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: '(matches|replaceAll|replaceFirst|split)$'}
          - focus-metavariable: $VALUE
  - id: regex-injection.lead
    message: Outside text becomes part of a regular expression.
    languages: [java]
    severity: INFO
    patterns: [*regex-injection, *no-literal, *value]

  - id: script-injection
    message: Outside text is run as a script.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources: [*request]
    pattern-propagators: *passed-on
    pattern-sinks:
      - patterns:
          - &script-injection
            pattern-either:
              - patterns:
                  - pattern: $OWNER.$METHOD($VALUE, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: '(eval|evaluate|parseClass)$'}
                  - metavariable-regex: {metavariable: $OWNER, regex: '(?is)(?!.*xpath|MVEL|Velocity)'}
              - pattern: (GroovyShell $SHELL).parse($VALUE, ...)
              - pattern: Eval.me($VALUE)
              - pattern: $CONTEXT.evaluateString($SCOPE, $VALUE, ...)
          - focus-metavariable: $VALUE
  - id: script-injection.lead
    message: Outside text is run as a script.
    languages: [java]
    severity: INFO
    patterns: [*script-injection, *no-literal, *value]

  - id: expression-injection
    message: Outside text is evaluated as an expression.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources: [*request]
    pattern-propagators: *passed-on
    pattern-sinks:
      - patterns:
          - &expression-injection
            pattern-either:
              - patterns:
                  - pattern: $OWNER.$METHOD($VALUE, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: '(parseExpression|parseRaw|compileExpression|createExpression|eval(ToString|ToBoolean)?|findValue|buildConstraintViolationWithTemplate)$'}
              - patterns:
                  - pattern: $OWNER.$METHOD($FIRST, $VALUE, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: 'create(Value|Method)Expression$'}
              - pattern: Ognl.getValue($VALUE, ...)
              - pattern: Ognl.setValue($VALUE, ...)
          - focus-metavariable: $VALUE
  - id: expression-injection.lead
    message: Outside text is evaluated as an expression.
    languages: [java]
    severity: INFO
    patterns: [*expression-injection, *no-literal, *value]

  - id: template-injection
    message: Outside text becomes a template.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources: [*request]
    pattern-propagators: *passed-on
    pattern-sinks:
      - patterns:
          - &template-injection
            pattern-either:
              - pattern: $ENGINE.evaluate($CONTEXT, $WRITER, $TAG, $VALUE)
              - pattern: new Template($NAME, $VALUE, ...)
              - pattern: $LOADER.putTemplate($NAME, $VALUE, ...)
              - pattern: $ENGINE.compileInline($VALUE, ...)
              - pattern: $ENGINE.getLiteralTemplate($VALUE)
              - pattern: (Jinjava $ENGINE).render($VALUE, ...)
          - focus-metavariable: $VALUE
  - id: template-injection.lead
    message: Outside text becomes a template.
    languages: [java]
    severity: INFO
    patterns: [*template-injection, *no-literal, *value]

  - id: jndi-injection
    message: Outside text is looked up by JNDI.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources: [*request]
    pattern-propagators: *passed-on
    pattern-sinks:
      - patterns:
          - &jndi-injection
            patterns:
              - pattern: $OWNER.$METHOD($VALUE, ...)
              - metavariable-regex: {metavariable: $METHOD, regex: '(lookup(Link)?|doLookup)$'}
          - focus-metavariable: $VALUE
  - id: jndi-injection.lead
    message: Outside text is looked up by JNDI.
    languages: [java]
    severity: INFO
    patterns: [*jndi-injection, *no-literal, *value]

  - id: unsafe-reflection
    message: Outside text names a class or a method.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources: [*request]
    pattern-propagators: *passed-on
    pattern-sinks:
      - patterns:
          - &unsafe-reflection
            pattern-either:
              - pattern: Class.forName($VALUE, ...)
              - patterns:
                  - pattern: $OWNER.$METHOD($VALUE, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: '(loadClass|get(Declared)?Method)$'}
          - focus-metavariable: $VALUE
  - id: unsafe-reflection.lead
    message: Outside text names a class or a method.
    languages: [java]
    severity: INFO
    patterns: [*unsafe-reflection, *no-literal, *value]

  - id: format-string-injection
    message: Outside text becomes a format.
    languages: [java]
    severity: WARNING
    mode: taint
    options: *text-only
    pattern-sources: [*request]
    pattern-propagators: *passed-on
    pattern-sinks:
      - patterns:
          - &format-string-injection
            pattern-either:
              - patterns:
                  - pattern: $OWNER.$METHOD($VALUE, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: '(format|printf)$'}
              - patterns:
                  - pattern: $OWNER.$METHOD($FIRST, $VALUE, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: '(format|printf)$'}
                  - metavariable-regex: {metavariable: $FIRST, regex: '(?is)(?!").*locale'}
          - focus-metavariable: $VALUE
  - id: format-string-injection.lead
    message: Outside text becomes a format.
    languages: [java]
    severity: INFO
    patterns: [*format-string-injection, *no-literal, *value]

  - id: trust-boundary
    message: A request's text is stored in the session.
    languages: [java]
    severity: WARNING
    mode: taint
    options: *text-only
    pattern-sources: [*request]
    pattern-propagators: *passed-on
    pattern-sinks:
      - patterns:
          - &trust-boundary
            pattern-either:
              - patterns:
                  - pattern: $OWNER.$METHOD(..., $VALUE, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: '(setAttribute|putValue)$'}
                  - metavariable-regex: {metavariable: $OWNER, regex: '(?is).*session'}
              - patterns:
                  - pattern: $OWNER.$METHOD(..., $VALUE, ...)
                  - metavariable-regex: {metavariable: $METHOD, regex: '(setAttribute|putValue)$'}
                  - metavariable-type:
                      metavariable: $OWNER
                      types:
                        - HttpSession
                        - javax.servlet.http.HttpSession
                        - jakarta.servlet.http.HttpSession
          - focus-metavariable: $VALUE
  - id: trust-boundary.lead
    message: A request's text is stored in the session.
    languages: [java]
    severity: INFO
    patterns: [*trust-boundary, *no-literal, *value]

  - id: request-forwarding
    message: Outside text decides where a request is forwarded.
    languages: [java]
    severity: ERROR
    mode: taint
    options: *text-only
    pattern-sources: [*request]
    pattern-propagators: *passed-on
    pattern-sinks:
      - patterns:
          - &request-forwarding
            pattern-either:
              - pattern: $OWNER.getRequestDispatcher($VALUE)
              - patterns:
                  - pattern: $PREFIX + $VALUE
                  - metavariable-regex: {metavariable: $PREFIX, regex: '"forward:"$'}
          - focus-metavariable: $VALUE
  - id: request-forwarding.lead
    message: Outside text decides where a request is forwarded.
    languages: [java]
    severity: INFO
    patterns: [*request-forwarding, *no-literal, *value]
