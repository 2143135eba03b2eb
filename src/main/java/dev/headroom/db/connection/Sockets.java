package dev.headroom.db.connection;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.channels.SocketChannel;
import javax.net.SocketFactory;
import org.jspecify.annotations.Nullable;

/** Socket factories for drivers, which ask only for a socket that is not yet connected. */
public abstract class Sockets extends SocketFactory {
  private static final ThreadLocal<@Nullable Socket> LATEST = new ThreadLocal<>();

  /**
   * Tells which socket a driver made for a login. It is for a driver whose own abort first logs in
   * again, to kill the session: that hangs on a silent server, and may reach another one.
   */
  public static final class Tracked extends Sockets {
    @Override
    public Socket createSocket() {
      Socket socket = new Socket();
      LATEST.set(socket);
      return socket;
    }
  }

  /**
   * Sockets that wait for a reply in one system call. A plain one takes three for ever, once it has
   * had a time-out, as every login does.
   */
  public static final class Blocking extends Sockets {
    @Override
    public Socket createSocket() throws IOException {
      // A channel knows no proxy.
      return System.getProperty("socksProxyHost") == null
          ? SocketChannel.open().socket()
          : new Socket();
    }
  }

  /** The tracked socket that was made on this thread since the last call. */
  public static @Nullable Socket takeLatest() {
    Socket socket = LATEST.get();
    LATEST.remove();
    return socket;
  }

  @Override
  public Socket createSocket(String host, int port) throws IOException {
    return new Socket(host, port);
  }

  @Override
  public Socket createSocket(InetAddress host, int port) throws IOException {
    return new Socket(host, port);
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress local, int localPort)
      throws IOException {
    return new Socket(host, port, local, localPort);
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort)
      throws IOException {
    return new Socket(host, port, local, localPort);
  }
}
