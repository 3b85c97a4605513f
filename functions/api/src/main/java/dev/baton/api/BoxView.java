package dev.baton.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.baton.shared.Durations;
import dev.baton.shared.access.Principal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.box.Box;
import dev.baton.shared.box.Presence;
import dev.baton.shared.box.wire.Poll;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A box as the API shows it, with no hash of any token. */
record BoxView(
    String name,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) String region,
    Box.State state,
    @Nullable String enrollment,
    @Nullable Instant joinedAt,
    @Nullable Instant lastSeen,
    boolean silent,
    boolean draining,
    @Nullable AgentView agent,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> troubles,
    Box.@Nullable Fence fence) {

  /** What the agent says of itself. */
  record AgentView(String version, String interval, @Nullable String advertise, boolean router) {}

  /** An agent's troubles name workloads without their apps, so they are for a reader of all. */
  static BoxView of(Box box, Optional<Presence> presence, Instant now, Principal caller) {
    Optional<Box.Enrollment> enrollment = Optional.ofNullable(box.enrollment());
    Optional<Poll> said = presence.map(Presence::said);
    return new BoxView(
        box.name(),
        box.region(),
        box.state(),
        enrollment.map(Box.Enrollment::id).orElse(null),
        enrollment.map(Box.Enrollment::joinedAt).orElse(null),
        presence.map(Presence::lastSeen).orElse(null),
        Presence.isSilent(box, presence, now),
        box.draining(),
        said.map(
                it ->
                    new AgentView(
                        it.version(), Durations.format(it.interval()), it.advertise(), it.router()))
            .orElse(null),
        said.filter(unused -> caller.mayOnEveryApp(Verb.READ))
            .map(Poll::troubles)
            .orElse(List.of()),
        box.fence());
  }
}
