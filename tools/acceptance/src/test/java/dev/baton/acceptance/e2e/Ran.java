package dev.baton.acceptance.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.Main;
import dev.baton.cli.client.Time;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Output;
import dev.baton.shared.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;

/** A command that the CLI has run in this JVM, which saves the second that starting one takes. */
public record Ran(int exit, String out, String err) {
  static Ran of(Map<String, String> environment, String stdin, String... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    Output output =
        Main.output(
            args,
            environment,
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8));
    var in = new ByteArrayInputStream(stdin.getBytes(UTF_8));
    int exit = Main.run(new Session(environment, in, output, Time.SYSTEM), args);
    return new Ran(exit, out.toString(UTF_8), err.toString(UTF_8));
  }

  Ran exits(int code) {
    assertThat(exit).as("%s", output()).isEqualTo(code);
    return this;
  }

  /** Fails unless stdout is exactly one document. */
  public JsonNode json() throws IOException {
    return Json.parse(out);
  }

  public String output() {
    return err + out;
  }
}
