package burnish.explore;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * Runs a phase on a thread of its own, and starts it again on another if a run hangs where no guard
 * sees it, as in a library. So a phase must take each piece of work off its list before it runs it.
 */
final class Watchdog {
  private static final long BUSY_NANOS = 600_000_000L;
  private static final long WAITING_NANOS = 1_000_000_000L;

  /** Also for a thread that gets little of a busy machine, or that is making a mock's class. */
  private static final long LONGEST_NANOS = 20_000_000_000L;

  private static final long STACK_BYTES = 1 << 20;
  private static final int MOST_FAILURES = 10;

  private final Set<String> obstacles;
  private final List<Thread> abandoned = new ArrayList<>();
  private volatile Thread worker;

  /** What to do if the run in hand hangs. Null between runs. */
  private volatile Runnable blame;

  private volatile long runs;

  /** Ends a thread that has been given up. */
  private static final class Abandoned extends Error {
    private static final long serialVersionUID = 1;
  }

  Watchdog(Set<String> obstacles) {
    this.obstacles = obstacles;
  }

  <T> T watch(Runnable ifItHangs, Supplier<T> run) {
    leaveIfAbandoned();
    runs++;
    blame = ifItHangs;
    try {
      return run.get();
    } finally {
      leaveIfAbandoned();
      blame = null;
      Thread.interrupted();
    }
  }

  private void leaveIfAbandoned() {
    if (Thread.currentThread() != worker) {
      throw new Abandoned();
    }
  }

  void run(Runnable phase) {
    for (int failures = 0; failures < MOST_FAILURES; failures++) {
      FutureTask<Void> task = new FutureTask<>(phase, null);
      Thread thread = new Thread(null, task, "explorer", STACK_BYTES);
      thread.setDaemon(true);
      worker = thread;
      blame = null;
      thread.start();
      if (await(task, thread)) {
        return;
      }
    }
  }

  private boolean await(Future<Void> task, Thread thread) {
    long watched = -1;
    long since = 0;
    long busyBefore = 0;
    while (true) {
      try {
        task.get(100, TimeUnit.MILLISECONDS);
        return true;
      } catch (ExecutionException failed) {
        StackTraceElement[] frames = failed.getCause().getStackTrace();
        obstacles.add(
            "the explorer failed: "
                + failed.getCause()
                + (frames.length > 0 ? " at " + frames[0] : ""));
        return false;
      } catch (InterruptedException | TimeoutException stillAtWork) {
        Runnable culprit = blame;
        if (runs != watched
            || culprit == null
            || isSettingUp(thread) && System.nanoTime() - since < LONGEST_NANOS) {
          since = runs == watched && culprit != null ? since : System.nanoTime();
          watched = runs;
          busyBefore = busy(thread);
        } else if (isStuck(thread, System.nanoTime() - since, busy(thread) - busyBefore)) {
          abandon(thread);
          culprit.run();
          return false;
        }
      }
    }
  }

  private static long busy(Thread thread) {
    @SuppressWarnings("deprecation") // Its successor came with Java 19.
    long id = thread.getId();
    return java.lang.management.ManagementFactory.getThreadMXBean().getThreadCpuTime(id);
  }

  private static boolean isStuck(Thread thread, long waited, long busy) {
    boolean isIdle =
        thread.getState() != Thread.State.RUNNABLE || busy == 0 && waited > 2 * WAITING_NANOS;
    return busy > BUSY_NANOS || waited > (isIdle ? WAITING_NANOS : LONGEST_NANOS);
  }

  private static boolean isSettingUp(Thread thread) {
    return Arrays.stream(thread.getStackTrace())
        .anyMatch(
            frame ->
                frame.getClassName().startsWith("net.bytebuddy.")
                    || frame.getMethodName().equals("<clinit>")
                    || frame.getMethodName().equals("loadClass"));
  }

  private void abandon(Thread thread) {
    worker = null;
    abandoned.add(thread);
    thread.interrupt();
    try {
      thread.join(100);
      if (thread.isAlive()) {
        Thread.class.getMethod("stop").invoke(thread);
        thread.join(500);
      }
    } catch (ReflectiveOperationException | InterruptedException sinceJava20) {
      thread.setPriority(Thread.MIN_PRIORITY);
    }
  }

  boolean hasLostThreads() {
    return abandoned.stream().anyMatch(Thread::isAlive);
  }
}
