package dev.baton.simulator.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.simulator.Api;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a wait costs, counted. */
class CapacityCostTest extends CapacityFixture {
  @Test
  void aWeekInTheQueueTakesFewInvocationsAndNoGrantWouldGoUnnoticedForLong() {
    Api.Reply reply = queue(ask().put("giveUpAfter", "8d"));
    world.runFor(Duration.ofDays(7));
    List<Instant> reads =
        capacity.exchanges().stream()
            .filter(it -> it.call().url().getPath().endsWith(NAME))
            .map(CapacityWorld.Exchange::at)
            .toList();
    List<Duration> gaps =
        IntStream.range(1, reads.size())
            .mapToObj(i -> Duration.between(reads.get(i - 1), reads.get(i)))
            .toList();
    int polled = capacity.exchanges().size();
    world.runUntil("a poll", () -> capacity.exchanges().size() > polled);
    Instant granted = now();
    capacity.google().freeCapacity();
    succeeds(reply);
    Duration noticed = Duration.between(granted, now());

    assertThat(capacity.invocations()).isLessThan(5000);
    assertThat(noticed).isLessThan(Duration.ofMinutes(3));
    assertThat(gaps.subList(0, 5)).allMatch(gap -> gap.toSeconds() < 5);
    assertThat(Collections.max(gaps)).isBetween(Duration.ofMinutes(2), Duration.ofSeconds(170));
    assertThat(timeline(reply)).hasSizeLessThan(250);
  }
}
