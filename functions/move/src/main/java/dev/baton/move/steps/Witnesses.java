package dev.baton.move.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.move.contract.Kinds;
import dev.baton.move.contract.record.Instance;
import dev.baton.move.contract.record.Seat;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Unreadable;
import dev.baton.shared.blob.BlobException;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.box.Member;
import dev.baton.shared.state.Expired;
import dev.baton.shared.state.Operation;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The witnesses of one name, as one step finds them. In ordinary life there is one, of the latest
 * operation. Each has a key of its own, so a worker that wakes late can replace no later one.
 */
final class Witnesses {
  private static final int MAX_BYTES = 16 << 10;

  /** A failover raises and then commits; an update commits, and raises to go back. */
  private static final int MOST_GENERATIONS = 2;

  private final Moving op;
  private final NavigableMap<String, Witness> all = new TreeMap<>();
  private final NavigableMap<String, Witness> forgotten = new TreeMap<>();

  private Witnesses(Moving op) {
    this.op = op;
  }

  static Witnesses read(Moving op) {
    Witnesses found = new Witnesses(op);
    for (String key : op.blobs.list(folder(op), null, Blobs.MAX_PAGE).items()) {
      op.blobs.read(key, MAX_BYTES).ifPresent(bytes -> found.add(key, parse(key, bytes)));
    }
    return found;
  }

  /** Replaces the operation's bounds by its outcome. */
  static void close(Moving op) {
    amend(op, op.step.granted(), op.seat().map(Seat::member).stream().toList(), true);
  }

  /** For an operation that may wait for days: says once which generation it has got to. */
  static void noteWaiting(Moving op) {
    long generation = op.step.generation();
    if (op.get(Fact.WITNESSED).filter(it -> it < generation).isPresent()) {
      amend(op, generation + MOST_GENERATIONS, op.job().ends(), false);
    }
  }

  /** If this fails, the bounds that were first given still hold. */
  private static void amend(Moving op, long reach, List<Member> boxes, boolean ended) {
    try {
      op.get(Fact.WITNESS)
          .filter(unused -> !op.has(Fact.BEHIND))
          .ifPresent(key -> write(op, key, reach, boxes, ended));
    } catch (BlobException e) {
      op.platform.log().failure("amending the witness of " + op.step.operationId(), e);
    }
  }

  /** Those of operations that the table has lost, until a later snapshot has their data. */
  List<Witness> forgotten() {
    return List.copyOf(forgotten.values());
  }

  /** Whether this operation had got further, before the table went back, than the claim says. */
  boolean overtake(String own) {
    Witness witness = all.get(own);
    return !forgotten.tailMap(own, true).isEmpty() || (witness != null && witness.ended());
  }

  /** Says what the operation may do from this generation on, and drops what that outdates. */
  void leave(long generation) {
    boolean issues = !op.is(Kinds.SNAPSHOT, Kinds.UPKEEP);
    String key = folder(op) + Collect.folderOf(generation, op.step.fence());
    long granted = generation == op.step.generation() ? op.step.granted() : generation;
    write(op, key, issues ? generation + MOST_GENERATIONS : granted, op.job().ends(), false);
    if (issues) {
      op.set(Fact.WITNESS, key);
      op.set(Fact.LAST_STEP, op.step.now());
    }
    if (generation == op.step.generation()) {
      op.blobs.delete(
          all.headMap(key, false).keySet().stream()
              .filter(it -> !forgotten.containsKey(it))
              .toList());
    }
  }

  private void add(String key, Witness witness) {
    all.put(key, witness);
    boolean lost = witness.issued() > op.step.generation() || !isKnown(witness);
    if (lost && !isSuperseded(witness)) {
      forgotten.put(key, witness);
    }
  }

  private boolean isKnown(Witness witness) {
    if (witness.operation().equals(op.step.operationId())) {
      return witness.requestedAt().equals(op.began());
    }
    Table table = new Table(op.platform);
    return Operation.find(table, witness.operation())
        .map(Row::value)
        .filter(it -> it.stage() == Operation.Stage.ENDED)
        .map(Operation::requestedAt)
        .or(
            () ->
                Expired.find(table, witness.operation())
                    .map(Row::value)
                    .filter(Expired::ran)
                    .map(Expired::requestedAt))
        .filter(witness.requestedAt()::equals)
        .isPresent();
  }

  /** The snapshot that a restore leaves is old data under a new name. */
  private boolean isSuperseded(Witness witness) {
    return op.step.records().read(Instance.TYPE, op.job().name()).stream()
        .flatMap(record -> record.snapshots().stream())
        .anyMatch(it -> it.generation() > witness.highest() && !it.reason().equals("restore"));
  }

  private static void write(Moving op, String key, long reach, List<Member> boxes, boolean ended) {
    Witness witness =
        new Witness(op.step.operationId(), op.began(), op.step.generation(), reach, boxes, ended);
    op.blobs.write(key, Json.write(witness).getBytes(UTF_8));
    op.set(Fact.WITNESSED, witness.issued());
  }

  private static Witness parse(String key, byte[] bytes) {
    try {
      return Json.read(new String(bytes, UTF_8), Witness.class);
    } catch (IllegalStateException e) {
      throw new Unreadable("the blob " + key + " is damaged, and must be deleted");
    }
  }

  /** By name, since a restored table may have forgotten the instance's own folder. */
  private static String folder(Moving op) {
    return "witnesses/" + Hashes.sha256(op.job().name()) + "/";
  }
}
