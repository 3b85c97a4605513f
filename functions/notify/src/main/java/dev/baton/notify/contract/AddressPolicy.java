package dev.baton.notify.contract;

import static java.util.Map.entry;

import dev.baton.shared.Names;
import dev.baton.shared.Refusal;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Which addresses a webhook may reach: the public ones, and those that the stack allows. Pure. */
public final class AddressPolicy {
  public static final String VARIABLE = "BATON_NOTIFY_ALLOW";
  public static final AddressPolicy PUBLIC_ONLY = new AddressPolicy(List.of());

  /** From IANA's registries of special addresses. The first that matches gives the name. */
  private static final List<Map.Entry<Network, String>> REFUSED =
      List.of(
              entry("unspecified", "0.0.0.0/8 ::/128"),
              entry("loopback", "127.0.0.0/8 ::1/128"),
              entry("private", "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 fec0::/10"),
              entry("carrier-grade NAT", "100.64.0.0/10"),
              entry("link-local", "169.254.0.0/16 fe80::/10"),
              entry("unique-local", "fc00::/7"),
              entry("multicast", "224.0.0.0/4 ff00::/8"),
              entry("IPv4-mapped", "::ffff:0:0/96"),
              entry("NAT64", "64:ff9b::/96 64:ff9b:1::/48"),
              entry("tunnelled", "192.88.99.0/24 2001::/32 2002::/16"),
              entry("documentation", "192.0.2.0/24 198.51.100.0/24 203.0.113.0/24"),
              entry("documentation", "2001:db8::/32 3fff::/20"),
              entry("reserved", "192.0.0.0/24 198.18.0.0/15 240.0.0.0/4 2001::/23"),
              // All of IPv6 outside 2000::/3.
              entry("reserved", "::/3 4000::/2 8000::/1"))
          .stream()
          .flatMap(kind -> networks(kind.getValue()).stream().map(it -> entry(it, kind.getKey())))
          .toList();

  private final List<Network> allowed;

  private AddressPolicy(List<Network> allowed) {
    this.allowed = allowed;
  }

  /** Reads {@link #VARIABLE}, and refuses one that is not a list of ranges. */
  public static AddressPolicy from(Map<String, String> variables) {
    return new AddressPolicy(networks(variables.getOrDefault(VARIABLE, "")));
  }

  /** What sort of address this is, if it may not be reached. */
  public Optional<String> objection(InetAddress address) {
    if (allowed.stream().anyMatch(network -> network.contains(address))) {
      return Optional.empty();
    }
    return REFUSED.stream()
        .filter(range -> range.getKey().contains(address))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  /** Why a host may not be reached. One address is enough, since any of them might be used. */
  public Optional<String> objection(String host, List<InetAddress> addresses) {
    return addresses.stream()
        .flatMap(address -> objection(address).stream())
        .findFirst()
        .map(
            sort ->
                "%s is not a public address (%s). To allow its range, set the stack's parameter NotifyAllowedNetworks, or %s for `baton dev`"
                    .formatted(host, sort, VARIABLE));
  }

  private static List<Network> networks(String list) {
    return Arrays.stream(list.split("[,\\s]+", -1))
        .filter(word -> !word.isEmpty())
        .map(word -> Network.parse(word).orElseThrow(() -> notARange(word)))
        .toList();
  }

  private static Refusal notARange(String word) {
    return Refusal.invalid(
        "invalid_environment",
        "%s has %s: it takes ranges such as 10.1.0.0/16, with commas between them"
            .formatted(VARIABLE, Names.quote(word)));
  }
}
