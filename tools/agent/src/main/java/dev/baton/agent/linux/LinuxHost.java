package dev.baton.agent.linux;

import dev.baton.agent.port.Host;
import java.io.IOException;
import java.net.BindException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** This machine's date, address and ports. */
final class LinuxHost implements Host {
  private static final String LOOPBACK = "127.0.0.1";
  private static final Path PORT_RANGE = Path.of("/proc/sys/net/ipv4/ip_local_port_range");
  private static final int USUAL_FIRST_EPHEMERAL = 32_768;

  private final @Nullable String advertise;
  private final String planeHost;

  LinuxHost(@Nullable String advertise, String planeUrl) {
    this.advertise = advertise;
    this.planeHost = String.valueOf(URI.create(planeUrl).getHost());
  }

  @Override
  public Instant instant() {
    return Instant.now();
  }

  @Override
  public String address() {
    if (advertise != null) {
      return advertise.contains(":") ? "[" + advertise + "]" : advertise;
    }
    return planeHost.matches("localhost|127(\\.\\d+){3}|\\[::1]")
        ? LOOPBACK
        : Io.get("find the box's address", LinuxHost::firstAddress);
  }

  /** An address that is not the machine's own is taken to be translated to one that is. */
  @Override
  public String localAddress() {
    String address = address();
    return Io.get(
        "look up " + address,
        () -> {
          try {
            return Sockets.isLocal(InetAddress.getByName(address)) ? address : LOOPBACK;
          } catch (UnknownHostException e) {
            return LOOPBACK;
          }
        });
  }

  @Override
  public int firstEphemeralPort() {
    return Io.get(
        "read " + PORT_RANGE,
        () ->
            Files.exists(PORT_RANGE)
                ? Integer.parseInt(Files.readAllLines(PORT_RANGE).get(0).split("\\s+", -1)[0])
                : USUAL_FIRST_EPHEMERAL);
  }

  /** It binds and does not listen, for a router may be trying that port at this very moment. */
  @Override
  public boolean isFree(int port) {
    return Io.get(
        "try port " + port,
        () -> {
          try (Socket socket = new Socket(Proxy.NO_PROXY)) {
            socket.setReuseAddress(true);
            socket.bind(new InetSocketAddress(port));
            return true;
          } catch (BindException e) {
            return false;
          }
        });
  }

  /** The lowest index is the machine's own card, and not a bridge that an engine added later. */
  private static String firstAddress() throws IOException {
    return NetworkInterface.networkInterfaces()
        .sorted(Comparator.comparingInt(NetworkInterface::getIndex))
        .flatMap(NetworkInterface::inetAddresses)
        .filter(it -> it instanceof Inet4Address)
        .filter(it -> !it.isLoopbackAddress() && !it.isLinkLocalAddress())
        .map(InetAddress::getHostAddress)
        .findFirst()
        .orElseThrow(() -> new IOException("it has no IPv4 address; give the agent --advertise"));
  }
}
