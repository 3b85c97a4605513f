package dev.baton.notify.contract;

import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;

/** Reads IP addresses, and never asks DNS. */
public final class Addresses {
  private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";

  private Addresses() {}

  /** Takes only the plain spellings: no octal, no short form and no zone. */
  public static Optional<InetAddress> literal(String text) {
    try {
      if (text.matches(OCTET + "(\\." + OCTET + "){3}")) {
        return Optional.of(InetAddress.getByName(text));
      }
      if (text.contains(":") && text.matches("[0-9a-fA-F:.]{2,45}")) {
        InetAddress read = InetAddress.getByName("[" + text + "]");
        return Optional.of(read instanceof Inet4Address ? mapped(read) : read);
      }
      return Optional.empty();
    } catch (UnknownHostException malformed) {
      return Optional.empty();
    }
  }

  /** The JDK turns an IPv4-mapped address into the IPv4 one, which hides how it was written. */
  private static InetAddress mapped(InetAddress four) throws UnknownHostException {
    byte[] bytes = new byte[16];
    bytes[10] = (byte) 0xff;
    bytes[11] = (byte) 0xff;
    System.arraycopy(four.getAddress(), 0, bytes, 12, 4);
    return Inet6Address.getByAddress(null, bytes, -1);
  }
}
