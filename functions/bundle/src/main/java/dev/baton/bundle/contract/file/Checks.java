package dev.baton.bundle.contract.file;

import dev.baton.bundle.contract.model.Check;
import dev.baton.shared.jsonc.Field;
import dev.baton.shared.jsonc.Fields;
import dev.baton.shared.jsonc.Timeouts;
import dev.baton.shared.jsonc.Words;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads {@code health} and {@code proof}. */
final class Checks {
  /** 1 to 65535. */
  static final String PORT =
      "(?:[1-9]\\d{0,3}|[1-5]\\d{4}|6[0-4]\\d{3}|65[0-4]\\d\\d|655[0-2]\\d|6553[0-5])";

  static final String IPV6 = "\\[[0-9A-Fa-f:.]{2,45}\\]";

  private static final Pattern TCP =
      Pattern.compile("(?:[A-Za-z0-9][A-Za-z0-9_.-]{0,252}|" + IPV6 + "):" + PORT);
  private static final int MAX_PORT = 65535;
  private static final int MAX_URL = 2048;

  private Checks() {}

  static Optional<Check> health(Field field) {
    return read(field, "a health check", List.of("http", "tcp", "command"), Timeouts.HEALTH);
  }

  /** An open port proves too little. */
  static Optional<Check> proof(Field field) {
    return read(field, "a proof", List.of("http", "command"), Duration.ofSeconds(10));
  }

  private static Optional<Check> read(
      Field field, String owner, List<String> ways, Duration timeout) {
    Fields fields = field.object().orElse(null);
    if (fields == null) {
      return Optional.empty();
    }
    if (ways.stream().filter(fields.keys()::contains).count() != 1) {
      field.refuse("must have exactly one of " + String.join(", ", ways));
    }
    Optional<Field> tcp = ways.contains("tcp") ? fields.optional("tcp") : Optional.empty();
    Check check =
        new Check(
            fields.optional("http").flatMap(Checks::url).orElse(null),
            tcp.flatMap(it -> it.text(TCP, "\"HOST:PORT\", with a port from 1 to 65535"))
                .orElse(null),
            fields.optional("command").flatMap(Words::command).orElse(null),
            Timeouts.ofCheck(fields, timeout));
    fields.refuseUnknown(owner);
    return Optional.of(check);
  }

  private static Optional<String> url(Field field) {
    return field
        .text()
        .flatMap(
            it ->
                isUrl(it)
                    ? Optional.of(it)
                    : field.refuse(
                        "must be a URL such as \"http://127.0.0.1:7000/up\", with no user or"
                            + " password, of at most 2048 characters"));
  }

  private static boolean isUrl(String text) {
    if (text.length() > MAX_URL || !(text.startsWith("http://") || text.startsWith("https://"))) {
      return false;
    }
    try {
      URI url = new URI(text);
      return url.getHost() != null
          && url.getRawUserInfo() == null
          && url.getPort() != 0
          && url.getPort() <= MAX_PORT;
    } catch (URISyntaxException e) {
      return false;
    }
  }
}
