package dev.baton.api.plane;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.plane.Cargo;
import dev.baton.shared.plane.CarriedItem;
import dev.baton.shared.plane.CarriedSecret;
import dev.baton.shared.plane.Halt;
import dev.baton.shared.plane.Halt.Stage;
import dev.baton.shared.secrets.SecretStore;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads and loads what a halted plane holds. Each request names its halt, and dies with it. */
record CargoRoutes(Platform platform, Stages stages, SecretStore secrets, Blobs blobs) {
  private static final String HALT = "/v1/plane/halts/{halt}";
  private static final Duration LINK_LIFE = Duration.ofMinutes(10);
  private static final int ITEMS_A_PAGE = 2000;

  List<Route> routes() {
    return List.of(
        new Route("GET", HALT + "/items", this::items),
        new Route("PUT", HALT + "/items", this::putItems),
        new Route("GET", HALT + "/secrets", this::secretNames),
        new Route("POST", HALT + "/secret-values", this::secretValues),
        new Route("PUT", HALT + "/secrets", this::putSecrets),
        new Route("GET", HALT + "/blobs", this::blobKeys),
        new Route("POST", HALT + "/links", this::links));
  }

  /** In an import, only what the import wrote. */
  private Response items(Request request) {
    Key after = request.query("cursor").map(CargoRoutes::keyOf).orElse(null);
    boolean all = readable(request).is(Stage.EXPORTING, Stage.EXPORTED);
    List<CarriedItem> page = new ArrayList<>();
    AtomicInteger bytes = new AtomicInteger();
    Predicate<Item> take =
        item -> {
          if (!(all ? Cargo.holds(item.key()) : CarriedItem.isImported(item))) {
            return true;
          }
          CarriedItem carried = CarriedItem.of(item);
          return bytes.addAndGet(carried.bytes()) <= Cargo.PAGE_BYTES
              && page.size() < ITEMS_A_PAGE
              && page.add(carried);
        };
    Optional<Key> last = new Scan(platform).visit(after, take);
    return page("items", page, last.map(CargoRoutes::cursorOf).orElse(null));
  }

  /** Answers with the keys under which the plane has an item of its own, and keeps that. */
  private Response putItems(Request request) {
    List<CarriedItem> items =
        list(request.fields("items"), "items", Cargo.ITEMS_A_WRITE, CarriedItem::from);
    writable(request);
    Store store = platform.store();
    List<Key> kept = new ArrayList<>();
    for (CarriedItem item : items) {
      if (!store.insert(item.imported())
          && Cargo.merges(item.key())
          && store.get(item.key()).filter(CarriedItem::isImported).isEmpty()) {
        kept.add(item.key());
      }
    }
    return Response.ok(Map.of("kept", kept));
  }

  private Response secretNames(Request request) {
    readable(request);
    return page("names", Cargo.secretNames(secrets), null);
  }

  private Response secretValues(Request request) {
    List<String> names =
        list(
            request.fields("names"),
            "names",
            Cargo.SECRETS_A_CALL,
            it -> Cargo.checkSecret(it.asText()));
    readable(request);
    return page(
        "secrets",
        names.stream()
            .flatMap(name -> secrets.get(name).map(it -> new CarriedSecret(name, it)).stream())
            .toList(),
        null);
  }

  private Response putSecrets(Request request) {
    List<CarriedSecret> given =
        list(request.fields("secrets"), "secrets", Cargo.SECRETS_A_CALL, CarriedSecret::from);
    writable(request);
    given.forEach(secret -> secrets.put(secret.name(), secret.value()));
    return Response.ok(Map.of("stored", given.size()));
  }

  /** The folders are in order, so a key is a cursor into all of them. */
  private Response blobKeys(Request request) {
    String after = request.query("cursor").map(Cargo::checkBlob).orElse(null);
    readable(request);
    for (String folder : Cargo.BLOB_FOLDERS) {
      List<String> keys = blobs.list(folder, after, Blobs.MAX_PAGE).items();
      if (!keys.isEmpty()) {
        return page("keys", keys, keys.get(keys.size() - 1));
      }
    }
    return page("keys", List.of(), null);
  }

  private Response links(Request request) {
    Fields fields = request.fields("keys", "upload");
    List<String> keys =
        list(fields, "keys", Cargo.LINKS_A_CALL, it -> Cargo.checkBlob(it.asText()));
    if (fields.flag("upload").orElse(false)) {
      writable(request);
      return page("urls", keys.stream().map(it -> blobs.uploadUrl(it, LINK_LIFE)).toList(), null);
    }
    readable(request);
    return page("urls", keys.stream().map(it -> blobs.downloadUrl(it, LINK_LIFE)).toList(), null);
  }

  private Halt readable(Request request) {
    return stages.require(
        request.path("halt"), Stage.EXPORTING, Stage.EXPORTED, Stage.IMPORTING, Stage.IMPORTED);
  }

  private void writable(Request request) {
    stages.require(request.path("halt"), Stage.IMPORTING);
  }

  private static <T> List<T> list(
      Fields fields, String name, int most, Function<JsonNode, T> read) {
    return fields
        .get(name)
        .filter(it -> it.isArray() && it.size() <= most)
        .orElseThrow(() -> Fields.mustBe(name, "a list of at most " + most))
        .valueStream()
        .map(read)
        .toList();
  }

  private static Response page(String name, List<?> values, @Nullable String cursor) {
    return Response.ok(
        cursor == null ? Map.of(name, values) : Map.of(name, values, "nextCursor", cursor));
  }

  private static String cursorOf(Key key) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(Json.write(key).getBytes(UTF_8));
  }

  private static Key keyOf(String cursor) {
    try {
      return CarriedItem.keyFrom(
          Json.parse(new String(Base64.getUrlDecoder().decode(cursor), UTF_8)));
    } catch (IllegalArgumentException | JsonProcessingException | Refusal e) {
      throw Refusal.invalid("invalid_query", "cursor is not one that this route gave");
    }
  }
}
