package dev.baton.fuzz;

import dev.baton.agent.transfer.FuzzedSnapshots;
import dev.baton.api.FuzzedRequests;
import dev.baton.export.FuzzedExports;
import dev.baton.notify.send.FuzzedReplies;
import dev.baton.runner.FuzzedTranscripts;
import java.util.List;

/** All that are fuzzed. A class named Fuzzed… is in the package whose parser is not public. */
final class Parsers {
  private Parsers() {}

  static List<Parser> all() {
    return List.of(
        ConfigFiles.flyToml(),
        ConfigFiles.bundle(),
        ConfigFiles.instance(),
        TerraformFiles.hcl(),
        TerraformFiles.state(),
        FuzzedExports.parser(),
        FuzzedSnapshots.parser(),
        FuzzedRequests.parser(),
        FuzzedReplies.parser(),
        FuzzedTranscripts.parser(),
        Words.parser());
  }

  static Parser named(String name) {
    List<Parser> all = all();
    return all.stream()
        .filter(it -> it.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    name + " is not one of " + all.stream().map(Parser::name).toList()));
  }
}
