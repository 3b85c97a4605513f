package dev.baton.shared;

/**
 * Every metric that Baton publishes. None has a dimension, so each is billed once, and only for the
 * hours in which it is sent. The template's alarms know them by these names.
 */
public enum Metric {
  /** The reaper's heartbeat: 1 for each sweep that could read the table. */
  SWEEPS("Sweeps"),
  /** A gauge of the operations that wait for a person. */
  OPERATIONS_WAITING("OperationsWaiting"),
  /** A gauge of the operations whose next step is late. */
  OPERATIONS_OVERDUE("OperationsOverdue"),
  /** 1 for each operation that ends in failure. */
  OPERATIONS_FAILED("OperationsFailed");

  private final String published;

  Metric(String published) {
    this.published = published;
  }

  public String published() {
    return published;
  }
}
