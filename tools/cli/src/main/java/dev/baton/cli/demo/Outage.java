package dev.baton.cli.demo;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The time without a control plane, judged by the operation's own timeline.
 *
 * @param step where the operation was last seen before the kill
 * @param killedAt just before the signal was sent
 * @param deadAt just after the process was gone
 * @param readyAt when its successor was seen to be ready
 */
record Outage(String step, Instant killedAt, Instant deadAt, Instant readyAt) {
  /** How the note begins that only says that a lease was taken over, which is not yet progress. */
  private static final String TAKEOVER = "Resumed";

  boolean covers(Visit visit) {
    return visit.sentAt().isAfter(deadAt) && visit.endedAt().isBefore(readyAt);
  }

  /** Whether the new machines existed by the kill, and the commit was left to the successor. */
  boolean cameMidway(JsonNode events) {
    return timesOf(events, "create").anyMatch(at -> at.isBefore(killedAt))
        && timesOf(events, "commit").allMatch(at -> at.isAfter(deadAt));
  }

  /** From the kill to the first decision of a step after it; empty if none came. */
  Optional<Duration> timeToResume(JsonNode events) {
    return events
        .valueStream()
        .filter(event -> !event.path("message").asText().startsWith(TAKEOVER))
        .map(Outage::timeOf)
        .filter(at -> at.isAfter(deadAt))
        .findFirst()
        .map(at -> Duration.between(killedAt, at));
  }

  private static Stream<Instant> timesOf(JsonNode events, String step) {
    return events
        .valueStream()
        .filter(it -> it.path("step").asText().equals(step))
        .map(Outage::timeOf);
  }

  private static Instant timeOf(JsonNode event) {
    return Instant.parse(event.path("at").asText());
  }
}
