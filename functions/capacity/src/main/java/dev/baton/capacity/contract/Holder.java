package dev.baton.capacity.contract;

import dev.baton.capacity.contract.model.Ask;
import dev.baton.capacity.contract.record.Progress;
import dev.baton.shared.Json;
import dev.baton.shared.Refusal;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Phase;
import dev.baton.shared.state.Run;
import dev.baton.shared.state.Signal;
import dev.baton.shared.state.Waiting;
import dev.baton.shared.table.Table;
import java.util.Optional;

/** The operation that holds a name's claim. */
record Holder(Run run, Operation operation) {
  static Optional<Holder> of(Table table, String name) {
    return Claim.read(table, Kinds.resource(name))
        .value()
        .unfinished()
        .map(run -> new Holder(run, Operation.find(table, run.id()).orElseThrow().value()));
  }

  /** What it asks for, if it is a request that nobody has called off. */
  Optional<Ask> wanted() {
    return asked().filter(unused -> isWanted(run));
  }

  Optional<Ask> asked() {
    return run.kind().equals(Kinds.REQUEST)
        ? Optional.of(Json.read(operation.order().input(), Ask.class))
        : Optional.empty();
  }

  static boolean isWanted(Run run) {
    return run.kind().equals(Kinds.REQUEST)
        && run.position().phase() == Phase.FORWARD
        && run.signal(Signal.Type.ABORT).isEmpty();
  }

  Optional<Progress> progress() {
    return Optional.ofNullable(run.work().checkpoint()).map(it -> Json.read(it, Progress.class));
  }

  /** For one that is on its way out: a client sends its request again until it has ended. */
  Refusal inTheWay() {
    Waiting waiting = run.position().waiting();
    String busy =
        "%s is busy with %s %s".formatted(run.pin().resource(), run.kind().name(), run.id());
    return waiting == null
        ? Refusal.notYet(busy + ", which is closing its request")
        : Refusal.conflict(
            "busy",
            "%s, which waits: %s Then run `%s`".formatted(busy, waiting.reason(), waiting.next()));
  }
}
