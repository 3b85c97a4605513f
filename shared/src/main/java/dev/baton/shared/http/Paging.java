package dev.baton.shared.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Refusal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code limit} and {@code cursor} of a listing. */
public record Paging(int limit, @Nullable String cursor) {
  private static final int DEFAULT_LIMIT = 20;
  private static final int MAX_LIMIT = 100;

  public static Paging of(Request request) {
    Optional<String> cursor = request.query("cursor");
    if (cursor.filter(text -> !text.matches("[a-z0-9._-]{1,253}")).isPresent()) {
      throw Refusal.invalid("invalid_query", "cursor must be the nextCursor of an earlier page");
    }
    return new Paging(limitOf(request), cursor.orElse(null));
  }

  /** For a listing whose cursor has a form of its own. */
  public static int limitOf(Request request) {
    return (int) request.number("limit", DEFAULT_LIMIT, 1, MAX_LIMIT);
  }

  public static Response reply(String name, List<?> items, @Nullable String next) {
    ObjectNode page = Json.object();
    page.set(name, Json.tree(items));
    return Response.ok(next == null ? page : page.put("nextCursor", next));
  }
}
