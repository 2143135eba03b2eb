package dev.headroom.db;

import dev.headroom.jvm.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** Forwards a loopback port to another, until it is told to pass nothing and close nothing. */
public final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final AtomicInteger roundTrips = new AtomicInteger();
  private final AtomicBoolean answered = new AtomicBoolean(true);
  private volatile boolean cut;

  public Relay(int target) throws IOException {
    spawn(
        () -> {
          while (true) {
            Socket near = listener.accept();
            Socket far = new Socket(InetAddress.getLoopbackAddress(), target);
            sockets.addAll(List.of(near, far));
            spawn(
                () ->
                    pump(near, far, () -> roundTrips.addAndGet(answered.getAndSet(false) ? 1 : 0)));
            spawn(() -> pump(far, near, () -> answered.set(true)));
          }
        });
  }

  public int port() {
    return listener.getLocalPort();
  }

  public void cut() {
    cut = true;
  }

  /** How often a lone client has spoken after the server did. */
  public int roundTrips() {
    return roundTrips.get();
  }

  private Void pump(Socket from, Socket to, Runnable passing) throws IOException {
    byte[] buffer = new byte[65_536];
    for (int count = from.getInputStream().read(buffer);
        count > 0 && !cut;
        count = from.getInputStream().read(buffer)) {
      passing.run();
      to.getOutputStream().write(buffer, 0, count);
    }
    return null;
  }

  /** A socket that is closed ends its thread, which is no error. */
  private static void spawn(Callable<Void> work) {
    Threads.daemon("relay", new java.util.concurrent.FutureTask<>(work)).start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
