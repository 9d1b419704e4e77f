package correctness;

import java.text.SimpleDateFormat;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import java.util.logging.Logger;

class Threads {
    private static final Logger LOG = Logger.getLogger("threads");
    private static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd"); // fixed: shared-date-format
    private static final SimpleDateFormat HOUR = new SimpleDateFormat("HH");
    private static List<String> names; // fixed: double-checked-locking
    private final Lock lock = new ReentrantLock();
    private final Queue<String> jobs = new ArrayDeque<>();
    private int count;

    String day(Date date) {
        synchronized (HOUR) {
            LOG.info(HOUR.format(date));
        }
        return DAY.format(date);
    }

    static List<String> names() {
        if (names == null) {
            synchronized (Threads.class) {
                if (names == null) {
                    names = new ArrayList<>();
                }
            }
        }
        return names;
    }

    String take() {
        lock.lock(); // fixed: lock-not-released
        String job = jobs.remove();
        lock.unlock();
        return job;
    }

    void cannotFail() {
        lock.lock();
        count++;
        lock.unlock();
    }

    void together(Runnable work) throws InterruptedException {
        Thread worker = new Thread(work);
        worker.run(); // fixed: thread-run
        work.run();
        worker.join();
    }

    void pause() {
        try {
            Thread.sleep(5);
        } catch (InterruptedException e) {} // fixed: swallowed-interrupt
    }

    String result(Future<String> future) {
        try {
            return future.get();
        } catch (InterruptedException | ExecutionException e) { // fixed: swallowed-interrupt
            LOG.warning("no result");
            return "";
        }
    }

    synchronized String await() {
        while (jobs.isEmpty()) {
            try {
                wait();
            } catch (InterruptedException e) { // fixed: swallowed-interrupt
                // Keep waiting.
            }
        }
        return jobs.remove();
    }

    String next(BlockingQueue<String> queue) {
        while (true) {
            try {
                return queue.take();
            } catch (InterruptedException e) { // fixed: swallowed-interrupt
            }
        }
    }

    void forEver() {
        while (true) {
            try {
                Thread.sleep(5);
            } catch (InterruptedException e) { // finding: swallowed-interrupt
                count++;
            }
        }
    }

    void restored(Thread other) {
        try {
            other.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    public static void main(String[] args) {
        try {
            Thread.sleep(5);
        } catch (InterruptedException e) { // dismissed: swallowed-interrupt
            LOG.info("stopped");
        }
    }

    int explained(Callable<String> task, String text) {
        int port = 80;
        try {
            port = Integer.parseInt(text);
        } catch (RuntimeException e) {
        }
        try {
            task.call();
        } catch (Exception ignored) {
        }
        return port;
    }

    int discarding(Callable<Integer> task) throws Exception {
        try {
            count = task.call();
        } finally {
            return count; // finding: return-in-finally
        }
    }
}
