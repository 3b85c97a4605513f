package dev.baton.costs;

import java.time.Duration;

/** All that goes into a bill without having been counted. */
final class Assumed {
  static final Duration MONTH = Duration.ofHours(730);

  /** What an invocation takes beside its calls. */
  static final int INVOCATION_MILLIS = 5;

  static final int DYNAMO_MILLIS = 6;
  static final int SQS_MILLIS = 12;
  static final int S3_OR_SSM_MILLIS = 25;

  /** One round trip to Fly, Google or ECS. Calls that leave together share one. */
  static final int PROVIDER_MILLIS = 150;

  /** Lambda's own START, END and REPORT lines. */
  static final int INVOCATION_LOG_BYTES = 300;

  static final int ACCESS_LOG_BYTES = 300;

  /** Its send, and a receive and a delete that it shares with no other. */
  static final int REQUESTS_A_MESSAGE = 3;

  /** The fewest long polls that Lambda keeps open on an idle queue. */
  static final int POLLERS = 2;

  static final int MOST_POLLERS = 5;
  static final Duration LONG_POLL = Duration.ofSeconds(20);

  /** How long DynamoDB keeps the table's key for a caller before it asks KMS again. */
  static final Duration TABLE_KEY_CACHE = Duration.ofMinutes(5);

  private Assumed() {}
}
