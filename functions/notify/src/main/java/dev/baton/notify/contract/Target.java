package dev.baton.notify.contract;

import dev.baton.shared.Refusal;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Where a webhook points. All but the host is a secret, so no error quotes any of it.
 *
 * @param host in lower case; an IPv6 address has its brackets
 * @param path with the query
 */
public record Target(String host, int port, String path) {
  public static final int MAX_URL = 2000;
  private static final int HTTPS = 443;
  private static final int MAX_HOST = 253;

  public static Target parse(String url) {
    require(url.length() <= MAX_URL, "has over " + MAX_URL + " characters");
    require(url.matches("[\\x21-\\x7e]+"), "must be ASCII, with no space or line break");
    require(url.toLowerCase(Locale.ROOT).startsWith("https://"), "must begin with https://");
    URI uri = uri(url);
    String authority = String.valueOf(uri.getRawAuthority());
    require(!authority.contains("@"), "may not hold a user name or a password");
    require(uri.getRawFragment() == null, "may not have a part after #");
    require(uri.getHost() != null, "has no valid host and port");
    require(uri.getPort() != 0 && uri.getPort() <= 65_535, "has a port outside 1 to 65535");
    Target target =
        new Target(
            uri.getHost().toLowerCase(Locale.ROOT).replaceFirst("\\.$", ""),
            uri.getPort() < 0 ? HTTPS : uri.getPort(),
            (uri.getRawPath().isEmpty() ? "/" : uri.getRawPath())
                + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery()));
    require(target.host.length() <= MAX_HOST, "has a host of over " + MAX_HOST + " characters");
    // Resolvers differ on what 0x7f.1 and 2130706433 mean.
    require(
        target.literal().isPresent() || !target.host.matches("\\[.*|(.*\\.)?(\\d+|0x\\p{XDigit}*)"),
        "has an address that is not written in the usual way");
    return target;
  }

  /** The host as a certificate names it. */
  public String bareHost() {
    return host.replaceAll("[\\[\\]]", "");
  }

  /** What the {@code Host} header says. */
  public String authority() {
    return port == HTTPS ? host : host + ":" + port;
  }

  /** Empty if its name is not known. The resolver is asked only about a name in DNS. */
  public List<InetAddress> addresses(Resolver resolver) {
    boolean local = host.equals("localhost") || host.endsWith(".localhost");
    return (local ? Addresses.literal("127.0.0.1") : literal())
        .map(List::of)
        .orElseGet(() -> resolver.addresses(host));
  }

  @Override
  public String toString() {
    return host;
  }

  private Optional<InetAddress> literal() {
    return Addresses.literal(bareHost());
  }

  private static URI uri(String url) {
    try {
      return new URI(url);
    } catch (URISyntaxException e) {
      throw invalid("is not valid at character " + (Math.max(e.getIndex(), 0) + 1));
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw invalid(otherwise);
    }
  }

  private static Refusal invalid(String fault) {
    return Refusal.invalid("invalid_url", "the URL " + fault);
  }
}
