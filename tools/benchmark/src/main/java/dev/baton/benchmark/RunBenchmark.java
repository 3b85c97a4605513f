package dev.baton.benchmark;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.benchmark.suite.Table;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.terraform.contract.file.Parts;
import dev.baton.terraform.contract.model.Upload;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Sweeps among 100 and 10,000 runs, and the life of a state of 100 MB. It needs tofu or terraform.
 */
public final class RunBenchmark {
  private static final String HEAP = "-Xmx256m";
  private static final int OBJECTS = 10;

  /** Each object holds it twice, as its input and as its output. */
  private static final int VALUE_BYTES = 5_000_000;

  private RunBenchmark() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    sweeps();
    try (DevRig dev = new DevRig(Path.of(args[0]))) {
      // The launcher builds on its first use, which is not what the heap's limit is for.
      DevRig.output(dev.baton("--version"));
      dev.set("JAVA_TOOL_OPTIONS", HEAP);
      dev.start();
      largeState(dev);
    }
  }

  private static void sweeps() throws IOException {
    int[][] cases = {{100, 10}, {10_000, 10}, {10_000, 100}, {10_000, 1_000}, {10_000, 0}};
    try (StoredRuns warmUp = new StoredRuns(1_000, 1_000)) {
      warmUp.sweep();
    }
    Table table = new Table("Runs stored | Due | Items read | Time, over the first row's");
    double first = 0;
    for (int[] sizes : cases) {
      try (StoredRuns runs = new StoredRuns(sizes[0], sizes[1])) {
        StoredRuns.Cost cost = runs.sweep();
        first = first == 0 ? cost.millis() : first;
        table.row(
            "%,d | %,d | %,d | %.2f", sizes[0], sizes[1], cost.visited(), cost.millis() / first);
      }
    }
    table.print();
  }

  private static void largeState(DevRig dev) throws IOException, InterruptedException {
    Path module = Files.createDirectory(dev.directory.resolve("module"));
    Files.writeString(
        module.resolve("main.tf"),
        "resource \"terraform_data\" \"large\" {\n  count = " + OBJECTS + "\n}\n");
    Path state = writeState(module.resolve("terraform.tfstate"));
    Upload written = Parts.describe(Files.newInputStream(state), "the state");
    Table table = new Table("A state of " + Math.round(written.bytes() / 1e6) + " MB | Value");

    table.row(
        "Adopting it, unchecked | %.1f s",
        seconds(dev, "run", "adopt", "large", "--module", module.toString(), "--no-check"));
    Process pull = dev.baton("run", "pull", "large").redirectOutput(Redirect.PIPE).start();
    if (!Parts.describe(pull.getInputStream(), "the pull").equals(written) || pull.waitFor() != 0) {
      throw new IllegalStateException("the state that was pulled is not the one that was adopted");
    }
    table.row("Destroying it | %.0f s", seconds(dev, "run", "down", "large"));
    table.row(
        "`baton dev`, peak resident | %.0f MB", DevRig.memory(dev.controlPlane(), "VmHWM") / 1e6);
    table.print();
  }

  private static double seconds(DevRig dev, String... command)
      throws IOException, InterruptedException {
    long began = System.nanoTime();
    dev.json(command);
    return (System.nanoTime() - began) / 1e9;
  }

  private static Path writeState(Path file) throws IOException {
    ObjectNode state =
        Json.object()
            .put("version", 4)
            .put("terraform_version", "1.6.0")
            .put("serial", 1)
            .put("lineage", "large");
    ArrayNode instances =
        state
            .putArray("resources")
            .addObject()
            .put("mode", "managed")
            .put("type", "terraform_data")
            .put("name", "large")
            .put("provider", "provider[\"terraform.io/builtin/terraform\"]")
            .putArray("instances");
    for (int index = 0; index < OBJECTS; index++) {
      String text = Hashes.sha256("object " + index).repeat(VALUE_BYTES / 64);
      ObjectNode value = Json.object().put("value", text).put("type", "string");
      instances
          .addObject()
          .put("index_key", index)
          .put("schema_version", 0)
          .putObject("attributes")
          .put("id", "object-" + index)
          .putNull("triggers_replace")
          .setAll(Map.of("input", value, "output", value));
    }
    return Files.writeString(file, state.toString());
  }
}
