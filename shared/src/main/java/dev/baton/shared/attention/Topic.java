package dev.baton.shared.attention;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The types of concern, the most pressing first. */
public enum Topic {
  PLANE_HALTED(Weight.URGENT),
  INSTANCE_DOWN(Weight.URGENT),
  BOX_UNTRUSTED(Weight.URGENT),
  BOX_SILENT(Weight.URGENT),
  OPERATION_OVERDUE(Weight.URGENT),
  OPERATION_APPROVAL(Weight.URGENT),
  OPERATION_WAITING(Weight.URGENT),
  RUN_LOCKED(Weight.URGENT),
  RUN_DESTROY_FAILED(Weight.URGENT),
  RUN_EXPIRING(Weight.URGENT),
  CAPACITY_DOUBT(Weight.URGENT),
  CAPACITY_REPLACEMENT_DROPPED(Weight.URGENT),
  BOX_TROUBLED(Weight.URGENT),
  INSTANCE_SNAPSHOTS_FAILING(Weight.URGENT),
  APP_LEFTOVERS(Weight.URGENT),
  WEBHOOK_FAILING(Weight.URGENT),
  ITEM_UNREADABLE(Weight.URGENT),
  CAPACITY_BILLING(Weight.REMINDER),
  CAPACITY_REPLACEMENT_WAITING(Weight.REMINDER),
  APP_FROZEN(Weight.REMINDER),
  OPERATION_FAILED(Weight.NEWS),
  CAPACITY_GRANTED(Weight.NEWS),
  WEBHOOK_TEST(Weight.NEWS);

  /** Who is told of it. */
  public enum Weight {
    /** It lasts until somebody acts: the status shows it, and webhooks are told once. */
    URGENT,
    /** Somebody chose it and could forget it: webhooks are told only if they ask. */
    REMINDER,
    /** It happened at one moment, so only webhooks are told. */
    NEWS
  }

  private final Weight weight;

  Topic(Weight weight) {
    this.weight = weight;
  }

  public Weight weight() {
    return weight;
  }

  /** Whether it stands for an operation that goes no further without a person. */
  public boolean isWait() {
    return this == OPERATION_APPROVAL || this == OPERATION_WAITING || this == RUN_LOCKED;
  }

  /** Such as {@code run.destroy_failed}. */
  @JsonValue
  public String json() {
    return name().toLowerCase(Locale.ROOT).replaceFirst("_", ".");
  }
}
