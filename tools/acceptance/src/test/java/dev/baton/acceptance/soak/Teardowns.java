package dev.baton.acceptance.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.acceptance.e2e.Folder;
import dev.baton.acceptance.support.Project;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Applies the example module, adopts it, and has it destroyed, by a command or by its expiry. */
final class Teardowns implements Lane {
  private final Estate estate;
  private final Client client;
  private final Path terraform;
  private final Path objects;

  Teardowns(Estate estate, Client client, Path terraform) {
    this.estate = estate;
    this.client = client;
    this.terraform = terraform;
    this.objects = estate.home.resolve("objects");
  }

  @Override
  public void round(Wave wave, Random random) throws Exception {
    String name = "lab-" + wave.number();
    Folder folder = new Folder(estate.home.resolve("modules").resolve(name), terraform);
    folder.write("main.tf", Files.readString(Project.root().resolve("examples/adopt/main.tf")));
    folder.write("terraform.tfvars", "directory = " + Json.write(objects.resolve(name).toString()));
    folder.terraform(0, "apply", "-auto-approve");
    assertThat(Estate.filesIn(objects)).contains(name + "/web");

    boolean expires = random.nextBoolean();
    String ttl = expires ? "5s" : "1d";
    client.operate("run", "adopt", name, "--module", folder.path.toString(), "--ttl", ttl);
    folder.delete();
    if (expires) {
      Client.await(
          "the run " + name + " was not reaped",
          () -> client.read("run", "show", name).path("status").asText().equals("absent"));
    } else {
      client.operate("run", "down", name);
    }
  }

  @Override
  public List<Finding> leftovers() throws IOException {
    Path jobs = estate.dev().dir.resolve("jobs");
    return Stream.of(
            Checks.none("Terraform's object", Estate.filesIn(objects)),
            Checks.none("blob", estate.blobs("runs")),
            Checks.none(
                "a job's file", Lists.without(Estate.filesIn(jobs), it -> !it.contains("/"))),
            Checks.none("process", estate.running(terraform.toString())))
        .flatMap(List::stream)
        .toList();
  }
}
