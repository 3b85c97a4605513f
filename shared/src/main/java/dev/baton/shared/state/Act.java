package dev.baton.shared.state;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Who did what, as the audit tells it. No part of it is ever a secret.
 *
 * @param app absent if it belongs to the control plane as a whole
 * @param subject what it was done to, such as {@code box/east} or an operation's resource
 */
public record Act(
    String actor,
    String action,
    @Nullable String app,
    String subject,
    @Nullable String operation,
    @Nullable String reason,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> details) {

  /** The actor of what Baton does with nobody asking. */
  public static final String BATON = "reaper";

  public Act {
    details = details == null ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(details));
  }

  public static Act of(String actor, String action, String subject) {
    return new Act(actor, action, null, subject, null, null, Map.of());
  }

  /** Something done to an operation, or its start. */
  public static Act on(Pin pin, String actor, String action) {
    return new Act(actor, action, pin.owner(), pin.resource(), pin.operation(), null, Map.of());
  }

  public Act in(@Nullable String owner) {
    return new Act(actor, action, owner, subject, operation, reason, details);
  }

  public Act because(@Nullable String why) {
    return new Act(actor, action, app, subject, operation, why, details);
  }

  /** With these details too, which replace any of the same names. */
  public Act with(Map<String, String> more) {
    Map<String, String> all = new TreeMap<>(details);
    all.putAll(more);
    return new Act(actor, action, app, subject, operation, reason, all);
  }
}
