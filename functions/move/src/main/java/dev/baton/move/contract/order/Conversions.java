package dev.baton.move.contract.order;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.move.contract.Kinds;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.engine.Signals;
import dev.baton.shared.state.Act;
import dev.baton.shared.state.Expired;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Order;
import dev.baton.shared.state.Phase;
import dev.baton.shared.state.Run;
import dev.baton.shared.state.Signal;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.util.Objects;
import java.util.Optional;

/**
 * Turns a move into a failover. Such a request has no operation of its own, so its key is noted
 * beside the move, and a repeat finds that.
 */
record Conversions(Platform platform) {
  private static final ItemType<Note> TYPE = new ItemType<>(Note.class, 1);

  /** Written before the signal, so the move that it names may never have been converted. */
  record Note(String move, JsonNode terms) implements Stored {}

  /** Whether the run is a move to the same box, and now goes on as this failover. */
  boolean convert(Run run, Wish wish, Job job) {
    Table table = new Table(platform);
    if (!wish.kind().equals(Kinds.FAILOVER) || !run.kind().equals(Kinds.MOVE)) {
      return false;
    }
    Job.Goal goal = requireNonNull(job.goal());
    Job moving =
        Json.read(Operation.find(table, run.id()).orElseThrow().value().order().input(), Job.class);
    if (!Objects.equals(moving.from(), job.from())
        || !requireNonNull(moving.goal()).member().equals(goal.member())
        || terms(run).filter(it -> !it.equals(goal)).isPresent()) {
      return false;
    }
    Note note = new Note(run.id(), wish.terms());
    table.update(() -> table.read(TYPE, key(wish), new Note("", Json.object())), unused -> note);
    return new Signals(platform)
        .send(
            run.pin(),
            new Signal(Signal.Type.CONVERT, wish.by(), null, Json.tree(goal)),
            "Turned into a failover by " + wish.by(),
            Act.on(run.pin(), wish.by(), Kinds.FAILOVER.name()),
            it -> it.position().phase() == Phase.FORWARD && it.signal(Signal.Type.ABORT).isEmpty());
  }

  /** The move that an earlier sending of this request converted, unless that has failed since. */
  Optional<String> earlier(Wish wish) {
    return note(wish)
        .filter(note -> note.terms().equals(wish.terms()))
        .flatMap(note -> new Operations(platform).find(note.move()))
        .filter(
            move ->
                move.view().state() == OperationView.State.SUCCEEDED
                    || move.run().flatMap(run -> run.signal(Signal.Type.CONVERT)).isPresent())
        .map(move -> move.operation().id());
  }

  /** Refuses a key whose move has expired, since what came of it can no longer be told. */
  void requireUnspent(Wish wish) {
    note(wish).ifPresent(it -> Expired.requireUnspent(new Table(platform), wish.key(), it.move()));
  }

  private Optional<Note> note(Wish wish) {
    return Optional.of(wish)
        .filter(it -> it.kind().equals(Kinds.FAILOVER))
        .flatMap(it -> new Table(platform).find(TYPE, key(it)))
        .map(Row::value);
  }

  /** Those of the failover that the move has become, which may lose more than another accepts. */
  private static Optional<Job.Goal> terms(Run run) {
    return run.signal(Signal.Type.CONVERT)
        .map(Signal::terms)
        .map(it -> Json.read(it, Job.Goal.class));
  }

  private static Key key(Wish wish) {
    return new Key("conversion#" + Order.idFor(wish.key()), "conversion");
  }
}
