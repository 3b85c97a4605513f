package dev.baton.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.benchmark.suite.Table;
import dev.baton.shared.Json;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;

/** What {@code baton demo} reports, run after run. A demo that fails ends the benchmark. */
public final class DemoBenchmark {
  private DemoBenchmark() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Table table =
        new Table(
            "Run | Requests | Failed | Served while Baton was down"
                + " | From SIGKILL to the next progress");
    for (int run = 1; run <= Integer.parseInt(args[2]); run++) {
      ProcessBuilder demo = new ProcessBuilder(args[0], "demo", "--json");
      JsonNode report = Json.parse(DevRig.output(demo.redirectError(Redirect.DISCARD)));
      table.row(
          "%d | %d | %d | %d | %.1f s",
          run,
          report.required("requests").asInt(),
          report.required("failures").asInt(),
          report.required("servedWhileDown").asInt(),
          report.required("secondsToResume").asDouble());
    }
    table.print();
  }
}
