# Each rule follows a new factory to the call that puts it to work. A factory that is given to
# another method may be made safe there, so it is not reported.
rules:
  - id: xxe.parser
    message: An XML parser loads external entities.
    languages: [java]
    severity: ERROR
    mode: taint
    pattern-sources:
      - pattern: javax.xml.parsers.DocumentBuilderFactory.$NEW(...)
      - pattern: javax.xml.parsers.SAXParserFactory.$NEW(...)
      - pattern: javax.xml.stream.XMLInputFactory.$NEW(...)
    pattern-sanitizers: &made-safe
      - by-side-effect: true
        patterns:
          - pattern-either:
              - patterns:
                  - pattern: $FACTORY.$SET($KEY, true)
                  - metavariable-regex:
                      metavariable: $KEY
                      constant-propagation: true
                      regex: (?i).*(disallow.?doctype|secure.processing)
              - pattern: $FACTORY.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true)
              - pattern: $FACTORY.setFeature(javax.xml.XMLConstants.FEATURE_SECURE_PROCESSING, true)
              - pattern: $FACTORY.setFeature("http://xml.org/sax/features/external-general-entities", false)
              - patterns:
                  - pattern: $FACTORY.$SET($KEY, $VALUE)
                  - metavariable-regex:
                      metavariable: $KEY
                      regex: (?i).*(disallow.?doctype|external.?general|access.?external.?dtd|support.?dtd|supporting.?external)
                  - metavariable-regex:
                      metavariable: $VALUE
                      regex: (false|Boolean\.FALSE|"")$
                  - pattern-not-regex: (?i)disallow.?doctype
              - patterns:
                  - pattern: $FACTORY.setFeature($KEY, $VALUE)
                  - pattern-not: $FACTORY.setFeature("...", $VALUE)
              - pattern: $FACTORY.setEntityResolver(...)
              - pattern: $FACTORY.setXMLResolver(...)
              - patterns:
                  - pattern: $HELPER(..., $FACTORY, ...);
                  # The factory itself, and not something that it has parsed.
                  - metavariable-regex:
                      metavariable: $FACTORY
                      regex: '[\w$.]+$'
          - focus-metavariable: $FACTORY
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $FACTORY.newDocumentBuilder()
              - pattern: $FACTORY.newSAXParser()
              - pattern: $FACTORY.createXMLStreamReader(...)
              - pattern: $FACTORY.createXMLEventReader(...)

  - id: xxe.reader
    message: An XML reader loads external entities.
    languages: [java]
    severity: ERROR
    mode: taint
    pattern-sources:
      - pattern: org.xml.sax.helpers.XMLReaderFactory.createXMLReader(...)
    pattern-sanitizers: *made-safe
    pattern-sinks:
      - pattern: $READER.parse(...)

  # A transformer parses only what it gets as a stream. Most just write out a DOM.
  - id: xxe.transformer
    message: An XML transformer loads external entities.
    languages: [java]
    severity: ERROR
    mode: taint
    pattern-sources:
      - pattern: javax.xml.transform.TransformerFactory.$NEW(...)
    pattern-sanitizers: *made-safe
    pattern-sinks:
      - pattern: $TRANSFORMER.transform(new StreamSource(...), ...)
      - pattern: $TRANSFORMER.transform((StreamSource $INPUT), ...)
