package dev.baton.acceptance.e2e;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writes the set that {@code -Dbaton.fixtures=NAME} names. It runs only when it is asked for. */
class DirectoryFixtureWriter {
  static final String STATE =
      "{\"version\": 4, \"serial\": 3, \"lineage\": \"fixture\", \"outputs\": {}, \"resources\":"
          + " [{\"mode\": \"managed\", \"type\": \"terraform_data\", \"name\": \"a\","
          + " \"instances\": [{\"attributes\": {\"id\": \"a\"}}]}]}";

  private static final String SERVE =
      "cd \"$BATON_DATA_DIR\" && exec python3 -m http.server --bind 127.0.0.1 \"$PORT\"";

  @Test
  void write(@TempDir Path home) throws Exception {
    String name = requireNonNull(System.getProperty("baton.fixtures"), "-Dbaton.fixtures=NAME");
    String path = DirectoryFixture.searchPath();
    try (Site site = new Site(home, agent -> agent.environment().put("PATH", path))) {
      site.open(Map.of());
      site.setSecret("KEY", "not-a-real-secret");
      site.run(
              "capacity request train --project ml --zone us-east4-a --mig gpus --vms 2 --run-for 8h"
                  .split(" "))
          .exits(0);
      adopt(site);
      site.bundle("apply", site.declare("base", sleeper("old"))).exits(0);
      String snapshot = snapshotAndThenChange(site);

      site.agent().kill();
      site.run("instance", "restore", "db", "--snapshot", snapshot, "--detach").exits(0);
      site.bundle("apply", site.declare("base", sleeper("new")), "--detach").exits(0);
      site.dev.deploy("hello", "team/hello:v1", "--settle", "0s").exits(0);
      site.dev.deploy("hello", "team/hello:v2", "--settle", "2s").awaitOutput("routes to spread");
      site.dev.server().kill();

      new DirectoryFixture(DirectoryFixture.ROOT.resolve(name)).save(site.dev.dir, site.agentDir);
    }
  }

  private static ObjectNode sleeper(String id) {
    ObjectNode process = Json.object().put("id", id).put("kind", "process");
    process.putArray("secrets").add("KEY");
    return process.set("command", Json.tree(List.of("sleep", "600")));
  }

  private static void adopt(Site site) throws Exception {
    Path module = Files.createDirectory(site.home.resolve("module"));
    Files.writeString(module.resolve("main.tf"), "resource \"terraform_data\" \"a\" {}\n");
    Files.writeString(module.resolve("terraform.tfstate"), STATE);
    site.run("run", "adopt", "lab", "--module", module.toString(), "--no-check").exits(0);
  }

  private static String snapshotAndThenChange(Site site) throws Exception {
    ObjectNode instance = Json.object().put("name", "db").put("snapshotEvery", "off");
    instance.set("command", Json.tree(List.of("sh", "-c", SERVE)));
    Path file = Files.writeString(site.home.resolve("db.jsonc"), instance.toString());
    site.run("instance", "create", file.toString(), "--box", Site.BOX).exits(0);
    Path note;
    try (Stream<Path> copies = Files.list(site.agentDir.resolve("copies/db"))) {
      note = copies.findFirst().orElseThrow().resolve("data/note.txt");
    }
    Files.writeString(note, "in the snapshot\n");
    Ran taken = site.run("instance", "snapshot", "db", "--json").exits(0);
    Files.writeString(note, "after the snapshot\n");
    return taken.json().at("/result/snapshot").asText();
  }
}
