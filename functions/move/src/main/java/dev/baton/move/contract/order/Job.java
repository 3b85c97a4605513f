package dev.baton.move.contract.order;

import dev.baton.move.contract.model.InstanceSpec;
import dev.baton.move.contract.record.Instance;
import dev.baton.move.contract.record.Seat;
import dev.baton.shared.box.Member;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The input of an instance's operation. Callers name only a box: every enrollment comes from the
 * roster, and the source from the claim.
 *
 * @param spec what is to run
 * @param from the seat as it was; absent for a creation, or if it has been deleted
 * @param goal where it is to be afterwards, if that takes a new copy
 * @param routers those that this operation must tell
 */
public record Job(
    Instance.Identity identity,
    String vault,
    InstanceSpec spec,
    @Nullable Seat from,
    @Nullable Goal goal,
    List<Member> routers) {

  /**
   * A new seat.
   *
   * @param maxPause for a move
   * @param snapshot what to restore there; for a failover, absent means the latest
   */
  public record Goal(
      Member member, String region, @Nullable Duration maxPause, @Nullable String snapshot) {}

  public String name() {
    return identity.name();
  }

  /** The boxes that the instance is on before and after. */
  public List<Member> ends() {
    return Stream.concat(
            Stream.ofNullable(from).map(Seat::member), Stream.ofNullable(goal).map(Goal::member))
        .distinct()
        .toList();
  }

  public String folder() {
    return "instances/" + vault;
  }
}
