package dev.baton.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import dev.baton.shared.plane.Cargo;
import dev.baton.shared.plane.CarriedItem;
import dev.baton.shared.plane.CarriedSecret;
import dev.baton.shared.store.Key;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What one halted plane holds, reached through its API. */
record Hold(Remote remote, String halt) {
  private static final int TRIES = 6;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(8);

  /** Does something with a blob, and may be asked to again. */
  interface Errand {
    void run(String key, URI url) throws IOException;
  }

  void items(Consumer<JsonNode> each) {
    pages("items", "items", page -> page.forEach(each));
  }

  void secrets(Consumer<CarriedSecret> each) {
    List<String> names = texts(remote.call("GET", path("secrets"), null, "names").path("names"));
    for (List<String> some : portions(names, Cargo.SECRETS_A_CALL)) {
      remote
          .call("POST", path("secret-values"), Json.tree(Map.of("names", some)), "secrets")
          .path("secrets")
          .forEach(secret -> each.accept(CarriedSecret.from(secret)));
    }
  }

  /** Runs a download for each blob. */
  void blobs(Errand download) {
    pages(
        "blobs",
        "keys",
        page ->
            portions(texts(page), Cargo.LINKS_A_CALL).forEach(it -> carry(it, false, download)));
  }

  /** Returns the keys under which the plane has kept an item of its own. */
  Set<Key> put(List<CarriedItem> items) {
    return remote
        .call("PUT", path("items"), Json.tree(Map.of("items", items)), "kept")
        .path("kept")
        .valueStream()
        .map(CarriedItem::keyFrom)
        .collect(Collectors.toSet());
  }

  void putSecrets(List<CarriedSecret> secrets) {
    remote.call("PUT", path("secrets"), Json.tree(Map.of("secrets", secrets)), "stored");
  }

  /** After a failure the rest get new links, since theirs may have run out. */
  void carry(List<String> keys, boolean upload, Errand errand) {
    int done = 0;
    int failures = 0;
    while (done < keys.size()) {
      JsonNode body = Json.tree(Map.of("keys", keys.subList(done, keys.size()), "upload", upload));
      try {
        for (String url : texts(remote.call("POST", path("links"), body, "urls").path("urls"))) {
          errand.run(keys.get(done), URI.create(url));
          done++;
          failures = 0;
        }
      } catch (IOException e) {
        if (++failures == TRIES) {
          throw new Unfinished(
              "blob_store",
              "the blob " + keys.get(done) + " did not get through: " + e.getMessage());
        }
        remote.pause(Durations.doubled(FIRST_PAUSE, failures - 1, LONGEST_PAUSE));
      }
    }
  }

  /** Tells the plane that all of it has been {@code exported} or {@code imported}. */
  void complete(String how, Summary summary) {
    remote.call("POST", path(how), Json.object().put("checksum", summary.checksum()), "state");
  }

  private void pages(String route, String field, Consumer<JsonNode> each) {
    String cursor = "";
    do {
      String query = cursor.isEmpty() ? "" : "?cursor=" + URLEncoder.encode(cursor, UTF_8);
      JsonNode page = remote.call("GET", path(route) + query, null, field);
      each.accept(page.path(field));
      cursor = page.path("nextCursor").asText("");
    } while (!cursor.isEmpty());
  }

  private String path(String route) {
    return "/v1/plane/halts/" + URLEncoder.encode(halt, UTF_8) + "/" + route;
  }

  private static List<String> texts(JsonNode list) {
    return list.valueStream().map(JsonNode::asText).toList();
  }

  private static <T> List<List<T>> portions(List<T> all, int size) {
    return IntStream.iterate(0, from -> from < all.size(), from -> from + size)
        .mapToObj(from -> all.subList(from, Math.min(from + size, all.size())))
        .toList();
  }
}
