package dev.baton.shared.box;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.Nulls;
import dev.baton.shared.Refusal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A machine that runs an agent, or is expected to.
 *
 * @param enrollment the latest; joining again voids the one before
 * @param invitation an unused join token
 * @param fence an operator's word that this enrollment is off for good
 * @param fenced the latest enrollments that were fenced, which stay so whatever follows
 * @param draining whether it takes no more instances
 */
public record Box(
    String name,
    String region,
    State state,
    @Nullable Enrollment enrollment,
    @Nullable Invitation invitation,
    @Nullable Fence fence,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<Enrollment> fenced,
    boolean draining) {

  /** Only an active box is given work. */
  public enum State {
    INVITED,
    ACTIVE,
    FENCED,
    REMOVED,
    /** Never stored: the entry's signature does not verify, so nothing in it is believed. */
    UNTRUSTED;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** One agent's membership. Of its credential and its join token, only hashes are kept. */
  public record Enrollment(String id, String secretSha256, String joinSha256, Instant joinedAt) {}

  /** A join token, and the region that the box is in once it is used. */
  public record Invitation(String tokenSha256, String region, Instant expiresAt) {}

  /** Who fenced the box, and why. */
  public record Fence(String reason, String by, Instant at) {}

  /** The box as an operation pins it, or a refusal if it cannot be given work. */
  public Member member() {
    if (state != State.ACTIVE || enrollment == null) {
      throw Refusal.conflict("box_" + state, whyNotActive());
    }
    return new Member(name, enrollment.id());
  }

  /** Refuses as {@link #member} does. */
  public Box requireActive() {
    member();
    return this;
  }

  Box invited(Invitation latest) {
    return new Box(name, region, state, enrollment, latest, fence, fenced, draining);
  }

  Box withDraining(boolean wanted) {
    return new Box(name, region, state, enrollment, invitation, fence, fenced, wanted);
  }

  /** Why the member can no longer be given work, if it cannot. */
  public Optional<String> hasLost(Member member) {
    if (state != State.ACTIVE || enrollment == null) {
      return Optional.of(whyNotActive());
    }
    return enrollment.id().equals(member.enrollment())
        ? Optional.empty()
        : Optional.of("the box " + name + " has enrolled again since this began");
  }

  /** A fence says that the machine is off, so it covers the enrollments before its own too. */
  public boolean hasFenced(Member member) {
    return state == State.FENCED
        || fenced.stream().anyMatch(it -> it.id().equals(member.enrollment()));
  }

  private String whyNotActive() {
    String enroll =
        "`baton box add %s --region %s`".formatted(name, region.isEmpty() ? "REGION" : region);
    return "the box "
        + name
        + switch (state) {
          case INVITED, ACTIVE -> " has not joined yet: run `baton agent --join TOKEN` on it";
          case FENCED -> " is fenced: enroll it again with " + enroll;
          case REMOVED -> " has been removed: add it again with " + enroll;
          case UNTRUSTED ->
              " has a roster entry whose signature does not verify: find out who wrote to the"
                  + " table, then enroll it again with "
                  + enroll;
        };
  }
}
