package dev.baton.deploy.contract;

import static java.util.Objects.requireNonNullElse;

import dev.baton.shared.http.Fields;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a deploy treats what it finds and what it replaces.
 *
 * @param adopt whether machines that flyctl manages may be replaced
 * @param keepOld how long the old set stays, cordoned, for a rollback
 * @param approvalTimeout present if a person must approve before any traffic
 * @param pinnedImage present if the image's digest is known beforehand
 * @param rollbackOf the release that this one repeats
 * @param secondPerson true if the requester may not approve; otherwise absent, so that the
 *     fingerprint of any other request is what it has always been
 * @param placement each replica's region, for the groups that a rollback puts back as they were
 */
public record Handling(
    boolean adopt,
    Duration keepOld,
    @Nullable Duration approvalTimeout,
    @Nullable String pinnedImage,
    @Nullable Long rollbackOf,
    @Nullable Boolean secondPerson,
    @Nullable Map<String, List<String>> placement) {

  public static final Handling PLAIN = new Handling(false, Duration.ZERO, null, null, null);

  private static final Duration LONGEST = Duration.ofDays(7);
  private static final Duration USUAL_APPROVAL_TIMEOUT = Duration.ofHours(1);

  public Handling(
      boolean adopt,
      Duration keepOld,
      @Nullable Duration approvalTimeout,
      @Nullable String pinnedImage,
      @Nullable Long rollbackOf) {
    this(adopt, keepOld, approvalTimeout, pinnedImage, rollbackOf, null);
  }

  public Handling(
      boolean adopt,
      Duration keepOld,
      @Nullable Duration approvalTimeout,
      @Nullable String pinnedImage,
      @Nullable Long rollbackOf,
      @Nullable Boolean secondPerson) {
    this(adopt, keepOld, approvalTimeout, pinnedImage, rollbackOf, secondPerson, null);
  }

  public boolean needsSecondPerson() {
    return Boolean.TRUE.equals(secondPerson);
  }

  Handling withSecondPerson() {
    Duration timeout = requireNonNullElse(approvalTimeout, USUAL_APPROVAL_TIMEOUT);
    return new Handling(adopt, keepOld, timeout, pinnedImage, rollbackOf, true, placement);
  }

  /** Reads the fields that a deploy may have. */
  static Handling of(Fields fields) {
    Optional<Duration> timeout = limited(fields, "approvalTimeout");
    boolean second = fields.flag("requireSecondPerson").orElse(false);
    boolean approval = fields.flag("requireApproval").orElse(false) || second;
    if (timeout.isPresent() && (!approval || timeout.get().isZero())) {
      throw Fields.mustBe("approvalTimeout", "above 0, and given only with requireApproval");
    }
    return new Handling(
        fields.flag("adopt").orElse(false),
        keepOld(fields),
        approval ? timeout.orElse(USUAL_APPROVAL_TIMEOUT) : null,
        null,
        null,
        second ? Boolean.TRUE : null);
  }

  static Duration keepOld(Fields fields) {
    return limited(fields, "keepOld").orElse(Duration.ZERO);
  }

  private static Optional<Duration> limited(Fields fields, String name) {
    Optional<Duration> value = fields.duration(name);
    if (value.filter(it -> it.compareTo(LONGEST) > 0).isPresent()) {
      throw Fields.mustBe(name, "at most 7d");
    }
    return value;
  }
}
