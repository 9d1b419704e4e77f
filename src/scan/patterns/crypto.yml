rules:
  - id: weak-hash
    message: A broken hash function.
    languages: [java]
    severity: WARNING
    patterns:
      - pattern: java.security.MessageDigest.getInstance("$NAME", ...)
      - metavariable-regex:
          metavariable: $NAME
          regex: (?i)(MD[245]|SHA(-?1)?)$

  - id: weak-hash.helper
    message: A broken hash function, through Spring or Commons Codec.
    languages: [java]
    severity: WARNING
    patterns:
      - pattern: DigestUtils.$HASH(...)
      - metavariable-regex:
          metavariable: $HASH
          regex: (md[25]|sha1?)(Hex|Digest|DigestAsHex)?$

  - id: weak-cipher
    message: A broken cipher, or ECB.
    languages: [java]
    severity: WARNING
    patterns:
      - pattern: javax.crypto.Cipher.getInstance("$NAME", ...)
      # RSA has no modes: the ECB in its name means nothing.
      - metavariable-regex:
          metavariable: $NAME
          regex: (?i)((DES|DESede|TripleDES|RC[24]|ARCFOUR|Blowfish)(/|$)|AES(_\d+)?(/ECB/|$))

  - id: unverified-tls
    message: Every certificate or host name is accepted.
    languages: [java]
    severity: ERROR
    pattern-either:
      - pattern: void checkServerTrusted(...) { }
      - pattern: boolean verify(String $HOST, SSLSession $SESSION) { return true; }
      - pattern: $CLIENT.setHostnameVerifier(($HOST, $SESSION) -> true)
      - pattern: $CLIENT.setDefaultHostnameVerifier(($HOST, $SESSION) -> true)
      - pattern: $CLIENT.hostnameVerifier(($HOST, $SESSION) -> true)
