package dev.baton.shared.state;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Lists;
import dev.baton.shared.Names;
import java.util.List;

/**
 * What someone asked for.
 *
 * @param key the idempotency key, from which the operation's id derives
 * @param fingerprint a hash of the request, to tell a repeat from another use of the key
 * @param input what the kind's steps need; it never changes
 * @param admissions where it registers; each can refuse it
 */
public record Order(
    OperationKind kind,
    String app,
    String resource,
    String requestedBy,
    String key,
    String fingerprint,
    JsonNode input,
    List<String> warnings,
    List<String> admissions,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Trait> traits) {

  /** How an order differs from most. */
  public enum Trait {
    /** It starts in a frozen app. A box that is closed still refuses it. */
    IGNORES_FREEZE,
    /** It only looks, or is upkeep that destroys nothing, so the audit leaves it out. */
    ROUTINE
  }

  public Order {
    admissions = requireNonNullElse(admissions, List.of(app));
    traits = requireNonNullElse(traits, List.of());
  }

  /** An order with no trait. */
  public Order(
      OperationKind kind,
      String app,
      String resource,
      String requestedBy,
      String key,
      String fingerprint,
      JsonNode input,
      List<String> warnings,
      List<String> admissions) {
    this(
        kind, app, resource, requestedBy, key, fingerprint, input, warnings, admissions, List.of());
  }

  /** An order that only its app has to admit. */
  public Order(
      OperationKind kind,
      String app,
      String resource,
      String requestedBy,
      String key,
      String fingerprint,
      JsonNode input,
      List<String> warnings) {
    this(kind, app, resource, requestedBy, key, fingerprint, input, warnings, List.of(app));
  }

  public Order with(Trait trait) {
    return new Order(
        kind,
        app,
        resource,
        requestedBy,
        key,
        fingerprint,
        input,
        warnings,
        admissions,
        Lists.plus(traits, trait));
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public String operationId() {
    return idFor(key);
  }

  public static String idFor(String key) {
    return Names.operationOf(key);
  }
}
