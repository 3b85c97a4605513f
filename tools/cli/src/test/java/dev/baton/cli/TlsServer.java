package dev.baton.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A webhook's target on loopback, with a new certificate for 127.0.0.1 and {@link #NAME}. */
final class TlsServer implements AutoCloseable {
  static final String NAME = "hooks.test";

  /** Holds that certificate, and trusts no other. */
  static final SSLContext CONTEXT = selfSigned();

  private final ServerSocket listener;
  private final List<Request> requests = new CopyOnWriteArrayList<>();
  private final AtomicInteger connections = new AtomicInteger();

  /** What arrived, with the names of its headers in lower case. */
  record Request(String line, Map<String, String> headers, String body) {}

  /** Writes a reply, byte for byte. */
  @FunctionalInterface
  interface Answer {
    void write(OutputStream out) throws IOException, InterruptedException;
  }

  TlsServer(String reply) throws IOException {
    this(out -> out.write(reply.getBytes(UTF_8)));
  }

  TlsServer(Answer answer) throws IOException {
    listener =
        CONTEXT
            .getServerSocketFactory()
            .createServerSocket(0, 10, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    Thread thread = new Thread(() -> serve(answer), "tls-server");
    thread.setDaemon(true);
    thread.start();
  }

  String url(String host, String path) {
    return "https://" + host + ":" + listener.getLocalPort() + path;
  }

  List<Request> requests() {
    return List.copyOf(requests);
  }

  int connections() {
    return connections.get();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private void serve(Answer answer) {
    while (!listener.isClosed()) {
      try (Socket socket = listener.accept()) {
        connections.incrementAndGet();
        requests.add(read(socket.getInputStream()));
        answer.write(socket.getOutputStream());
      } catch (IOException | InterruptedException clientLeft) {
        // Several tests are about a client that hangs up.
      }
    }
  }

  private static Request read(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n") < 0) {
      byte[] next = in.readNBytes(1);
      if (next.length == 0) {
        throw new IOException("the request ended early");
      }
      head.append(new String(next, ISO_8859_1));
    }
    List<String> lines = head.toString().strip().lines().toList();
    Map<String, String> headers = new TreeMap<>();
    for (String line : lines.subList(1, lines.size())) {
      String[] parts = line.split(": ", 2);
      headers.put(parts[0].toLowerCase(Locale.ROOT), parts[1]);
    }
    byte[] body = in.readNBytes(Integer.parseInt(headers.getOrDefault("content-length", "0")));
    return new Request(lines.get(0), headers, new String(body, UTF_8));
  }

  private static SSLContext selfSigned() {
    try {
      char[] password = "password".toCharArray();
      KeyStore store = keyStore(password);
      KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
      keys.init(store, password);
      TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
      return context;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (GeneralSecurityException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static KeyStore keyStore(char[] password)
      throws IOException, InterruptedException, GeneralSecurityException {
    Path dir = Files.createTempDirectory("baton-tls");
    Path file = dir.resolve("keys.p12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-J-XX:TieredStopAtLevel=1", "-genkeypair", "-keyalg", "EC"));
    command.addAll(List.of("-dname", "CN=test", "-ext", "san=ip:127.0.0.1,dns:" + NAME));
    command.addAll(List.of("-keystore", file.toString(), "-storepass", new String(password)));
    try {
      Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
      String said = new String(keytool.getInputStream().readAllBytes(), UTF_8);
      if (keytool.waitFor() != 0) {
        throw new IOException("keytool failed: " + said);
      }
      return KeyStore.getInstance(file.toFile(), password);
    } finally {
      Files.deleteIfExists(file);
      Files.delete(dir);
    }
  }
}
