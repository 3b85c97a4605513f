package dev.baton.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.Text;
import dev.baton.shared.Names;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The app that an instance or a run must belong to. Their names are unique across apps. */
public final class ExpectedApp {
  @Option(names = "--app", paramLabel = "APP", description = "Refuse unless it is this app's.")
  @Nullable String given;

  public Optional<String> name() {
    return Optional.ofNullable(given).map(Names::app);
  }

  /** Returns what is read, unless it is another app's. */
  public JsonNode check(Supplier<JsonNode> reading) {
    Optional<String> expected = name();
    JsonNode found = reading.get();
    if (expected.isPresent() && !expected.get().equals(Text.of(found, "app"))) {
      throw new Failure(
          Exit.REFUSED,
          "wrong_app",
          "%s belongs to the app %s, not to %s"
              .formatted(Text.of(found, "name"), Text.of(found, "app"), expected.get()));
    }
    return found;
  }
}
