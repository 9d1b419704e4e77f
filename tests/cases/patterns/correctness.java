import java.text.SimpleDateFormat;
import java.util.*;
import java.util.concurrent.locks.Lock;

class Everyday {
    // ruleid: shared-date-format
    static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");
    // ok: shared-date-format
    static final Date START = new Date();

    Everyday(String name) {
        // ruleid: missing-null-check
        this.name = name;
        // ok: missing-null-check
        this.name = Objects.requireNonNull(name);
    }

    void values(Optional<String> found, List<String> all, String text) {
        // ruleid: unchecked-optional
        found.get();
        // ok: unchecked-optional
        all.get(0);
        // ruleid: nullable-equals
        text.equalsIgnoreCase("a");
        // ok: nullable-equals
        text.compareTo("a");
        // ruleid: ignored-result
        text.trim();
        // ok: ignored-result
        text = text.trim();
        // ruleid: absolute-of-hash
        int bucket = Math.abs(text.hashCode()) % 8;
        // ok: absolute-of-hash
        bucket = Math.abs(text.hashCode() % 8);
    }

    int failures() {
        try {
            work();
            // ruleid: swallowed-interrupt
        } catch (IllegalStateException | InterruptedException e) {
            report(e);
            // ok: swallowed-exception, swallowed-interrupt
        } catch (Exception e) {
            report(e);
            // ruleid: return-in-finally
        } finally {
            // ok: return-in-finally
            return 0;
        }
    }

    void empty() {
        try {
            work();
            // ruleid: swallowed-exception
        } catch (RuntimeException e) {}
    }

    // ok: double-checked-locking
    synchronized void threads(Lock lock, Thread thread) {
        // ruleid: lock-not-released
        lock.lock();
        // ok: lock-not-released
        lock.unlock();
        // ruleid: double-checked-locking
        synchronized (this) {
            // ruleid: thread-run
            thread.run();
            // ok: thread-run
            thread.start();
        }
    }

    // ruleid: equals-without-hash-code
    public boolean equals(Object other) {
        return false;
    }

    // ok: equals-without-hash-code
    public boolean equalsRoughly(Object other) {
        return false;
    }
}
