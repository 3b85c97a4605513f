package dev.baton.simulator.plane;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.export.ExportFile;
import dev.baton.export.Importer;
import dev.baton.export.Plane;
import dev.baton.export.Unfinished;
import dev.baton.shared.Json;
import dev.baton.shared.Refusal;
import dev.baton.shared.plane.CarriedItem;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.simulator.Api;
import dev.baton.simulator.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an export and an import make of bad files, wrong planes and stores that misbehave. */
class CarryingTest {
  private final Console source = Sample.plane();
  private final Console target = Console.bare(2);
  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void name() {
    file = folder.resolve("plane.baton");
  }

  @AfterEach
  void close() {
    source.close();
    target.close();
  }

  @Test
  void theFileIsPrivateHoldsNoCredentialAndReplacesOnlyItself() throws IOException {
    Files.writeString(folder.resolve(".plane.baton.123.partial"), "what a killed export left");
    Path other = Files.writeString(folder.resolve("other"), "precious");
    assertThatThrownBy(() -> source.export(other)).hasMessageContaining("exists");
    assertThatThrownBy(() -> source.export(folder.resolve("no/such")))
        .hasMessageContaining("folder");
    assertThat(source.state()).isEqualTo("running");

    source.export(file);
    source.export(file);

    assertThat(folder.toFile().list()).containsOnly("plane.baton", "other");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(file).content().contains("of two lines").doesNotContain("stays-behind");
    try (Console another = Sample.plane()) {
      another.world.platform().newId();
      assertThatThrownBy(() -> another.export(file)).hasMessageContaining("exists");
    }
  }

  @Test
  void manyLargeItemsGoInPagesThatLambdaPasses() {
    String quotes = Json.write(Map.of("text", "\"".repeat(189_000)));
    IntStream.range(0, 5).forEach(n -> put(source, "document#" + n, quotes));
    IntStream.range(0, 250).forEach(n -> put(source, "small#" + n, "{}"));
    IntStream.range(0, 60)
        .forEach(n -> source.world.blobs().put("runs/" + n, new byte[] {(byte) n}));
    IntStream.range(0, 25).forEach(n -> source.world.secrets().put("notify/" + n, "v" + n));
    byte[] large = new byte[200_001];
    new Random(1).nextBytes(large);
    source.world.blobs().put("witnesses/large", large);

    source.export(file);
    target.load(file);

    assertThat(target.cargo()).isEqualTo(source.cargo());
    String items =
        "/v1/plane/halts/"
            + source.world.api().get("/v1/plane").body().at("/halt/id").asText()
            + "/items";
    JsonNode page = source.world.api().get(items).body();
    assertThat(Json.write(page.toString()).length()).isBetween(2_000_000, 6_000_000);
    assertThat(page.has("nextCursor")).isTrue();
  }

  @Test
  void aWriteBetweenTheTwoReadingsIsNotMissed() {
    AtomicInteger writes = new AtomicInteger();
    source.after =
        what -> {
          if (what.equals("download") && writes.incrementAndGet() == 1) {
            put(source, "late", "{}");
          }
        };

    source.export(file);

    assertThat(file).content().contains("\"partition\":\"late\"");
  }

  @Test
  void aSourceThatKeepsChangingGivesNoFileAndMayResumeUnasked() {
    AtomicInteger writes = new AtomicInteger();
    source.after =
        what -> source.world.secrets().put("apps/shop/KEY", "v" + writes.incrementAndGet());

    assertThatThrownBy(() -> source.export(file))
        .isInstanceOfSatisfying(
            Unfinished.class, it -> assertThat(it.code()).isEqualTo("not_still"))
        .hasMessageContaining("keeps changing");

    assertThat(folder).isEmptyDirectory();
    source.resume();
    assertThat(source.state()).isEqualTo("running");
  }

  @Test
  void anExportThatWasOvertakenByAResumeGivesNoFile() {
    source.after =
        what -> {
          if (what.equals("download")) {
            source.world.api().post("/v1/plane/resume", "");
          }
        };

    assertThatThrownBy(() -> source.export(file)).hasMessageStartingWith("overtaken:");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"items", "secrets", "blobs"})
  void aTargetThatLosesSomethingStaysHaltedUntilItIsCleared(String what) {
    source.export(file);
    World world = target.world;
    target.after =
        call -> {
          if (call.equals("upload")) {
            switch (what) {
              case "items" ->
                  world
                      .store()
                      .get(new Key("box", "east"))
                      .ifPresent(it -> world.store().delete(it.key(), it.version()));
              case "secrets" -> world.secrets().put("apps/shop/KEY", "another");
              default -> world.blobs().put("instances/a/block", new byte[4]);
            }
          }
        };

    assertThatThrownBy(() -> target.load(file))
        .isInstanceOf(Unfinished.class)
        .hasMessageContaining(what);

    assertThatThrownBy(target::resume).hasMessageContaining("import --clear");
    assertThat(world.api().get("/v1/runs/lab/state").code()).isEqualTo("halted");
    target.after = call -> {};
    new Plane(target).clear();
    target.load(file);
    assertThat(target.cargo()).isEqualTo(source.cargo());
  }

  @Test
  void theTargetKeepsItsOwnTokensAndAuditAndGainsTheSources() {
    String ci = token(source, "ci", "*:read");
    String theirs = token(source, "ops", "*:admin");
    target.token = token(target, "ops", "*:admin");
    source.export(file);

    assertThat(target.load(file).notes())
        .anyMatch(note -> note.contains("keeps its own token ops"));
    assertThat(List.of(whoami(target.token), whoami(ci), whoami(theirs)))
        .containsExactly(200, 200, 401);
    assertThat(actions()).filteredOn("token-create"::equals).hasSize(3);

    new Plane(target).clear();
    assertThat(List.of(whoami(target.token), whoami(ci))).containsExactly(200, 401);
    assertThat(actions()).filteredOn("token-create"::equals).hasSize(1);
  }

  @Test
  void aTokenThatIsRevokedWhileThePlaneIsReadDoesNotTravel() {
    String leaked = token(source, "leaked", "*:admin");
    source.after =
        what -> {
          if (what.equals("download")) {
            assertThat(revoke(source, "leaked").status()).isEqualTo(200);
          }
        };

    source.export(file);
    target.load(file);

    assertThat(whoami(leaked)).isEqualTo(401);
  }

  @Test
  void anExportedPlaneShutsOutALeakedTokenAndItsNextFileDoesToo() {
    String leaked = token(source, "leaked", "*:admin");
    source.export(file);

    assertThat(revoke(source, "leaked").status()).isEqualTo(200);

    source.token = leaked;
    assertThatThrownBy(() -> source.export(folder.resolve("stolen")))
        .isInstanceOf(Console.Refused.class)
        .hasMessageContaining("revoked");
    source.token = Api.TOKEN;
    source.export(file);
    target.load(file);
    assertThat(whoami(leaked)).isEqualTo(401);
  }

  @Test
  void aBlobIsTriedSixTimesAndThenThereIsNoFile() {
    source.failingDownloads = 6;
    assertThatThrownBy(() -> source.export(file))
        .isInstanceOfSatisfying(
            Unfinished.class, it -> assertThat(it.code()).isEqualTo("blob_store"))
        .hasMessageContaining("instances/a/block");
    assertThat(folder).isEmptyDirectory();

    source.failingDownloads = 5;
    source.export(file);
    target.load(file);
    assertThat(target.cargo()).isEqualTo(source.cargo());
  }

  @Test
  void anImportIsNotCompletedUnderAnotherFilesChecksum() {
    source.export(file);
    target.after =
        what -> {
          if (what.equals("upload")) {
            throw new Console.Killed();
          }
        };
    assertThatThrownBy(() -> target.load(file)).isInstanceOf(Console.Killed.class);
    Api api = target.world.api();
    String halt = api.get("/v1/plane").body().at("/halt/id").asText();
    String other = Json.write(Map.of("checksum", "0".repeat(64)));

    assertThat(api.post("/v1/plane/halts/" + halt + "/imported", other).code())
        .isEqualTo("mismatch");
    assertThat(revoke(target, "any").code()).isEqualTo("halted");
    assertThat(target.state()).isEqualTo("importing");
  }

  @Test
  void nothingLessThanAdminOfEveryAppWillDo() {
    source.token = token(source, "shop", "shop:admin");

    assertThatThrownBy(() -> source.export(file)).hasMessageStartingWith("forbidden:");
    assertThatThrownBy(source::resume).hasMessageStartingWith("forbidden:");
  }

  @ParameterizedTest
  @ValueSource(strings = {"item", "secret", "blob"})
  void aPlaneThatHasBeenUsedTakesNoImport(String what) {
    source.export(file);
    switch (what) {
      case "item" -> put(target, "policy", "{}");
      case "secret" -> target.world.secrets().put("apps/a/B", "c");
      default -> target.world.blobs().put("runs/a", new byte[1]);
    }
    Map<String, String> before = target.cargo();

    assertThatThrownBy(() -> target.load(file))
        .hasMessageStartingWith("not_empty:")
        .hasMessageContaining("holds the " + what);
    new Plane(target).clear();

    assertThat(target.state()).isEqualTo("running");
    assertThat(target.cargo()).isEqualTo(before);
  }

  @Test
  void aPlaneThatIsUsedJustAsTheImportBeginsKeepsItsOwnAndGoesOn() {
    source.export(file);
    target.after =
        what -> {
          if (target.state().equals("stopping_to_import")) {
            target.world.secrets().put("apps/a/B", "c");
          }
        };

    assertThatThrownBy(() -> target.load(file)).hasMessageStartingWith("not_empty:");

    assertThat(target.state()).isEqualTo("running");
    assertThat(target.cargo()).containsOnlyKeys("secret apps/a/B");
  }

  @Test
  void aFileThatIsReplacedAfterItsCheckIsNotTakenForImported() throws IOException {
    source.export(file);
    Path other = folder.resolve("other");
    try (Console another = Console.bare(3)) {
      another.export(other);
    }

    try (ExportFile export = ExportFile.open(file)) {
      Importer importer = new Importer(target, export, false);
      Importer.Result checked = importer.check();
      Files.write(file, Files.readAllBytes(other));

      assertThatThrownBy(() -> importer.run(checked))
          .isInstanceOfSatisfying(
              Unfinished.class, it -> assertThat(it.code()).isEqualTo("mismatch"))
          .hasMessageContaining("the file changed");
    }
    assertThatThrownBy(target::resume).hasMessageContaining("import --clear");
  }

  @Test
  void aSecondFileIsNotMixedIntoAnImport() {
    source.export(file);
    target.load(file);
    try (Console another = Console.bare(3)) {
      another.export(folder.resolve("another"));
    }

    assertThatThrownBy(() -> target.load(folder.resolve("another")))
        .hasMessageStartingWith("other_import:");
  }

  @Test
  void aFileThatWindowsHasSavedIsTheSame() throws IOException {
    source.export(file);
    Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", "\r\n") + "\r\n");

    target.load(file);

    assertThat(target.cargo()).isEqualTo(source.cargo());
  }

  @Test
  void aBadFileIsRefusedWithItsPlaceBeforeTheTargetIsAsked() throws IOException {
    source.export(file);
    String good = Files.readString(file);
    List<String> lines = good.lines().toList();
    String head = lines.get(0) + "\n";
    Map<String, String> problems = new LinkedHashMap<>();
    problems.put("", "line 1: this is not a file that `baton export` wrote");
    problems.put("{\"version\": 4}", "not a file that");
    problems.put("PK\3\4", "not a file that");
    problems.put(good.replaceFirst("\"format\":1", "\"format\":2"), "upgrade Baton");
    problems.put(
        good.replaceFirst("\"standIns\":\\[]", "\"standIns\":[\"fly\"]"),
        "does not match its checksum");
    problems.put(good.replace(lines.get(3) + "\n", ""), "does not match its checksum");
    problems.put(
        good.replace(lines.get(3), lines.get(3) + "\n" + lines.get(3)), "line 5: it repeats");
    problems.put(good.replace("two lines", "ten lines"), "the secret does not match");
    problems.put(
        good.replace("\"AP8KDQ==\"", "\"AP8KDA==\""), "the blob instances/a/block does not match");
    problems.put(good.replace("\"AP8KDQ==\"", "\"!\""), "not base64");
    problems.put(
        good.replaceFirst("\"version\":\\d+", "\"version\":999"),
        "line 2: the item does not match");
    problems.put(good + good, "more follows");
    problems.put(head + "{\"blob\":\"runs/../../etc/passwd\"}", "no key that Baton gives");
    problems.put(head + "{\"secret\":{\"name\":\"fly/token\",\"value\":\"x\"}}", "no name that");
    problems.put(head + "{\"secret\":{\"name\":\"apps/../x\",\"value\":\"x\"}}", "no name that");
    problems.put(head + "[".repeat(5000), "nests deeper");
    problems.put(head + "\"" + "x".repeat(1 << 20), "longer than");
    problems.put(head + item("plane", 1, "{}"), "belongs to one plane");
    problems.put(head + item("a", 2, "{}"), "newer Baton");
    problems.put(head + item("p".repeat(2049), 1, "{}"), "partition must be");
    problems.put(head + item("a", 1, " ".repeat(380_000) + "{}"), "body must be");
    problems.put(head + item("a", 1, "[".repeat(5000)), "nests deeper");
    problems.put(head + item("claim#a", 1, "{\"resource\":\"a\",\"run\":{}}"), "not as a halted");
    problems.put(head + item("admission", 1, "{}"), "not as a halted");
    for (int cut = 1; cut < lines.size(); cut++) {
      problems.put(String.join("\n", lines.subList(0, cut)), "ends before the export does");
    }
    problems.put(good.substring(0, good.length() - 20), "ends too early");
    target.after = what -> fail("the target was asked: " + what);

    for (Map.Entry<String, String> bad : problems.entrySet()) {
      Files.writeString(file, bad.getKey());
      assertThatThrownBy(() -> target.load(file))
          .isInstanceOf(Refusal.class)
          .hasMessageStartingWith(file + ", line ")
          .hasMessageContaining(bad.getValue())
          .hasMessageNotContaining("lines 🔑");
    }
  }

  private static String item(String partition, int format, String body) {
    CarriedItem item = new CarriedItem(partition, "claim", 1, format, body, null);
    return Json.write(Map.of("item", item, "sha256", item.checksum()));
  }

  private static void put(Console plane, String partition, String body) {
    plane.world.store().put(new Item(new Key(partition, "a"), 1, 1, "test", body, null));
  }

  private static String token(Console plane, String name, String scope) {
    String body = Json.write(Map.of("name", name, "scopes", List.of(scope)));
    return plane.world.api().post("/v1/tokens", body).body().path("token").asText();
  }

  private static Api.Reply revoke(Console plane, String name) {
    return plane.world.api().call("DELETE", "/v1/tokens/" + name, Map.of(), "");
  }

  private int whoami(String token) {
    return target
        .world
        .api()
        .call("GET", "/v1/whoami", Map.of("authorization", "Bearer " + token), "")
        .status();
  }

  private List<String> actions() {
    return target.world.api().get("/v1/audit?limit=100").body().findValuesAsText("action");
  }
}
