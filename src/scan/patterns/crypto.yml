# Most of these find every use of an API, and triage decides which are flaws.
rules:
  - id: weak-hash
    message: A hash function, which may be a broken one.
    languages: [java]
    severity: WARNING
    pattern: java.security.MessageDigest.getInstance(...)

  - id: weak-hash.helper
    message: A broken hash function, through Spring, Guava or Commons Codec.
    languages: [java]
    severity: WARNING
    patterns:
      - pattern-either:
          - pattern: DigestUtils.$HASH(...)
          - pattern: org.apache.commons.codec.digest.DigestUtils.$HASH(...)
          - pattern: org.springframework.util.DigestUtils.$HASH(...)
          - pattern: com.google.common.hash.Hashing.$HASH()
      - metavariable-regex:
          metavariable: $HASH
          regex: (md[25]|sha1?|getMd[25]|getSha1?|get(?=Digest))(Hex|Digest|DigestAsHex)?$

  - id: weak-password-hash
    message: A fast hash function, which may be given a password.
    languages: [java]
    severity: WARNING
    pattern: java.security.MessageDigest.getInstance(...)

  - id: weak-password-hash.helper
    message: The same, through Spring, Guava or Commons Codec.
    languages: [java]
    severity: WARNING
    patterns:
      - pattern-either:
          - pattern: DigestUtils.$HASH(...)
          - pattern: org.apache.commons.codec.digest.DigestUtils.$HASH(...)
          - pattern: org.springframework.util.DigestUtils.$HASH(...)
          - pattern: com.google.common.hash.Hashing.$HASH()
      - metavariable-regex:
          metavariable: $HASH
          regex: (md[25]|sha[\d_]*)(Hex|Digest|DigestAsHex)?$

  - id: weak-cipher
    message: A cipher, which may be a broken one.
    languages: [java]
    severity: WARNING
    pattern: javax.crypto.Cipher.getInstance(...)

  - id: rsa-without-padding
    message: A cipher, which may be plain RSA.
    languages: [java]
    severity: WARNING
    pattern: javax.crypto.Cipher.getInstance(...)

  - id: weak-signature
    message: A signature, whose hash function may be broken.
    languages: [java]
    severity: WARNING
    pattern: java.security.Signature.getInstance(...)

  - id: null-cipher
    message: A cipher that does nothing.
    languages: [java]
    severity: WARNING
    pattern: new javax.crypto.NullCipher()

  - id: static-iv
    message: An initialisation vector, which may be fixed.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: new javax.crypto.spec.IvParameterSpec(...)
      - pattern: new javax.crypto.spec.GCMParameterSpec(...)

  - id: weak-key-size
    message: The size of a new key pair.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: $GENERATOR.initialize($BITS)
      - pattern: $GENERATOR.initialize($BITS, $RANDOM)
      - pattern: new java.security.spec.RSAKeyGenParameterSpec(...)

  - id: weak-random
    message: A predictable generator, whose output may become a secret.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: new java.util.Random(...)
      - pattern: new java.util.SplittableRandom(...)
      - pattern: java.util.concurrent.ThreadLocalRandom.current()
      - pattern: Math.random()
      - pattern: java.lang.Math.random()

  - id: weak-random.helper
    message: The same, through Commons Lang.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: RandomStringUtils.$DRAW(...)
      - pattern: org.apache.commons.lang.RandomStringUtils.$DRAW(...)
      - pattern: org.apache.commons.lang3.RandomStringUtils.$DRAW(...)
      - pattern: org.apache.commons.lang3.RandomUtils.$DRAW(...)

  - id: predictable-seed
    message: A seed, which may be a constant or the time.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: new java.security.SecureRandom($SEED)
      - pattern: $RANDOM.setSeed($SEED)

  - id: unverified-tls
    message: A check of certificates, which may accept them all.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: void checkServerTrusted(...) { ... }
      - pattern: boolean isTrusted(X509Certificate[] $CHAIN, String $TYPE) { ... }
      - pattern: TrustAllStrategy.INSTANCE
      - pattern: TrustSelfSignedStrategy.INSTANCE
      - pattern: InsecureTrustManagerFactory.INSTANCE
      - pattern: new TrustAllStrategy()
      - pattern: new TrustSelfSignedStrategy()

  - id: unverified-tls.lambda
    message: A lambda that always agrees, and may be a trust strategy.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: ($FIRST, $SECOND) -> true
      - pattern: ($FIRST, $SECOND) -> { ... return true; }

  - id: unverified-hostname
    message: A check of host names, which may accept them all.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: boolean verify(String $HOST, SSLSession $SESSION) { ... }
      - pattern: boolean verify(String $HOST, javax.net.ssl.SSLSession $SESSION) { ... }
      - pattern: NoopHostnameVerifier.INSTANCE
      - pattern: $FACTORY.ALLOW_ALL_HOSTNAME_VERIFIER
      - pattern: new NoopHostnameVerifier()
      - pattern: new AllowAllHostnameVerifier()

  - id: unverified-hostname.lambda
    message: A lambda that always agrees, and may be a host name verifier.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: ($FIRST, $SECOND) -> true
      - pattern: ($FIRST, $SECOND) -> { ... return true; }

  - id: weak-tls-protocol
    message: A choice of TLS versions.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: javax.net.ssl.SSLContext.getInstance(...)
      - pattern: $SOCKET.setEnabledProtocols($NAMES)
      - pattern: $PARAMETERS.setProtocols($NAMES)

  - id: insecure-cookie
    message: A cookie, which may lack the Secure flag.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: new Cookie($NAME, $VALUE)
      - pattern: new javax.servlet.http.Cookie($NAME, $VALUE)
      - pattern: new jakarta.servlet.http.Cookie($NAME, $VALUE)
      - pattern: org.springframework.http.ResponseCookie.from(...)
      - pattern: $COOKIE.setSecure(false)

  - id: cookie-without-httponly
    message: A cookie, which may lack the HttpOnly flag.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: new Cookie($NAME, $VALUE)
      - pattern: new javax.servlet.http.Cookie($NAME, $VALUE)
      - pattern: new jakarta.servlet.http.Cookie($NAME, $VALUE)
      - pattern: org.springframework.http.ResponseCookie.from(...)
      - pattern: $COOKIE.setHttpOnly(false)

  - id: hard-coded-key
    message: A key, which may be written in the code.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: new javax.crypto.spec.SecretKeySpec(...)
      - pattern: new javax.crypto.spec.DESKeySpec(...)
      - pattern: new javax.crypto.spec.DESedeKeySpec(...)
      - pattern: new javax.crypto.spec.PBEKeySpec(...)
      - pattern: new java.security.spec.PKCS8EncodedKeySpec(...)
      - pattern: $KEYS.hmacShaKeyFor($KEY)
      - pattern: $PARSER.setSigningKey($KEY)
      - pattern: $BUILDER.signWith($ALGORITHM, $KEY)
      - pattern: com.auth0.jwt.algorithms.Algorithm.HMAC256($KEY)
      - pattern: com.auth0.jwt.algorithms.Algorithm.HMAC384($KEY)
      - pattern: com.auth0.jwt.algorithms.Algorithm.HMAC512($KEY)

  - id: hard-coded-secret
    message: A password, which may be written in the code.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: java.sql.DriverManager.getConnection($URL, $USER, $PASSWORD)
      - pattern: $ACCOUNT.setPassword($PASSWORD)
      - pattern: $BUILDER.password($PASSWORD)
      - pattern: new PasswordAuthentication($USER, $PASSWORD)
      - pattern: new java.net.PasswordAuthentication($USER, $PASSWORD)
      - pattern: new UsernamePasswordCredentials($USER, $PASSWORD)
      - pattern: new BasicAWSCredentials($ID, $SECRET)
      - pattern: AwsBasicCredentials.create($ID, $SECRET)
      - pattern: new KeyStore.PasswordProtection($PASSWORD)
      - pattern: $STORE.load($INPUT, $PASSWORD)
      - pattern: $STORE.store($OUTPUT, $PASSWORD)
      - pattern: $STORE.getKey($ALIAS, $PASSWORD)

  - id: hard-coded-secret.setting
    message: A password among settings.
    languages: [java]
    severity: WARNING
    patterns:
      - pattern-either:
          - pattern: $SETTINGS.put($NAME, $VALUE)
          - pattern: $SETTINGS.setProperty($NAME, $VALUE)
      - metavariable-regex:
          metavariable: $NAME
          regex: (?i).*(passw|pwd|credentials)

  - id: hard-coded-secret.variable
    message: A variable with the name of a secret is given a literal.
    languages: [java]
    severity: WARNING
    patterns:
      - pattern-either:
          - pattern: $NAME = "..."
          - pattern: $NAME = "...".toCharArray()
          - pattern: $NAME = "...".getBytes(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: (?i).*(pass|pwd|secret|token|key|credential)
      - focus-metavariable: $NAME

  - id: hard-coded-secret.comparison
    message: A password is compared with a literal.
    languages: [java]
    severity: WARNING
    patterns:
      - pattern-either:
          - pattern: $NAME.equals("...")
          - pattern: '"...".equals($NAME)'
      - metavariable-regex:
          metavariable: $NAME
          regex: (?i).*(pass|pwd)

  - id: timing-unsafe-comparison
    message: A comparison of arrays, which may be MACs.
    languages: [java]
    severity: WARNING
    pattern: java.util.Arrays.equals($LEFT, $RIGHT)

  - id: timing-unsafe-comparison.text
    message: A comparison in a file that computes a MAC.
    languages: [java]
    severity: WARNING
    patterns:
      - pattern-either:
          - pattern: $LEFT.equals($RIGHT)
          - pattern: $LEFT.equalsIgnoreCase($RIGHT)
      - pattern-inside: |
          import javax.crypto.Mac;
          ...

  - id: unverified-jwt
    message: A token is read, perhaps without its signature.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: $PARSER.parseClaimsJwt($TOKEN)
      - pattern: $PARSER.parsePlaintextJwt($TOKEN)
      - pattern: $PARSER.parseUnsecuredClaims($TOKEN)
      - pattern: $PARSER.setSigningKey(...).parse($TOKEN)
      - pattern: $PARSER.setSigningKey(...).build().parse($TOKEN)
      - pattern: com.auth0.jwt.JWT.decode($TOKEN)
      - pattern: com.auth0.jwt.JWT.require(com.auth0.jwt.algorithms.Algorithm.none())
      - pattern: com.nimbusds.jwt.SignedJWT.parse($TOKEN)
      - pattern: com.nimbusds.jwt.JWTParser.parse($TOKEN)
