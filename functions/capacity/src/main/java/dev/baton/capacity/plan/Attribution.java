package dev.baton.capacity.plan;

import dev.baton.capacity.contract.model.Terms;
import dev.baton.capacity.contract.record.Vm;
import dev.baton.shared.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which of a group's VMs a request made. Google does not say, so they are known only when exactly
 * as many as were asked for are new and fit the grant, and nothing else can have made them.
 *
 * @param vms those that fit
 * @param doubt why they are only candidates
 * @param contested whether something else may have made one that fits. That can be hidden later, by
 *     a deletion, but never disproved.
 */
public record Attribution(List<Vm> vms, @Nullable String doubt, boolean contested) {
  public static final String SHORT_LIST = "Google listed only some of the group's VMs";

  private static final String UNTIMED = "Google gave no time of deletion for the group's new VMs";

  /** VMs start some minutes before their request says that it has succeeded. */
  private static final Duration EARLY = Duration.ofMinutes(30);

  private static final Duration SKEW = Duration.ofMinutes(5);
  private static final Duration PROMPTLY = Duration.ofMinutes(15);

  /**
   * What is known.
   *
   * @param newcomers the VMs that were not in the baseline, and are not known to be another's
   * @param rivals other requests that have been granted since the baseline, with VMs not known
   * @param whole whether the list showed every VM that the group should have
   * @param ungrantedAt the grant came between this time and {@code noticedAt}
   */
  public record Evidence(
      List<Vm> newcomers,
      List<Rival> rivals,
      boolean whole,
      Instant ungrantedAt,
      Instant noticedAt) {}

  /**
   * Another request that was granted in the group.
   *
   * @param madeAt it was not granted before this
   * @param grantedBy it had been granted by then
   */
  public record Rival(
      String name, @Nullable Duration runFor, @Nullable Instant madeAt, Instant grantedBy) {
    /** Whether its VMs can have a time of deletion in that span. */
    boolean mayEnd(Instant from, Instant to) {
      return runFor != null
          && !grantedBy.plus(SKEW).plus(runFor).isBefore(from)
          && (madeAt == null || !madeAt.minus(SKEW).plus(runFor).isAfter(to));
    }

    boolean ranOutBefore(Instant time) {
      return runFor != null && grantedBy.plus(runFor).plus(EARLY).isBefore(time);
    }
  }

  /** Judges the evidence as of the time at which the group was listed. */
  public static Attribution of(Terms terms, Evidence evidence, Instant listedAt) {
    Instant from = evidence.ungrantedAt().minus(EARLY).plus(terms.runFor());
    Instant to = evidence.noticedAt().plus(SKEW).plus(terms.runFor());
    List<Vm> timed = evidence.newcomers().stream().filter(vm -> ends(vm, from, to)).toList();
    List<Vm> untimed = evidence.newcomers().stream().filter(vm -> vm.deleteAt() == null).toList();
    List<Vm> vms = timed.size() >= terms.vms() ? timed : Lists.concat(timed, untimed);
    boolean contested =
        timed.size() > terms.vms()
            || evidence.rivals().stream().anyMatch(rival -> rival.mayEnd(from, to));
    Duration unwatched = Duration.between(evidence.ungrantedAt(), listedAt);
    boolean byCountAlone = timed.size() < vms.size();
    Optional<Rival> rival =
        evidence.rivals().stream()
            .filter(it -> it.mayEnd(from, to) || (byCountAlone && !it.ranOutBefore(listedAt)))
            .findFirst();
    String doubt = null;
    if (vms.size() != terms.vms()) {
      doubt = "%d of the group's new VMs fit a grant of %d".formatted(vms.size(), terms.vms());
    } else if (rival.isPresent()) {
      doubt = "the request " + rival.get().name() + " was granted in the same group";
    } else if (!evidence.whole()) {
      doubt = SHORT_LIST;
    } else if (unwatched.compareTo(terms.runFor()) >= 0) {
      doubt = "its own VMs may have run out before Baton looked";
    } else if (byCountAlone && unwatched.compareTo(PROMPTLY) > 0) {
      doubt = UNTIMED;
    }
    return new Attribution(vms, doubt, contested);
  }

  /** As a second look, which goes only by times, and must find all that fitted at the first. */
  public Attribution after(List<Vm> candidates) {
    if (doubt != null) {
      return this;
    }
    if (vms.stream().anyMatch(vm -> vm.deleteAt() == null)) {
      return new Attribution(vms, UNTIMED, false);
    }
    return candidates.stream()
        .filter(it -> it.deleteAt() != null && vms.stream().noneMatch(it::sameAs))
        .findFirst()
        .map(it -> new Attribution(vms, it.name() + " fitted the grant as well", true))
        .orElse(this);
  }

  private static boolean ends(Vm vm, Instant from, Instant to) {
    Instant deleteAt = vm.deleteAt();
    return deleteAt != null && !deleteAt.isBefore(from) && !deleteAt.isAfter(to);
  }
}
