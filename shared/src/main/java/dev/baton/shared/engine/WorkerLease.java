package dev.baton.shared.engine;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Run;
import dev.baton.shared.store.StoreException;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** One worker's hold on a claim. Every write that it makes is conditional on its fence. */
final class WorkerLease {
  private static final int CONFLICTS = 20;

  private final Table table;
  private final String operation;
  private final long fence;
  private final Instant askedAt;
  private Row<Claim> claim;

  /** Holds a claim that was read or written with this worker's lease in it. */
  WorkerLease(Table table, Row<Claim> leased, Instant askedAt) {
    this.table = table;
    this.operation = requireNonNull(leased.value().run()).id();
    this.fence = leased.value().fence();
    this.askedAt = askedAt;
    this.claim = leased;
  }

  Run run() {
    return requireNonNull(claim.value().run());
  }

  Optional<JsonNode> standing() {
    return Optional.ofNullable(claim.value().standing());
  }

  long generation() {
    return claim.value().generation();
  }

  long granted() {
    return claim.value().granted();
  }

  long fence() {
    return fence;
  }

  /** No later than the moment at which the lease began. */
  Instant askedAt() {
    return askedAt;
  }

  /**
   * Writes a change, applying it anew on top of any signal that got in between.
   *
   * @throws Superseded if the fence has moved
   */
  Run write(UnaryOperator<Claim> change) {
    for (int attempt = 0; attempt < CONFLICTS; attempt++) {
      Optional<Row<Claim>> written = table.write(claim, change.apply(claim.value()));
      Row<Claim> latest = written.orElseGet(() -> Claim.read(table, claim.value().resource()));
      if (latest.value().fence() != fence || latest.value().runOf(operation).isEmpty()) {
        throw new Superseded();
      }
      claim = latest;
      // Only this worker gives the lease back at this fence: its decision has landed.
      if (written.isPresent() || run().turn().worker() == null) {
        return run();
      }
    }
    throw new StoreException("too many signals are changing " + claim.value().resource());
  }
}
