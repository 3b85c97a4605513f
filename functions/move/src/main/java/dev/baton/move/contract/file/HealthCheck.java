package dev.baton.move.contract.file;

import dev.baton.shared.jsonc.Field;
import dev.baton.shared.jsonc.Fields;
import dev.baton.shared.jsonc.Timeouts;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The field {@code health}, with its defaults. */
record HealthCheck(@Nullable String path, Duration timeout) {
  /** What may follow {@code http://host:port} as it stands, with each % starting an escape. */
  private static final Pattern PATH =
      Pattern.compile("(?!.*%(?![0-9A-Fa-f]{2}))/[A-Za-z0-9._~!$&'()*+,;=:@/?%-]{0,1023}");

  private static final String PATH_RULE =
      "a path such as \"/up\", of at most 1024 characters, escaped as in a URL";

  static HealthCheck read(Fields top) {
    Fields fields = top.optional("health").flatMap(Field::object).orElse(null);
    if (fields == null) {
      return new HealthCheck(null, Timeouts.HEALTH);
    }
    HealthCheck check =
        new HealthCheck(
            fields.optional("path").flatMap(it -> it.text(PATH, PATH_RULE)).orElse(null),
            Timeouts.ofCheck(fields, Timeouts.HEALTH));
    fields.refuseUnknown("a health check");
    return check;
  }
}
