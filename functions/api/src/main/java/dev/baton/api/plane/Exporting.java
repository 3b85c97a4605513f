package dev.baton.api.plane;

import dev.baton.shared.Refusal;
import dev.baton.shared.engine.Standstill;
import dev.baton.shared.http.Contract;
import dev.baton.shared.plane.Halt;
import dev.baton.shared.plane.Halt.Stage;
import dev.baton.shared.state.Run;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The source's side of an export. */
record Exporting(Stages stages, Standstill standstill, List<Contract> kinds) {
  private static final int MAX_NAMED = 10;

  /** Takes the plane one request's worth towards being read. */
  void advance(String by) {
    Halt halt = check().orElseGet(() -> stages.begin(Stage.STOPPING_TO_EXPORT, by, null));
    if (halt.is(Stage.EXPORTING) && !standstill.park(halt)) {
      stages.change(halt, halt.enter(Stage.STOPPING_TO_EXPORT));
    }
    if (!halt.is(Stage.STOPPING_TO_EXPORT)) {
      return;
    }
    // Parking may cost a run a whole lease, which would be added to a service's write pause.
    boolean still = stages.isStill(halt, run -> tiesOf(run).findAny().isPresent());
    try {
      requireNoTies();
    } catch (Refusal slippedIn) {
      stages.lift(halt);
      throw slippedIn;
    }
    if (still) {
      stages.change(halt, halt.enter(Stage.EXPORTING));
    }
  }

  /** Refuses unless an export could begin or go on, and returns the halt of one that has begun. */
  Optional<Halt> check() {
    Optional<Halt> halt = stages.current();
    if (halt.isEmpty()) {
      requireNoTies();
    } else if (!halt.get().is(Stage.STOPPING_TO_EXPORT, Stage.EXPORTING, Stage.EXPORTED)) {
      throw halt.get().refusal();
    }
    return halt;
  }

  /** From here on a whole file may exist, so the plane resumes only with consent. */
  void complete(String id, String checksum) {
    Halt halt = stages.require(id, Stage.EXPORTING, Stage.EXPORTED);
    stages.change(halt, halt.enter(Stage.EXPORTED).of(checksum));
    stages.require(id, Stage.EXPORTED);
  }

  private Stream<String> tiesOf(Run run) {
    return kinds.stream().flatMap(kind -> kind.tieToPlane(run).stream());
  }

  private void requireNoTies() {
    List<String> ties = standstill.running().stream().flatMap(this::tiesOf).toList();
    if (!ties.isEmpty()) {
      throw Refusal.conflict(
          "not_movable",
          "this cannot be carried to another control plane, and must end first: "
              + String.join("; ", ties.subList(0, Math.min(ties.size(), MAX_NAMED)))
              + (ties.size() > MAX_NAMED ? "; and " + (ties.size() - MAX_NAMED) + " more" : ""));
    }
  }
}
