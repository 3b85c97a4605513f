package dev.baton.deploy.work;

import static java.util.Objects.requireNonNull;

import dev.baton.deploy.fly.FlyClient;
import dev.baton.deploy.fly.FlyException;
import dev.baton.deploy.fly.FlyLease;
import dev.baton.shared.Durations;
import dev.baton.shared.step.StepContext;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * This operation's Fly leases. Steps renew them, since a Lambda has no background. A lease's
 * description names the operation and the worker's fence, so that a successor can replace a lease
 * whose nonce it never learnt, while a superseded worker cannot replace its successor's.
 */
public final class Leases {
  private static final Duration RENEW_AFTER = Duration.ofSeconds(25);
  private static final Duration SOONEST_RENEWAL = Duration.ofMillis(500);
  private static final Duration SHORTEST_TERM = Duration.ofSeconds(2);
  private static final int BATCH = 50;
  private static final Pattern DESCRIPTION = Pattern.compile("baton (\\S+) fence (\\d{1,18})");

  private final StepContext step;
  private final FlyClient fly;
  private final Checkpoint state;

  Leases(StepContext step, FlyClient fly, Checkpoint state) {
    this.step = step;
    this.fly = fly;
    this.state = state;
  }

  /** Whether the lease is held and needs neither renewing nor replacing. */
  public boolean isFresh(String id) {
    HeldLease held = state.leases.get(id);
    return held != null && !isInherited(held) && step.now().isBefore(held.renewAt());
  }

  /**
   * Acquires or renews the lease as needed. Every change to a machine gets its nonce from here.
   *
   * @return the nonce
   * @throws LeaseTaken if someone else has it
   */
  public String hold(String id) {
    HeldLease held = state.leases.get(id);
    if (held != null && isInherited(held)) {
      releaseNonce(id, held.nonce());
      held = null;
    }
    if (held == null) {
      return acquire(id);
    }
    return isFresh(id) ? held.nonce() : renew(id, held);
  }

  /** Makes the next use prove the lease again, after Fly refused a change under it. */
  public void doubt(String id) {
    state.leases.computeIfPresent(
        id,
        (unused, held) ->
            new HeldLease(held.nonce(), held.fence(), Instant.EPOCH, held.safeUntil()));
  }

  /** The machines whose lease must be renewed or replaced, most urgent first. */
  public List<String> due() {
    return state.leases.entrySet().stream()
        .filter(entry -> !isFresh(entry.getKey()))
        .sorted(Comparator.comparing(entry -> entry.getValue().renewAt()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Renews a batch of the due leases side by side. True if all of them were renewed. */
  public boolean renewTogether() {
    Map<String, String> nonces = new TreeMap<>();
    for (String id : due()) {
      HeldLease held = requireNonNull(state.leases.get(id));
      if (!isInherited(held) && nonces.size() < BATCH) {
        nonces.put(id, held.nonce());
      }
    }
    Instant asked = step.now();
    Map<String, FlyLease> renewed =
        nonces.size() < 2 ? Map.of() : fly.renewAll(nonces, description());
    renewed.forEach(
        (id, lease) -> {
          HeldLease held = requireNonNull(state.leases.get(id));
          if (lease.nonce().equals(held.nonce())) {
            keep(id, lease, held.fence(), asked);
          }
        });
    return !renewed.isEmpty() && renewed.size() == nonces.size();
  }

  /** Whether a lease has lapsed or is about to, so that another client could have its machine. */
  public boolean anyAtRisk() {
    return state.leases.values().stream().anyMatch(held -> !step.now().isBefore(held.safeUntil()));
  }

  /** Shortens a wait so that no lease goes unrenewed through it. */
  public Duration limit(Duration wait) {
    return state.leases.values().stream()
        .map(held -> Duration.between(step.now(), held.renewAt()))
        .map(until -> Durations.max(until, SOONEST_RENEWAL))
        .reduce(wait, Durations::min);
  }

  /** Gives up any lease of this operation's on the machine, even one that it has no nonce for. */
  public void release(String id) {
    HeldLease held = state.leases.get(id);
    if (held == null || !releaseNonce(id, held.nonce())) {
      fly.currentLease(id).filter(this::isMine).ifPresent(it -> releaseNonce(id, it.nonce()));
    }
    state.released.add(id);
  }

  /** Releases a batch of the held leases side by side. One that fails stays held. */
  public void releaseTogether() {
    Map<String, String> nonces = new TreeMap<>();
    state.leases.entrySet().stream()
        .limit(BATCH)
        .forEach(it -> nonces.put(it.getKey(), it.getValue().nonce()));
    if (nonces.size() > 1) {
      fly.releaseAll(nonces).forEach(this::forget);
    }
  }

  /** Stops renewing a lease. The next change to the machine must acquire one anew. */
  public void letLapse(String id) {
    state.leases.remove(id);
  }

  /** For a machine that is gone, or whose host is. */
  public void forget(String id) {
    state.leases.remove(id);
    state.released.add(id);
  }

  private boolean isInherited(HeldLease held) {
    return held.fence() < step.takeoverFence();
  }

  private String acquire(String id) {
    state.released.remove(id);
    try {
      return request(id, null);
    } catch (FlyException e) {
      if (e.status() != 409) {
        throw e;
      }
      FlyLease current = fly.currentLease(id).orElseThrow(() -> e);
      if (!isMine(current)) {
        // A lease with no description may be one that this operation took and never heard about.
        boolean unheard =
            current.description().isEmpty() && (state.leaseUnanswered || step.takeoverFence() > 0);
        boolean baton = unheard || DESCRIPTION.matcher(current.description()).matches();
        throw new LeaseTaken(id, baton ? LeaseTaken.Holder.BATON : LeaseTaken.Holder.RIVAL);
      }
      releaseNonce(id, current.nonce());
      return request(id, null);
    }
  }

  private String renew(String id, HeldLease held) {
    try {
      return request(id, held);
    } catch (FlyException e) {
      if (e.status() != 409 && e.status() != 403 && e.status() != 404) {
        throw e;
      }
    }
    state.leases.remove(id);
    try {
      return acquire(id);
    } catch (LeaseTaken taken) {
      throw taken.holder() == LeaseTaken.Holder.RIVAL
          ? new LeaseTaken(id, LeaseTaken.Holder.USURPER)
          : taken;
    }
  }

  private String request(String id, @Nullable HeldLease held) {
    Instant asked = step.now();
    FlyLease lease;
    try {
      lease = fly.lease(id, held == null ? null : held.nonce(), description());
    } catch (FlyException e) {
      state.leaseUnanswered |= e.isUncertain();
      throw e;
    }
    keep(id, lease, held == null ? step.fence() : held.fence(), asked);
    if (held != null && !lease.nonce().equals(held.nonce()) && asked.isBefore(held.safeUntil())) {
      throw new LeaseTaken(id, LeaseTaken.Holder.USURPER);
    }
    return lease.nonce();
  }

  private void keep(String id, FlyLease lease, long fence, Instant asked) {
    Duration term =
        Durations.clamp(
            Duration.between(asked, lease.expiresAt()), SHORTEST_TERM, FlyClient.LEASE_TERM);
    Duration quarter = Duration.ofMillis(term.toMillis() / 4);
    Instant renewAt = asked.plus(Durations.clamp(quarter, SOONEST_RENEWAL, RENEW_AFTER));
    state.leases.put(
        id, new HeldLease(lease.nonce(), fence, renewAt, asked.plus(quarter.multipliedBy(3))));
  }

  private String description() {
    return "baton " + step.operationId() + " fence " + step.fence();
  }

  /** Returns false if the machine has a lease under another nonce. */
  private boolean releaseNonce(String id, String nonce) {
    boolean free = true;
    try {
      fly.release(id, nonce);
    } catch (FlyException e) {
      if (!e.isRejection() && e.status() != 409) {
        throw e;
      }
      free = e.status() == 404;
    }
    state.leases.remove(id);
    return free;
  }

  private boolean isMine(FlyLease lease) {
    Matcher description = DESCRIPTION.matcher(lease.description());
    return description.matches()
        && description.group(1).equals(step.operationId())
        && Long.parseLong(description.group(2)) <= step.fence();
  }
}
