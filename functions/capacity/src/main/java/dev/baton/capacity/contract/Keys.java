package dev.baton.capacity.contract;

import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.http.Request;
import dev.baton.shared.state.Expired;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.OperationKind;
import dev.baton.shared.state.Order;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.util.List;
import java.util.Optional;

/**
 * Finds what an idempotency key has already done. A repeated request joins a running operation, and
 * a release may be a signal to one, so not every key has an operation of its own.
 */
record Keys(Platform platform) {
  private static final ItemType<Joined> TYPE = new ItemType<>(Joined.class, 1);

  /** The operation that a key stands for. */
  record Joined(String operation, String fingerprint) implements Stored {}

  static Order order(
      Request request,
      Platform platform,
      OperationKind kind,
      String app,
      String name,
      Object input) {
    String resource = Kinds.resource(name);
    return new Order(
        kind,
        app,
        resource,
        request.caller(),
        request.idempotencyKey().orElseGet(platform::newId),
        Hashes.sha256(kind.name() + resource + Json.canonical(request.anyFields().json())),
        Json.tree(input),
        List.of());
  }

  /** Asked before any signal is sent, so that a repeat cannot call off a later request. */
  Optional<String> answered(Order order) {
    Table table = new Table(platform);
    String id = order.operationId();
    Optional<Joined> known =
        table
            .find(TYPE, key(order))
            .map(Row::value)
            .or(
                () ->
                    Operation.ofKey(table, order.key())
                        .map(row -> new Joined(id, row.value().order().fingerprint())));
    known
        .filter(it -> !it.operation().equals(id))
        .ifPresent(joined -> Expired.requireUnspent(table, order.key(), joined.operation()));
    if (known.filter(it -> !it.fingerprint().equals(order.fingerprint())).isPresent()) {
      throw Refusal.conflict(
          "key_reused",
          "the key %s belongs to %s, a different request: use a new key"
              .formatted(Names.quote(order.key()), known.get().operation()));
    }
    return known.map(Joined::operation).filter(this::hasStarted);
  }

  String join(Order order, String operation) {
    new Table(platform).putOnce(TYPE, key(order), new Joined(operation, order.fingerprint()));
    return operation;
  }

  /** The operation that the key has joined. It is yet to start if it is a stored successor's. */
  Optional<String> joined(Order order) {
    return new Table(platform).find(TYPE, key(order)).map(row -> row.value().operation());
  }

  boolean hasStarted(String id) {
    return new Operations(platform)
        .find(id)
        .map(Operations.Snapshot::hasStarted)
        .orElseGet(() -> Expired.isSpent(new Table(platform), id));
  }

  private static Key key(Order order) {
    return new Key("capacity-key#" + order.operationId(), "key");
  }
}
