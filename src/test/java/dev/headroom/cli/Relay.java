package dev.headroom.cli;

import dev.headroom.db.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;

/** Forwards a loopback port to another, until it is told to pass nothing and close nothing. */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private volatile boolean cut;

  Relay(int target) throws IOException {
    spawn(
        () -> {
          while (true) {
            Socket near = listener.accept();
            Socket far = new Socket(InetAddress.getLoopbackAddress(), target);
            sockets.addAll(List.of(near, far));
            spawn(() -> pump(near, far));
            spawn(() -> pump(far, near));
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  void cut() {
    cut = true;
  }

  private Void pump(Socket from, Socket to) throws IOException {
    byte[] buffer = new byte[8192];
    for (int count = from.getInputStream().read(buffer);
        count > 0 && !cut;
        count = from.getInputStream().read(buffer)) {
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
