package dev.baton.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.Output;
import dev.baton.cli.output.Text;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import java.net.URLEncoder;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The API, with retries. Whatever goes wrong is thrown as a {@link Failure}. */
public final class ApiClient {
  private static final int PAGE = 100;

  /** What a signal is told if an earlier copy of it has already done its work. */
  private static final Set<String> OVERTAKEN = Set.of("ended", "unknown_effect", "not_waiting");

  private final Transport transport;
  private final Output output;
  private final Time time;

  public ApiClient(Endpoint endpoint, Output output, Time time) {
    this.transport = new Transport(endpoint);
    this.output = output;
    this.time = time;
  }

  public JsonNode send(Call call) {
    return send(call, Deadline.after(null, time));
  }

  public JsonNode send(Call call, Deadline deadline) {
    return delivery(call).complete(deadline);
  }

  /** Starts an operation and returns it. If it is unclear whether it started, gives the key. */
  public JsonNode start(String path, JsonNode body, String key, Deadline deadline) {
    return start("POST", path, body, key, deadline);
  }

  public JsonNode start(String method, String path, JsonNode body, String key, Deadline deadline) {
    Delivery delivery = delivery(Call.start(method, path, body, key));
    output.failOnInterrupt(withKey(Failure.interrupted(), key));
    try {
      return delivery.complete(deadline);
    } catch (Failure failure) {
      boolean unclear = failure.exit() == Exit.UNREACHABLE && !failure.code().equals("unreachable");
      // A request that is invalid now was invalid on every earlier try.
      boolean inDoubt = delivery.isInDoubt() && failure.exit() != Exit.USAGE;
      throw inDoubt || unclear ? withKey(failure, key) : failure;
    }
  }

  /** Sends a word to an operation, and returns the operation. */
  public JsonNode signal(String id, String verb, JsonNode body, Deadline deadline) {
    Delivery delivery = delivery(Call.post(Call.operationPath(id) + "/" + verb, body, "id"));
    try {
      return delivery.complete(deadline);
    } catch (Failure failure) {
      if (!delivery.isInDoubt()) {
        throw failure;
      }
      if (OVERTAKEN.contains(failure.code())) {
        output.note("An earlier try may have got through: " + failure.getMessage());
        return operation(id, deadline);
      }
      throw failure.advising(
          "`op " + verb + "` may have got through: see `baton op show " + id + "`.",
          "operation",
          id);
    }
  }

  public JsonNode operation(String id, Deadline deadline) {
    return send(Call.get(Call.operationPath(id), "id"), deadline);
  }

  /** What an operation found, if it is a bundle's plan that has succeeded. */
  public Optional<JsonNode> planOf(JsonNode operation) {
    return Text.row(operation, "kind", "state").equals(List.of("bundle-plan", "succeeded"))
        ? Optional.of(
            send(Call.get("/v1/plans/" + Call.operationId(Text.of(operation, "id")), "bundle")))
        : Optional.empty();
  }

  /** An operation's whole timeline. */
  public ArrayNode events(String id) {
    ArrayNode events = Json.object().arrayNode();
    long after = 0;
    while (true) {
      JsonNode page = send(eventsAfter(id, after));
      page.path("events").forEach(events::add);
      long last = events.path(events.size() - 1).path("sequence").asLong();
      if (!page.path("more").asBoolean() || last <= after) {
        return events;
      }
      after = last;
    }
  }

  /** Reads a top-level listing, of one app or of all. */
  public JsonNode list(String name, @Nullable String app, int limit) {
    return pages("/v1", name, app == null ? "" : "&app=" + Names.app(app), limit);
  }

  public JsonNode releases(String app, int limit) {
    return pages(Call.appPath(app), "releases", "", limit);
  }

  public JsonNode versions(String run, int limit) {
    return pages(Call.runPath(run), "versions", "", limit);
  }

  /** With {@code nextCursor} if it stops at the limit. */
  public JsonNode audit(String filter, String cursor, int limit) {
    return pages("/v1/audit", "entries", filter, cursor, limit);
  }

  private JsonNode pages(String parent, String name, String filter, int limit) {
    return pages(parent + "/" + name, name, filter, "", limit).without("nextCursor");
  }

  /** Reads a listing page by page, up to {@code limit} items, into one document. */
  private ObjectNode pages(String route, String name, String filter, String from, int limit) {
    ObjectNode listing = Json.object();
    ArrayNode items = listing.putArray(name);
    Set<String> cursors = new HashSet<>();
    String cursor = from;
    do {
      if (!cursors.add(cursor)) {
        throw new Failure(
            Exit.UNREACHABLE, "bad_reply", "the pages of " + name + " go in a circle");
      }
      String path =
          route
              + "?limit="
              + Math.min(PAGE, limit - items.size())
              + filter
              + (cursor.isEmpty() ? "" : "&cursor=" + URLEncoder.encode(cursor, UTF_8));
      JsonNode page = send(Call.get(path, name));
      page.path(name).forEach(items::add);
      cursor = page.path("nextCursor").asText("");
    } while (!cursor.isEmpty() && items.size() < limit);
    return cursor.isEmpty() ? listing : listing.put("nextCursor", cursor);
  }

  /** Follows an operation from where this document of it stands. */
  public Follower follower(JsonNode operation) {
    return new Follower(this, transport, output, operation);
  }

  static Call eventsAfter(String id, long sequence) {
    return Call.get(Call.operationPath(id) + "/events?after=" + sequence, "events");
  }

  private Delivery delivery(Call call) {
    return new Delivery(transport, output, time, call);
  }

  private static Failure withKey(Failure failure, String key) {
    return failure.advising(
        "The operation may have started. To find out safely, repeat the command with --key="
            + Names.shellWord(key),
        "key",
        key);
  }
}
