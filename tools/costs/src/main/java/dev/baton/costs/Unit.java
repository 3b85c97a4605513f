package dev.baton.costs;

/** What is counted, with its list price in us-east-1, in USD a million. */
enum Unit {
  /** One run of a step. It is billed through the other units. */
  STEP(0),
  INVOCATION(0.20),
  /** A millisecond of a function, which decides whether it meets its timeout. */
  MILLISECOND(0),
  /** On arm64. */
  GB_SECOND(13.3334),
  API_REQUEST(1.00),
  SQS_REQUEST(0.40),
  READ_UNIT(0.125),
  /** In the table or in its index. */
  WRITE_UNIT(0.625),
  /** The part of the write units that went to the index, and so is paid for already. */
  INDEX_WRITE_UNIT(0),
  /** The table at 0.25 a GB-month, and its point-in-time recovery at 0.20. */
  TABLE_BYTE_MONTH(0.45 * 1e6 / (1 << 30)),
  LOG_BYTE(0.50 * 1e6 / (1 << 30)),
  /** A listing costs the same. */
  S3_PUT(5.00),
  S3_GET(0.40),
  /** Parameter Store is free, but each secret that it reads or writes takes one of these. */
  KMS_REQUEST(3.00),
  METRIC_MONTH(0.30 * 1e6),
  /** An alarm is billed for each metric that it reads. */
  ALARM_METRIC_MONTH(0.10 * 1e6);

  private final double perMillion;

  Unit(double perMillion) {
    this.perMillion = perMillion;
  }

  double dollars(double count) {
    return count * perMillion / 1e6;
  }
}
