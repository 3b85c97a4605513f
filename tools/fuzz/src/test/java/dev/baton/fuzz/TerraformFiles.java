package dev.baton.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.cli.hcl.Body;
import dev.baton.cli.hcl.Literal;
import dev.baton.shared.Json;
import dev.baton.terraform.contract.file.StateFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Modules, variables and states. */
final class TerraformFiles {
  private static final String VALUES =
      """
      # A comment
      a = [1, -2.5e3, true, null, "\\u00e9 $${x}"]
      b = { c = "d", "e" : { 1 = (2) } } /* and another */
      f = <<-END
        text
        END
      """;

  private TerraformFiles() {}

  /** Text that begins with a brace is JSON, and a file with no block holds values. */
  static Parser hcl() {
    return new Parser(
        "hcl",
        TerraformFiles::readHcl,
        Parser.bytes(
            List.of(
                Disk.example("adopt/main.tf"),
                VALUES,
                "{\"variable\": [{\"a\": {\"default\": \"${b}\"}}], \"terraform\": {}}",
                "{\"a\": [1, {\"b\": \"c\"}]}")));
  }

  static Parser state() {
    return new Parser(
        "state",
        input -> {
          var facts = StateFile.scan(new ByteArrayInputStream(input), "state");
          assertThat(facts.resources()).isNotNegative();
          assertThat(facts.lineage()).isNotEmpty();
        },
        Parser.bytes(
            List.of(
                """
                {"version": 4, "serial": 1, "lineage": "a", "resources": [{"mode": "managed",
                "instances": [{"status": "tainted", "attributes": {"id": "i", "d": [{"volume_id": "v"}]}}]}]}
                """,
                """
                {"version": 3, "serial": 1, "lineage": "a", "modules": [{"resources":
                {"a.b": {"primary": {"attributes": {"id": "i"}}, "deposed": [{}]}}}]}
                """)));
  }

  private static void readHcl(byte[] input) throws IOException {
    Path file = Disk.holding(input, new String(input, UTF_8).startsWith("{") ? ".json" : ".tf");
    Body module = Body.ofModule(file, "module");
    int blocks =
        module.blocks("terraform").size()
            + module.namedBlocks("variable").size()
            + module.namedBlocks("module").size();
    if (blocks == 0) {
      Body values = Body.ofValues(file, "values");
      values.entries().forEach(it -> Json.write(Literal.of(it, values.origin())));
    }
  }
}
