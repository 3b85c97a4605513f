package dev.baton.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.api.console.Ticket;
import dev.baton.bundle.contract.model.Address;
import dev.baton.capacity.google.Marker;
import dev.baton.notify.contract.Target;
import dev.baton.shared.Durations;
import dev.baton.shared.Moments;
import dev.baton.shared.access.Bearer;
import dev.baton.shared.access.Scope;
import dev.baton.shared.box.wire.BoxToken;
import dev.baton.terraform.contract.record.Times;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Durations, times, tokens, addresses, scopes and URLs. Each is given every input. */
final class Words {
  private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");

  private Words() {}

  static Parser parser() {
    return Parser.ofText(
        "words",
        Words::read,
        List.of(
            "shop:deploy", "*:admin", "https://hooks.example:8443/a?b", "https://[2606:4700::1]/"));
  }

  private static void read(String text) {
    Durations.parse(text)
        .map(it -> it.truncatedTo(ChronoUnit.MILLIS))
        .ifPresent(it -> assertThat(Durations.parse(Durations.format(it))).contains(it));
    Moments.future(text, NOW).ifPresent(it -> assertThat(it).isAfter(NOW));
    Moments.past(text, NOW).ifPresent(Instant::toEpochMilli);
    Times.parse(text).ifPresent(Instant::toEpochMilli);
    Bearer.parse(text);
    BoxToken.parse(text);
    Ticket.parse(text);
    Address.parse(text);
    Marker.read(text);
    if (text.contains("/")) {
      Target target = Target.parse(text);
      assertThat(target.host() + target.path()).doesNotContainAnyWhitespaces();
      assertThat(target.path()).startsWith("/");
    } else {
      Scope scope = Scope.parse(text);
      assertThat(Scope.parse(scope.toString())).isEqualTo(scope);
    }
  }
}
