# These point at everyday code, cheaply. What is a flaw is decided in `correctness/`.
# A regular expression stands for a clause or a declaration, which a pattern can't match alone.
rules:
  - id: unchecked-optional
    message: A value is taken from what may be an Optional.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: $OPTIONAL.get()
      - pattern: $OPTIONAL.getAsInt()
      - pattern: $OPTIONAL.getAsLong()
      - pattern: $OPTIONAL.getAsDouble()

  - id: nullable-equals
    message: A value that may be null is compared.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: $VALUE.equals($CONSTANT)
      - pattern: $VALUE.equalsIgnoreCase($CONSTANT)

  - id: missing-null-check
    message: A parameter may be stored without a check.
    languages: [java]
    severity: WARNING
    pattern-regex: '(?m)^[ \t]*\K(this\.)?\w+\s*=\s*(?!null;|true;|false;)[a-zA-Z_]\w*;'

  - id: swallowed-interrupt
    message: An interrupt is caught.
    languages: [java]
    severity: WARNING
    pattern-regex: '\bcatch\s*\([^()]*\bInterruptedException\b'

  - id: swallowed-exception
    message: A catch block is empty.
    languages: [java]
    severity: WARNING
    pattern-regex: '\bcatch\s*\([^()]*\)\s*\{\s*\}'

  - id: return-in-finally
    message: A finally block may return.
    languages: [java]
    severity: WARNING
    pattern-regex: '\bfinally\s*\{'

  - id: ignored-result
    message: The result of a call may be dropped.
    languages: [java]
    severity: WARNING
    pattern-regex: '(?m)^[ \t]*\K[\w.()]+\.(abs|add|concat|divide|(minus|movePoint|plus|replace|resolve|strip|with)\w*|multiply|negate|normalize|pow|round|setScale|substring|subtract|toAbsolutePath|to(Lower|Upper)Case|trim|truncatedTo)\('

  - id: lock-not-released
    message: A lock is taken.
    languages: [java]
    severity: WARNING
    pattern-either:
      - pattern: $LOCK.lock()
      - pattern: $LOCK.lockInterruptibly()

  - id: shared-date-format
    message: A date format is made.
    languages: [java]
    severity: WARNING
    pattern: new java.text.SimpleDateFormat(...)

  - id: double-checked-locking
    message: A block is synchronized.
    languages: [java]
    severity: WARNING
    pattern-regex: '\bsynchronized\s*\('

  - id: thread-run
    message: What may be a thread is run directly.
    languages: [java]
    severity: WARNING
    pattern: $THREAD.run()

  - id: equals-without-hash-code
    message: A class declares equals.
    languages: [java]
    severity: WARNING
    pattern-regex: '\bboolean\s+equals\s*\('

  - id: absolute-of-hash
    message: The remainder of an absolute value is taken.
    languages: [java]
    severity: WARNING
    pattern: Math.abs($VALUE) % $COUNT
