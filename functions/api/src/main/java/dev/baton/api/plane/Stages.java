package dev.baton.api.plane;

import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.engine.Standstill;
import dev.baton.shared.engine.Timing;
import dev.baton.shared.plane.Floor;
import dev.baton.shared.plane.Halt;
import dev.baton.shared.plane.Halt.Stage;
import dev.baton.shared.plane.Halts;
import dev.baton.shared.plane.PlaneState;
import dev.baton.shared.state.Run;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Takes a halt from stage to stage. Each change is on condition of the stage that it leaves. */
final class Stages {
  private final Platform platform;
  private final Table table;
  private final Halts halts;
  private final Standstill standstill;
  private final Site site;

  Stages(Platform platform, Site site) {
    this.platform = platform;
    this.table = new Table(platform);
    this.halts = new Halts(platform);
    this.standstill = new Standstill(platform);
    this.site = site;
  }

  Optional<Halt> current() {
    return halts.current();
  }

  /** The halt that a request names, or a refusal if the plane has left those stages of it. */
  Halt require(String id, Stage... stages) {
    return current()
        .filter(halt -> halt.id().equals(id) && halt.is(stages))
        .orElseThrow(Stages::overtaken);
  }

  Halt begin(Stage stage, String by, @Nullable String export) {
    Halt plain = Halt.beginning(platform.newId(), stage, by, platform.now());
    Halt halt = export == null ? plain : plain.of(export);
    return update(state -> state.halt() == null ? state.with(halt) : state);
  }

  Halt change(Halt from, Halt to) {
    return update(state -> isAt(state, from) ? state.with(to) : state);
  }

  /**
   * Whether nothing that began before this stage can act any more. It parks what it finds running.
   */
  boolean isStill(Halt halt) {
    return isStill(halt, run -> false);
  }

  /** The same, but it is not still while a run that is to be spared goes on. */
  boolean isStill(Halt halt, Predicate<Run> spared) {
    boolean drained = isDrained(halt);
    // A worker that the first pass shut out may have started another operation before it ended.
    return standstill.park(halt, spared)
        && drained
        && standstill.running().stream().allMatch(this::isLeftAlone)
        && standstill.park(halt, spared);
  }

  /** Whether every request that may not have seen this stage is over. */
  boolean isDrained(Halt halt) {
    Instant since = halt.since();
    if (since == null) {
      change(halt, halt.storedBy(platform.now()));
    }
    return since != null && site.hasEnded().test(since.plus(site.trust()));
  }

  /** Ends a halt after which the plane's numbers are as good as they were. */
  void lift(Halt halt) {
    end(halt, state -> state.resumed(platform.now()));
  }

  /** Ends a halt with the table as the plane's home, and a floor for what it has never heard of. */
  void liftRaised(Halt halt) {
    String name = platform.store().name();
    Instant now = platform.now();
    var raised = new PlaneState(name.isEmpty() ? null : name, new Floor(now), null, now);
    end(halt, state -> raised);
  }

  private void end(Halt halt, UnaryOperator<PlaneState> change) {
    table.update(halts::read, state -> isAt(state, halt) ? change.apply(state) : state);
    standstill.wake();
  }

  /** A parked operation is due when the lease of the worker that was shut out would have ended. */
  private boolean isLeftAlone(Run run) {
    return site.hasEnded().test(run.turn().dueAt().minus(Timing.WORKER_LEASE));
  }

  /** Returns what is stored afterwards, which the caller must not assume to be its own. */
  private Halt update(UnaryOperator<PlaneState> change) {
    return Optional.ofNullable(table.update(halts::read, change).value().halt())
        .orElseThrow(Stages::overtaken);
  }

  private static boolean isAt(PlaneState state, Halt halt) {
    Halt stored = state.halt();
    return stored != null && stored.id().equals(halt.id()) && stored.is(halt.stage());
  }

  static Refusal overtaken() {
    return Refusal.conflict(
        "overtaken",
        "another command has resumed or cleared the control plane: see `baton status`");
  }
}
