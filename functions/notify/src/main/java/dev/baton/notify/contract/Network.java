package dev.baton.notify.contract;

import java.math.BigInteger;
import java.net.InetAddress;
import java.util.Optional;

/** A range of IPv4 or IPv6 addresses. */
record Network(InetAddress first, int bits) {
  /** Reads CIDR notation, or one address. */
  static Optional<Network> parse(String text) {
    String[] parts = text.split("/", 2);
    if (parts.length == 2 && !parts[1].matches("\\d{1,3}")) {
      return Optional.empty();
    }
    return Addresses.literal(parts[0])
        .map(it -> new Network(it, parts.length == 2 ? Integer.parseInt(parts[1]) : width(it)))
        .filter(it -> it.bits <= width(it.first));
  }

  boolean contains(InetAddress address) {
    return width(address) == width(first) && prefix(address).equals(prefix(first));
  }

  private BigInteger prefix(InetAddress address) {
    return new BigInteger(1, address.getAddress()).shiftRight(width(address) - bits);
  }

  private static int width(InetAddress address) {
    return address.getAddress().length * Byte.SIZE;
  }
}
