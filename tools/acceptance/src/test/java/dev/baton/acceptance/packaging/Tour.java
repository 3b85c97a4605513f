package dev.baton.acceptance.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.acceptance.support.Project;
import dev.baton.benchmark.lambda.Stack;
import dev.baton.cli.Main;
import dev.baton.cli.client.Time;
import dev.baton.cli.command.Session;
import dev.baton.notify.contract.Webhook;
import dev.baton.notify.contract.Webhooks;
import dev.baton.shared.Json;
import dev.baton.shared.plane.Cargo;
import dev.baton.shared.plane.CarriedItem;
import dev.baton.shared.plane.Halt;
import dev.baton.shared.plane.PlaneState;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Takes the CLI through each kind and each command that needs a right of its own. It goes as far as
 * it can with no agent, runner or provider: while it runs, no credential for Fly or Google is
 * stored, so no function calls either.
 */
record Tour(PackagedStack packaged, URI url, Path home) {
  static final String SECRET = "hunter2-in-no-log";
  private static final String ORPHAN = "arn:aws:sqs:us-east-1:123456789012:left";
  private static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final List<String> BLOBS =
      Cargo.BLOB_FOLDERS.stream().map(folder -> folder + "a/b").toList();
  private static final String STATE =
      """
      {"version": 4, "terraform_version": "1.6.0", "serial": %d, "lineage": "lab", "resources": []}
      """;

  void take() throws Exception {
    importAndClear();
    baton(SECRET, "secret set default KEY --stdin");
    baton("", "token create ci --scope shop:deploy");
    providers();
    boxes();
    runs();
    reap();
    webhook();
    console();
    baton("", "status");
    baton("", "audit");
    assertThat(run("", "doctor").findValuesAsText("name")).isNotEmpty();
    exportAndResume();
  }

  /** Does what a browser would with the link. One of the files is in a library's jar. */
  private void console() throws Exception {
    URI link = URI.create(baton("", "console").path("url").asText());
    Matcher library = Pattern.compile("/console/\\w+/preact.js").matcher(page(link.getPath()));
    assertThat(library.find()).isTrue();
    assertThat(page(library.group())).contains("export{");
    assertThat(page(library.group().replace("preact", "lib/place"))).contains("cursor=…");

    String code = link.getFragment().replace("link=", "");
    String session = send("POST", "/v1/console/session", code, "").path("token").asText();
    assertThat(send("GET", "/v1/apps?brief=true", session, "").path("apps")).isNotEmpty();
    send("DELETE", "/v1/console/session", session, "");
  }

  private String page(String path) throws Exception {
    var reply =
        HTTP.send(HttpRequest.newBuilder(url.resolve(path)).build(), BodyHandlers.ofString());
    assertThat(reply.statusCode()).as(path).isEqualTo(200);
    assertThat(reply.headers().firstValue("content-security-policy")).isPresent();
    return reply.body();
  }

  private void importAndClear() throws Exception {
    String halt = until("importing", "import", Map.of("checksum", "0".repeat(64)));
    var secrets =
        Cargo.SECRET_FOLDERS.stream().map(it -> Map.of("name", it + "a", "value", SECRET));
    ask("PUT", halt + "/secrets", Map.of("secrets", secrets.toList()));
    for (JsonNode link :
        ask("POST", halt + "/links", Map.of("keys", BLOBS, "upload", true)).path("urls")) {
      var upload = HttpRequest.newBuilder(URI.create(link.asText()));
      HTTP.send(upload.PUT(BodyPublishers.ofString("blob")).build(), BodyHandlers.discarding());
    }
    var item = new CarriedItem("tour", "one", 1, 1, "{}", null);
    ask("PUT", halt + "/items", Map.of("items", List.of(item)));
    until("running", "clear", Map.of());
  }

  /** Credentials are stored only here, where no worker acts, and are taken out again. */
  private void exportAndResume() throws Exception {
    baton("https://" + packaged.closed.endpoint().getAuthority() + "/kept", "notify add --stdin");
    String halt = until("exporting", "export", Map.of());
    List.of("/items", "/blobs").forEach(part -> ask("GET", halt + part, null));
    ask(
        "POST",
        halt + "/secret-values",
        Map.of("names", ask("GET", halt + "/secrets", null).path("names")));
    ask("POST", halt + "/links", Map.of("keys", BLOBS));
    baton("FlyV1 fm2_c2FtcGxl", "credential set fly --stdin");
    baton("ya29.sample-token", "credential set google --stdin");
    packaged.ssm.parameters.keySet().removeIf(name -> name.matches("/baton/(fly|google)/.*"));
    until("running", "resume", Map.of());
  }

  /** Repeats a verb of the plane until it is in that state, and returns the halt's path. */
  private String until(String state, String verb, Object body) throws Exception {
    eventually(
        "the plane to be " + state,
        () -> {
          skipTheWaitForRunningFunctions();
          return ask("POST", "/v1/plane/" + verb, body).path("state").asText().equals(state);
        });
    return "/v1/plane/halts/" + ask("GET", "/v1/plane", null).at("/halt/id").asText();
  }

  private void skipTheWaitForRunningFunctions() {
    Table table = new Table(packaged.platform());
    Row<PlaneState> plane = PlaneState.read(table);
    Halt halt = plane.value().halt();
    if (halt != null) {
      table.write(plane, plane.value().with(halt.storedBy(Instant.now().minusSeconds(100))));
    }
  }

  /** Its address is a port that the test holds closed. */
  private void webhook() {
    String target = "https://" + packaged.closed.endpoint().getAuthority() + "/hook";
    String id = baton(target, "notify add --stdin").path("id").asText();
    ask("POST", "/v1/webhooks/" + id + "/tests", Map.of());
    packaged.functions.get("NotifyFunction").invoke("{}");
    // As if the API had died while it removed the webhook.
    new Webhooks(packaged.platform())
        .change(id, it -> it.entering(Webhook.Stage.REMOVED, Instant.EPOCH));
    packaged.functions.get("NotifyFunction").invoke("{}");
  }

  private void providers() throws Exception {
    Path toml = Project.root().resolve("examples/hello/fly.toml");
    abortOnceItSays("fly", start("deploy --image example/hello:1 -c", toml));
    abortOnceItSays(
        "credentials",
        start(
            "capacity request train --project ml-lab --zone us-east1-b --mig gpus --vms 1 --run-for"
                + " 1h"));
  }

  private void boxes() throws Exception {
    String token = baton("", "box add edge --region ams").path("joinToken").asText();
    send("POST", "/v1/agent/join", token, Json.write(Map.of("secretSha256", "0".repeat(64))));
    String bundle =
        """
        {"name": "base", "resources": [{"id": "data", "kind": "directory", "path": "/srv/data"}]}
        """;
    String instance =
        """
        {"name": "db", "command": ["/bin/db"], "health": {"path": "/up"}}
        """;
    abortOnceItSays("edge", start("bundle apply --box edge", write("bundle.jsonc", bundle)));
    abortOnceItSays("edge", start("instance create --box edge", write("db.jsonc", instance)));
  }

  private void runs() throws Exception {
    write("lab/main.tf", "resource \"terraform_data\" \"one\" {}\n");
    write("lab/terraform.tfstate", STATE.formatted(1));
    baton("", "run adopt lab --no-check --module", home.resolve("lab"));
    String state = baton("", "run show lab").at("/backend/state").asText();
    send("POST", state, Stack.TOKEN, STATE.formatted(2));
    assertThat(send("GET", state, Stack.TOKEN, "").path("serial").asInt()).isEqualTo(2);

    String check = start("run check lab");
    eventually("a task", () -> !packaged.ecs.showTasks().isEmpty());
    byte[] file =
        packaged.jobTokens.read(packaged.ecs.showTasks().get(0) + ".env", 999).orElseThrow();
    String token = new String(file, UTF_8).strip().replace("BATON_JOB_TOKEN=", "");
    send("POST", "/v1/runner/begin", token, Json.write(Map.of("runner", UUID.randomUUID())));
    wakeAll();
    run("", "op abort --detach " + check);
    eventually("its stop", () -> packaged.ecs.endStoppedTasks() > 0);
    awaitEnd(check);
    baton("", "run down lab");
  }

  private void reap() {
    packaged.tags.tag(ORPHAN, "baton-expires-at", "1700000000");
    assertThat(baton("", "reap --dry-run").findValuesAsText("arn")).containsExactly(ORPHAN);
  }

  private String start(String command, Object... files) {
    return baton("", command.replaceFirst("( -c)?$", " --detach$1"), files).required("id").asText();
  }

  private void abortOnceItSays(String words, String operation) throws Exception {
    eventually(
        operation + " to speak of " + words,
        () -> {
          JsonNode events = ask("GET", "/v1/operations/" + operation + "/events", null);
          return events.toString().toLowerCase(Locale.ROOT).contains(words);
        });
    wakeAll();
    run("", "op abort --detach " + operation);
  }

  private void wakeAll() {
    packaged.functions.get("ReaperFunction").invoke("{\"wakeAll\": true}");
    packaged.functions.get("NotifyFunction").invoke("{}");
  }

  private void awaitEnd(String operation) throws Exception {
    eventually(
        "the end of " + operation,
        () -> ask("GET", "/v1/operations/" + operation, null).has("endedAt"));
  }

  private JsonNode baton(String stdin, String command, Object... files) {
    JsonNode reply = run(stdin, command, files);
    assertThat(reply.has("error")).as("baton %s: %s", command, reply).isFalse();
    return reply;
  }

  private JsonNode run(String stdin, String command, Object... files) {
    String[] args =
        Stream.of(command.split(" "), files, new String[] {"--json"})
            .flatMap(Stream::of)
            .map(Object::toString)
            .toArray(String[]::new);
    var env = Map.of("BATON_URL", url.toString(), "BATON_TOKEN", Stack.TOKEN);
    var out = new ByteArrayOutputStream();
    var output =
        Main.output(
            args,
            env,
            new PrintStream(out, true, UTF_8),
            new PrintStream(OutputStream.nullOutputStream()));
    Main.run(
        new Session(env, new ByteArrayInputStream(stdin.getBytes(UTF_8)), output, Time.SYSTEM),
        args);
    return Json.read(out.toString(UTF_8), JsonNode.class);
  }

  private JsonNode ask(String method, String path, Object body) {
    return send(method, path, Stack.TOKEN, body == null ? "" : Json.write(body));
  }

  private JsonNode send(String method, String path, String token, String body) {
    HttpRequest request =
        HttpRequest.newBuilder(url.resolve(path))
            .header("Authorization", "Bearer " + token)
            .header("Idempotency-Key", UUID.randomUUID().toString())
            .method(method, BodyPublishers.ofString(body))
            .build();
    HttpResponse<String> reply = HTTP.sendAsync(request, BodyHandlers.ofString()).join();
    assertThat(reply.statusCode()).as("%s: %s", path, reply.body()).isBetween(200, 299);
    return Json.read(reply.body(), JsonNode.class);
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(home.resolve(name).getParent());
    return Files.writeString(home.resolve(name), text);
  }

  private static void eventually(String what, Callable<Boolean> condition) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!condition.call()) {
      assertThat(Instant.now()).as("waiting for %s", what).isBefore(deadline);
      Thread.sleep(200);
    }
  }
}
