rules:
  - id: permissive-cors
    message: Every origin may send credentials.
    languages: [java]
    severity: WARNING
    pattern-either:
      - patterns:
          - pattern: $RESPONSE.$SET($HEADER, $ORIGIN)
          - metavariable-regex: {metavariable: $SET, regex: '(set|add)Header$'}
          - metavariable-regex: {metavariable: $HEADER, regex: '(?i).*allow[-_]origin'}
      - patterns:
          - pattern: $SETTINGS.$ALLOW(...)
          - metavariable-regex:
              metavariable: $ALLOW
              regex: (allowed|addAllowed|setAllowed)Origin(Pattern)?s?$
      - pattern: '@CrossOrigin(...)'

  - id: csrf-disabled
    message: CSRF protection may be switched off.
    languages: [java]
    severity: WARNING
    pattern: $HTTP.csrf(...)

  - id: stack-trace-in-response
    message: A stack trace may be sent to the visitor.
    languages: [java]
    severity: INFO
    pattern-either:
      - patterns:
          - pattern: $ERROR.printStackTrace($WRITER)
          - pattern-not: $ERROR.printStackTrace(System.$STREAM)
      - patterns:
          - pattern: $OWNER.$TRACE(...)
          - metavariable-regex: {metavariable: $TRACE, regex: 'get(Full)?StackTrace(AsString)?$'}
