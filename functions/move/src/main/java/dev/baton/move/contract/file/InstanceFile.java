package dev.baton.move.contract.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.move.contract.model.InstanceSpec;
import dev.baton.shared.Names;
import dev.baton.shared.jsonc.Environments;
import dev.baton.shared.jsonc.Field;
import dev.baton.shared.jsonc.Fields;
import dev.baton.shared.jsonc.Jsonc;
import dev.baton.shared.jsonc.Position;
import dev.baton.shared.jsonc.Problems;
import dev.baton.shared.jsonc.Timeouts;
import dev.baton.shared.jsonc.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns an instance's text into its spec, or says all that is wrong with it and where. */
public final class InstanceFile {
  public static final int MAX_BYTES = 64 * 1024;

  /** The code of every refusal. */
  public static final String INVALID = "invalid_instance";

  private static final String OWNER = "an instance";
  private static final Set<String> RESERVED = Set.of("PORT", "BATON_DATA_DIR", "BATON_GENERATION");
  private static final Pattern HOST =
      Pattern.compile(InstanceSpec.NAME.pattern(), Pattern.CASE_INSENSITIVE);
  private static final String HOST_RULE =
      "a host name such as \"orders.example.com\": letters, digits, inner hyphens and dots, of at"
          + " most 200 characters";
  private static final Pattern TRAEFIK_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,62}");
  private static final String TRAEFIK_RULE =
      "a name from Traefik's configuration: 1 to 63 letters, digits, hyphens and underscores";

  private InstanceFile() {}

  /**
   * Reads an instance.
   *
   * @param label what to call the file in messages
   * @throws Refusal with a line {@code label:LINE:COLUMN: what} for each problem
   */
  public static InstanceSpec read(String label, String text) {
    Problems problems = new Problems(label, INVALID);
    if (text.length() > MAX_BYTES || text.getBytes(UTF_8).length > MAX_BYTES) {
      throw problems.fatal(Position.START, "the file is over the limit of 64 KB");
    }
    Fields top =
        new Field(OWNER, Jsonc.parse(text, problems), problems)
            .object()
            .orElseThrow(problems::refusal);
    Environments environments = new Environments(OWNER, RESERVED);
    HealthCheck health = HealthCheck.read(top);
    InstanceSpec spec =
        new InstanceSpec(
            top.required("name").flatMap(InstanceFile::name).orElse(""),
            top.optional("app").flatMap(it -> it.text(Names.LABEL, Names.LABEL_RULE)).orElse(null),
            command(top).orElse(List.of()),
            top.optional("image").flatMap(Words::image).orElse(null),
            environments.env(top),
            environments.secrets(top),
            health.path(),
            health.timeout(),
            Timeouts.ofStop(top),
            Times.snapshotEvery(top).orElse(null),
            Times.keepSnapshots(top),
            Times.retain(top),
            route(top));
    top.refuseUnknown(OWNER);
    problems.refuseIfAny();
    return spec;
  }

  private static Optional<String> name(Field field) {
    return field.text(HOST, HOST_RULE).map(it -> it.toLowerCase(Locale.ROOT));
  }

  private static Optional<List<String>> command(Fields top) {
    return top.keys().contains("image")
        ? top.optional("command").flatMap(Words::list)
        : top.required("command").flatMap(Words::command);
  }

  private static InstanceSpec.Routing route(Fields top) {
    Optional<Fields> route = top.optional("route").flatMap(Field::object);
    InstanceSpec.Routing routing =
        new InstanceSpec.Routing(
            route.flatMap(it -> traefikName(it, "entryPoint")).orElse(null),
            route.flatMap(it -> traefikName(it, "certResolver")).orElse(null));
    route.ifPresent(it -> it.refuseUnknown("a route"));
    return routing;
  }

  private static Optional<String> traefikName(Fields route, String key) {
    return route.optional(key).flatMap(it -> it.text(TRAEFIK_NAME, TRAEFIK_RULE));
  }
}
