package dev.baton.benchmark;

import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPEvent;
import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPEvent.RequestContext;
import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPResponse;
import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.api.ApiHandler;
import dev.baton.deploy.contract.Kinds;
import dev.baton.local.blob.FileBlobs;
import dev.baton.local.directory.FileSecretStore;
import dev.baton.local.store.SqliteStore;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.JsonLog;
import dev.baton.shared.Platform;
import dev.baton.shared.lambda.Invocation;
import dev.baton.standin.http.LoopbackServer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;

/** The API on a SQLite table, and a session that asks what the console's home page does. */
final class HomePage implements AutoCloseable {
  /** The simulator's {@code ListsTest} holds the page in Chromium to these. */
  private static final List<String> REQUESTS = List.of("/v1/attention", "/v1/apps?brief=true");

  private static final String TOKEN = "benchmark";
  private static final int PAGE = 20;

  private final Path directory = Files.createTempDirectory("baton-benchmark");
  private final InstantSource clock = InstantSource.fixed(InstantSource.system().instant());
  private final SqliteStore sqlite;
  private final CountingStore store;
  private final ApiHandler api;
  private final String session;
  private final String size;

  /** Of one load. */
  record Cost(int requests, int calls, int items, long nanos) {}

  /** It freezes one of the apps, and starts a deploy of another that no worker takes up. */
  HomePage(CopiedApps table) throws IOException, SQLException {
    Path file = directory.resolve("baton.db");
    size =
        String.format(
            Locale.ROOT,
            "%,d apps, %,d finished operations, %,d items",
            table.apps(),
            table.apps() * table.deploys(),
            table.writeTo(file));
    sqlite = SqliteStore.open(file);
    store = new CountingStore(sqlite);
    JsonLog log = new JsonLog(new PrintStream(OutputStream.nullOutputStream()), clock, "Baton");
    api =
        new ApiHandler(
            new Platform(
                store,
                Map.of(Kinds.QUEUE, (body, delay) -> {}),
                clock,
                new SplittableRandom(1),
                log),
            Hashes.sha256(TOKEN),
            new FileSecretStore(directory.resolve("secrets")),
            new FileBlobs(directory.resolve("blobs"), LoopbackServer.url(0), TOKEN, clock));
    call(
        "PUT",
        "/v1/apps/" + CopiedApps.name(0) + "/freeze",
        TOKEN,
        Map.of("reason", "Stock-taking"));
    call(
        "POST",
        "/v1/deploys",
        TOKEN,
        Map.of("app", CopiedApps.name(1), "image", "next", "flyToml", Rig.FLY_TOML));
    String link = call("POST", "/v1/console/links", TOKEN, Map.of()).path("path").asText();
    session =
        call("POST", "/v1/console/session", link.substring(link.indexOf('=') + 1), Map.of())
            .path("token")
            .asText();
  }

  Cost load() {
    store.calls().set(0);
    store.items().set(0);
    long began = System.nanoTime();
    List<JsonNode> replies =
        REQUESTS.stream().map(it -> call("GET", it, session, Map.of())).toList();
    long nanos = System.nanoTime() - began;
    if (replies.get(0).path("attention").size() != 1
        || replies.get(0).path("operations").size() != 1
        || replies.get(1).findValues("release").size() != PAGE) {
      throw new IllegalStateException("the page is not a full one: " + replies);
    }
    return new Cost(replies.size(), store.calls().get(), store.items().get(), nanos);
  }

  @Override
  public String toString() {
    return size;
  }

  @Override
  public void close() throws IOException {
    sqlite.close();
    Scratch.delete(directory);
  }

  private JsonNode call(String method, String target, String token, Map<String, String> body) {
    String[] parts = target.split("\\?", 2);
    var http = RequestContext.Http.builder().withMethod(method).build();
    APIGatewayV2HTTPResponse reply =
        api.handleRequest(
            APIGatewayV2HTTPEvent.builder()
                .withRawPath(parts[0])
                .withRawQueryString(parts.length == 1 ? "" : parts[1])
                .withHeaders(Map.of("authorization", "Bearer " + token))
                .withBody(body.isEmpty() ? "" : Json.write(body))
                .withRequestContext(RequestContext.builder().withHttp(http).build())
                .build(),
            new Invocation(clock));
    if (reply.getStatusCode() >= 300) {
      throw new IllegalStateException(target + " was refused: " + reply.getBody());
    }
    return Json.read(reply.getBody(), JsonNode.class);
  }
}
