package dev.baton.notify.send;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.baton.notify.contract.Reach;
import dev.baton.notify.contract.Target;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Proxy;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Looks the host up once, judges its addresses, and connects to those very addresses. The JDK's
 * HTTP clients look a name up again for themselves, which would let its owner change the answer in
 * between.
 *
 * @param tls asked at each delivery, since a snapshot of the function must hold no random state
 */
public record HttpsSender(Reach reach, Supplier<SSLSocketFactory> tls, Duration timeout)
    implements Sender {
  private static final int CONNECT_MILLIS = 3000;

  /** Trusts what the JVM trusts. */
  public HttpsSender(Reach reach) {
    this(reach, () -> (SSLSocketFactory) SSLSocketFactory.getDefault(), TIMEOUT);
  }

  @Override
  public Reply post(Target target, Map<String, String> headers, String body) {
    // A socket's own timeouts are for each read, and a reply that trickles would outlast them.
    try (Sockets sockets = new Sockets()) {
      FutureTask<Reply> exchange = new FutureTask<>(() -> exchange(sockets, target, headers, body));
      Thread thread = new Thread(exchange, "webhook");
      thread.setDaemon(true);
      thread.start();
      return exchange.get(timeout.toMillis(), MILLISECONDS);
    } catch (TimeoutException e) {
      return new Unanswered("no reply came in time");
    } catch (ExecutionException e) {
      return new Unanswered(words(e.getCause()));
    } catch (IOException e) {
      return new Unanswered(words(e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new Unanswered("Baton was stopped");
    }
  }

  private Reply exchange(Sockets sockets, Target target, Map<String, String> headers, String body)
      throws IOException {
    List<InetAddress> addresses = target.addresses(reach.resolver());
    if (addresses.isEmpty()) {
      return new Unanswered("no address was found for " + target.host());
    }
    Optional<String> objection = reach.policy().objection(target.host(), addresses);
    if (objection.isPresent()) {
      return new Unanswered(objection.get());
    }
    Optional<Socket> connected = sockets.connect(addresses, target.port());
    if (connected.isEmpty()) {
      return new Unanswered("no connection could be made");
    }
    SSLSocket secure =
        (SSLSocket) tls.get().createSocket(connected.get(), target.bareHost(), target.port(), true);
    SSLParameters parameters = secure.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    secure.setSSLParameters(parameters);
    Http.writePost(secure.getOutputStream(), target, headers, body);
    return Http.readHead(secure.getInputStream());
  }

  /** An exception's own message could quote the target's reply. */
  private static String words(@Nullable Throwable failure) {
    if (failure instanceof SSLException) {
      return "TLS failed: its certificate must be trusted, in date and for this host";
    }
    return failure instanceof ProtocolException
        ? "its reply is not HTTP, or its headers are over 16 KiB"
        : "the connection broke";
  }

  /** Closing them ends whatever the exchange is doing, and lets it open no more. */
  private static final class Sockets implements Closeable {
    private final List<Socket> opened = new ArrayList<>();
    private boolean closed;

    Optional<Socket> connect(List<InetAddress> addresses, int port) throws IOException {
      for (InetAddress address : addresses) {
        Socket socket = open();
        try {
          socket.connect(new InetSocketAddress(address, port), CONNECT_MILLIS);
          return Optional.of(socket);
        } catch (IOException tryTheNext) {
          socket.close();
        }
      }
      return Optional.empty();
    }

    private synchronized Socket open() throws IOException {
      if (closed) {
        throw new IOException("the time is up");
      }
      Socket socket = new Socket(Proxy.NO_PROXY);
      opened.add(socket);
      return socket;
    }

    @Override
    public synchronized void close() throws IOException {
      closed = true;
      for (Socket socket : opened) {
        socket.close();
      }
    }
  }
}
