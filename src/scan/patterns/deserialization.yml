rules:
  - id: unsafe-deserialization
    message: Objects are built from the network's bytes.
    languages: [java]
    severity: ERROR
    mode: taint
    pattern-sources:
      - pattern: (HttpServletRequest $REQUEST).getInputStream()
      - pattern: (HttpServletRequest $REQUEST).getParameter(...)
      - pattern: (HttpServletRequest $REQUEST).getHeader(...)
      - pattern: (ServletRequest $REQUEST).getInputStream()
      - pattern: (Cookie $COOKIE).getValue()
      - pattern: (MultipartFile $UPLOAD).getInputStream()
      - pattern: (MultipartFile $UPLOAD).getBytes()
      - pattern: (Socket $PEER).getInputStream()
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: new java.io.ObjectInputStream(...)
              - pattern: new java.beans.XMLDecoder(...)
          - pattern-not-inside: |
              $TYPE $IN = new ObjectInputStream(...);
              ...
              $IN.setObjectInputFilter(...);
          - pattern-not-inside: |
              try ($TYPE $IN = new ObjectInputStream(...)) { ... $IN.setObjectInputFilter(...); ... }
