package dev.headroom.db.replication;

import static java.util.Objects.requireNonNull;

import dev.headroom.db.connection.DbConnection;
import dev.headroom.jvm.Threads;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Follows the server that takes writes. It asks that server ten times a second. When that fails, it
 * tries all the hosts at once, again and again, so that a silent one delays no other. Slowness
 * alone drops no connection: a new login must work first.
 */
public final class PrimaryWatch implements AutoCloseable {
  private static final Duration BEAT = Duration.ofMillis(100);
  private static final Duration SILENCE = Duration.ofMillis(400);

  /** A silent address gets a new login after so many beats, as TCP would wait for seconds. */
  private static final int BEATS_A_LOGIN = 3;

  private enum State {
    SERVING,
    SILENT,
    READ_ONLY,
    BROKEN
  }

  private record Node(String url, DbConnection connection) {}

  private final Hosts hosts;
  private final Runnable dropConnections;

  /** False for a server that was read-only from the start. */
  private final boolean needsWrites;

  private volatile Node primary;
  private volatile boolean searching;
  private volatile boolean closed;

  /** {@code dropConnections} is called when those that are open lead to no primary. */
  public PrimaryWatch(Hosts hosts, Runnable dropConnections) throws SQLException {
    this.hosts = hosts;
    this.dropConnections = dropConnections;
    DbConnection connection = hosts.login(gone -> {});
    this.primary = new Node(hosts.current(), connection);
    this.needsWrites = hosts.replication.isWritable(connection);
    hosts.pin(primary.url());
    Threads.start("primary", this::watch);
  }

  /** While the watch searches, a login would fail or hang. */
  public boolean isSearching() {
    return searching;
  }

  private void watch() {
    ExecutorService asker =
        Executors.newSingleThreadExecutor(job -> Threads.daemon("primary", job));
    while (!closed) {
      Node asked = primary;
      CompletableFuture<State> answer = CompletableFuture.supplyAsync(() -> ask(asked), asker);
      if (within(SILENCE, answer) != State.SERVING) {
        searching = true;
        search(answer);
        searching = false;
      }
      LockSupport.parkNanos(BEAT.toNanos());
    }
    asker.shutdown();
    primary.connection().close();
  }

  private State ask(Node node) {
    try {
      return hosts.replication.isWritable(node.connection()) || !needsWrites
          ? State.SERVING
          : State.READ_ONLY;
    } catch (SQLException e) {
      return State.BROKEN;
    }
  }

  private static State within(Duration patience, CompletableFuture<State> answer) {
    return answer
        .copy()
        .completeOnTimeout(State.SILENT, patience.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  private void search(CompletableFuture<State> answer) {
    CompletableFuture<Node> found = new CompletableFuture<>();
    Set<String> refusing = ConcurrentHashMap.newKeySet();
    Map<String, Thread> logins = new HashMap<>();
    for (int beat = 0; !found.isDone(); beat++) {
      State state = answer.getNow(State.SILENT);
      if (state == State.READ_ONLY || (state == State.BROKEN && refusing.contains(primary.url()))) {
        dropConnections.run();
      }
      if (state == State.SERVING || closed) {
        found.complete(primary);
        break;
      }
      for (String url : hosts.all()) {
        if (beat % BEATS_A_LOGIN == 0 || !requireNonNull(logins.get(url)).isAlive()) {
          logins.put(url, Threads.start("login", () -> tryHost(url, found, refusing)));
        }
      }
      found.copy().completeOnTimeout(primary, BEAT.toMillis(), TimeUnit.MILLISECONDS).join();
    }
    if (!found.join().equals(primary)) {
      move(found.join(), answer, refusing.contains(primary.url()));
    }
  }

  private void tryHost(String url, CompletableFuture<Node> found, Set<String> refusing) {
    try {
      DbConnection connection = hosts.login.to(url, gone -> {});
      if ((!needsWrites || hosts.keepIfWritable(connection))
          && !found.complete(new Node(url, connection))) {
        connection.close();
      }
    } catch (SQLException e) {
      refusing.add(url);
    }
  }

  private void move(Node next, CompletableFuture<State> answer, boolean wasDown) {
    boolean sameAddress = next.url().equals(primary.url());
    // A server that was only frozen answers its old sessions too.
    State state = within(sameAddress ? BEAT : Duration.ZERO, answer);
    if (state == State.SERVING) {
      next.connection().close();
      return;
    }
    // Otherwise only the watch's own session was ended.
    if (state != State.BROKEN || wasDown || !sameAddress) {
      dropConnections.run();
    }
    primary.connection().drop();
    primary = next;
    hosts.pin(next.url());
  }

  /** Does not wait, as the server may be silent. */
  @Override
  public void close() {
    closed = true;
  }
}
