package dev.baton.notify.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.shared.Refusal;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Only text and addresses are judged here: nothing is looked up, and nothing is connected to. */
class AddressPolicyTest {
  private static final AddressPolicy POLICY = AddressPolicy.PUBLIC_ONLY;
  private static final Resolver NEVER_ASKED =
      name -> {
        throw new AssertionError(name + " was looked up");
      };

  @ParameterizedTest
  @CsvSource({
    "unspecified, 0.0.0.0 0.255.255.255 ::",
    "loopback, 127.0.0.1 127.255.255.255 ::1",
    "private, 10.0.0.0 10.255.255.255 172.16.0.0 172.31.255.255 192.168.0.0 192.168.255.255"
        + " fec0::1",
    "carrier-grade NAT, 100.64.0.0 100.127.255.255",
    "link-local, 169.254.0.0 169.254.255.255 fe80::1 febf::1",
    "unique-local, fc00::1 fdff::1",
    "multicast, 224.0.0.0 239.255.255.255 ff02::1",
    "IPv4-mapped, ::ffff:10.0.0.1 ::ffff:7f00:1 ::ffff:11.0.0.1",
    "NAT64, 64:ff9b::a00:1 64:ff9b::11.0.0.1 64:ff9b:1::1",
    "tunnelled, 2002:a00:1::1 2001:0:1::1 192.88.99.1",
    "documentation, 192.0.2.1 198.51.100.1 203.0.113.1 2001:db8::1 3fff::1",
    "reserved, 192.0.0.1 198.18.0.0 198.19.255.255 240.0.0.0 255.255.255.255 ::10.0.0.1 100::1"
        + " ::ffff:0:a00:1 2001:1ff::1 1fff::1 4000::1 8000::1"
  })
  void eachSpecialRangeIsRefusedByName(String sort, String addresses) {
    for (String text : addresses.split(" ")) {
      assertThat(POLICY.objection(address(text))).as(text).contains(sort);
    }
  }

  @Test
  void theAddressesNextToThemArePublic() {
    String neighbours =
        "1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 128.0.0.0"
            + " 169.253.255.255 169.255.0.0 172.15.255.255 172.32.0.0 192.167.255.255 192.169.0.0"
            + " 198.17.255.255 198.20.0.0 223.255.255.255 2000::1 2001:200::1 2003::1 3ffe::1";
    for (String text : neighbours.split(" ")) {
      assertThat(POLICY.objection(address(text))).as(text).isEmpty();
    }
  }

  @Test
  void anAllowanceOpensItsRangesAndNoOther() {
    AddressPolicy policy = allowing(" 10.1.0.0/16, fd00:1::/32,127.0.0.1\r\n");
    assertThat(List.of("10.1.255.255", "fd00:1::9", "127.0.0.1"))
        .allMatch(it -> policy.objection(address(it)).isEmpty());
    assertThat(List.of("10.2.0.0", "fd00:2::9", "127.0.0.2", "::ffff:10.1.0.1", "169.254.1.1"))
        .allMatch(it -> policy.objection(address(it)).isPresent());
    assertThat(allowing("0.0.0.0/0").objection(address("::1"))).isPresent();
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "10.0.0.0/33", "10.0.0/8", "10.0.0.0/", "::/129", "a.example/8"})
  void aMistypedAllowanceIsRefusedAndAllowsAFunctionNothing(String text) {
    assertThatThrownBy(() -> allowing(text)).isInstanceOf(Refusal.class).hasMessageContaining(text);

    List<String> logged = new ArrayList<>();
    Map<String, String> variables = Map.of(AddressPolicy.VARIABLE, "127.0.0.1," + text);
    Reach reach = Reach.ofFunction(variables, (level, message) -> logged.add(message));
    assertThat(reach.policy().objection(address("127.0.0.1"))).isPresent();
    assertThat(logged).hasSize(1);
  }

  @Test
  void onePrivateAddressAmongANamesIsEnough() {
    Target target = Target.parse("https://a.example/");
    List<InetAddress> mixed = List.of(address("11.0.0.1"), address("10.0.0.1"));
    assertThat(objection(target, name -> mixed).orElseThrow())
        .contains("a.example", "private", "NotifyAllowedNetworks", "BATON_NOTIFY_ALLOW");
    assertThat(objection(target, name -> mixed.subList(0, 1))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "localhost",
        "LOCALHOST.",
        "a.localhost:8443",
        "127.0.0.1",
        "[::1]",
        "[::ffff:a00:1]"
      })
  void aLocalHostIsKnownWithoutALookUp(String host) {
    assertThat(objection(Target.parse("https://" + host + "/x"), NEVER_ASKED)).isPresent();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "http://a.example/hush",
        "a.example/hush",
        "https:///hush",
        "https://me:hush@a.example/",
        "https://a.example/hush#x",
        "https://a.example/hush x",
        "https://a.example/hush\r\nHost: b",
        "https://a.example/hush%zz",
        "https://a.example/{{hush}}",
        "https://a.example\\hush",
        "https://a.example:0/hush",
        "https://a.example:65536/hush",
        "https://a.example:99999999999/hush",
        "https://\u00e4.example/hush",
        "https://2130706433/hush",
        "https://0x7f000001/hush",
        "https://0177.0.0.1/hush",
        "https://010.0.0.1/hush",
        "https://127.1/hush",
        "https://[fe80::1%25eth0]/hush"
      })
  void aBadUrlIsRefusedAndNotQuoted(String url) {
    assertThatThrownBy(() -> Target.parse(url))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("the URL ")
        .hasMessageNotContaining("hush");
  }

  @Test
  void aUrlKeepsItsPathAndQueryAsTheyAreAndHasALimit() {
    assertThat(Target.parse("HTTPS://Hooks.Example:443/a%2Fb?c=%20"))
        .isEqualTo(new Target("hooks.example", 443, "/a%2Fb?c=%20"))
        .hasToString("hooks.example");
    assertThat(Target.parse("https://a.example?b").path()).isEqualTo("/?b");
    assertThatThrownBy(() -> Target.parse("https://a.example/" + "x".repeat(Target.MAX_URL)))
        .hasMessageContaining("2000");
  }

  private static Optional<String> objection(Target target, Resolver resolver) {
    return POLICY.objection(target.host(), target.addresses(resolver));
  }

  private static AddressPolicy allowing(String ranges) {
    return AddressPolicy.from(Map.of(AddressPolicy.VARIABLE, ranges));
  }

  private static InetAddress address(String text) {
    return Addresses.literal(text).orElseThrow();
  }
}
