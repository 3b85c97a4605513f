package dev.baton.deploy.contract;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.http.Paging;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An app's releases, and what differs between them. */
final class History {
  private static final long BEYOND_THE_LAST = 9_999_999_999L;

  private final Table table;
  private final Operations operations;

  /** A release as it is listed. */
  private record Entry(
      @JsonUnwrapped Release release,
      String requestedBy,
      @Nullable Long rollbackOf,
      boolean current,
      @Nullable Instant standbyUntil) {}

  History(Platform platform) {
    this.table = new Table(platform);
    this.operations = new Operations(platform);
  }

  Response current(Request request) {
    String app = Names.app(request.path("app"));
    Row<Envelope> row = FlyApp.TYPE.read(table, app);
    return Response.versioned(
        releaseOf(app, FlyApp.TYPE.open(row.value()).orElse(FlyApp.NEW)), row.version());
  }

  Response list(Request request) {
    String app = Names.app(request.path("app"));
    FlyApp record = FlyApp.read(table, app);
    long current = releaseOf(app, record).number();
    int limit = Paging.limitOf(request);
    List<PastRelease> found =
        PastRelease.below(
            table, app, request.number("cursor", BEYOND_THE_LAST, 0, BEYOND_THE_LAST), limit + 1);
    List<Entry> entries =
        found.stream().limit(limit).map(it -> entry(it, current, record)).toList();
    String next =
        found.size() > limit ? Long.toString(found.get(limit - 1).release().number()) : null;
    return Paging.reply("releases", entries, next);
  }

  /** What differs between two releases: unless they are named, the current and the one before. */
  Response changes(Request request) {
    String app = Names.app(request.path("app"));
    Optional<String> operation = request.query("operation");
    if (operation.isPresent()) {
      if (request.query("from").isPresent() || request.query("to").isPresent()) {
        throw Refusal.invalid("invalid_query", "give operation, or from and to, but not both");
      }
      return askedBy(app, operation.get());
    }
    long current = releaseOf(app, FlyApp.read(table, app)).number();
    PastRelease to =
        PastRelease.require(table, app, request.number("to", current, 0, BEYOND_THE_LAST));
    Optional<PastRelease> from =
        request.query("from").isPresent()
            ? Optional.of(
                PastRelease.require(table, app, request.number("from", 0, 0, BEYOND_THE_LAST)))
            : PastRelease.below(table, app, to.release().number(), 1).stream().findFirst();
    ObjectNode reply = Json.object();
    from.ifPresent(it -> reply.put("from", it.release().number()));
    reply.put("to", to.release().number());
    Running before = from.map(Running::of).orElse(new Running(Map.of()));
    return Response.ok(reply.set("changes", Json.tree(Diff.between(before, Running.of(to)))));
  }

  /** What a deploy or a rollback asks for, against the release that is current now. */
  private Response askedBy(String app, String id) {
    Spec spec =
        operations
            .find(id)
            .map(it -> it.operation().order())
            .filter(it -> it.app().equals(app))
            .filter(it -> List.of(Kinds.DEPLOY, Kinds.ROLLBACK).contains(it.kind()))
            .map(it -> Json.read(it.input(), Spec.class))
            .orElseThrow(
                () ->
                    Refusal.unknown(
                        "unknown_operation",
                        "%s has no deploy or rollback %s: see `baton op list --app %s`"
                            .formatted(app, Names.quote(id), app)));
    Optional<PastRelease> from = PastRelease.current(table, app);
    ObjectNode reply = Json.object();
    from.ifPresent(it -> reply.put("from", it.release().number()));
    Optional.ofNullable(spec.image()).ifPresent(it -> reply.put("image", it));
    Running before = from.map(Running::of).orElse(new Running(Map.of()));
    return Response.ok(reply.set("changes", Json.tree(Diff.between(before, spec))));
  }

  private static Entry entry(PastRelease past, long current, FlyApp record) {
    long number = past.release().number();
    return new Entry(
        past.release(),
        past.requestedBy(),
        past.spec().handling().rollbackOf(),
        number == current,
        record.standbyOf(number).map(FlyApp.Standby::until).orElse(null));
  }

  static Release releaseOf(String app, FlyApp record) {
    return Optional.ofNullable(record.release())
        .orElseThrow(() -> Refusal.unknown("unknown_release", app + " has no release"));
  }
}
