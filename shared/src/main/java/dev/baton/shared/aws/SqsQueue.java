package dev.baton.shared.aws;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import dev.baton.shared.queue.DeadLetters;
import dev.baton.shared.queue.Queue;
import dev.baton.shared.queue.QueueException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** Sends to a standard SQS queue. A FIFO queue would not do: it cannot delay one message. */
public final class SqsQueue implements Queue {
  private final SqsClient sqs;
  private final String url;

  public SqsQueue(SqsClient sqs, String url) {
    this.sqs = sqs;
    this.url = url;
  }

  @Override
  public void send(String body, Duration delay) {
    int seconds = wholeSeconds(delay, MAX_DELAY);
    try {
      sqs.sendMessage(message -> message.queueUrl(url).messageBody(body).delaySeconds(seconds));
    } catch (SdkException | UncheckedIOException e) {
      throw new QueueException("could not send to " + url + ": " + e.getMessage(), e);
    }
  }

  /** Follows the redrive policy. A dead-letter queue is in its source's account and region. */
  @Override
  public Optional<DeadLetters> deadLetters() {
    return attribute(url, QueueAttributeName.REDRIVE_POLICY)
        .map(policy -> Json.read(policy, JsonNode.class).path("deadLetterTargetArn").asText())
        .map(arn -> url.substring(0, url.lastIndexOf('/') + 1) + arn.replaceFirst(".*:", ""))
        .map(dead -> new DeadLetters(count(dead), dead));
  }

  private long count(String queue) {
    return attribute(queue, QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES)
        .map(Long::parseLong)
        .orElseThrow(() -> new QueueException("SQS gave no count for " + queue));
  }

  private Optional<String> attribute(String queue, QueueAttributeName name) {
    try {
      return Optional.ofNullable(
          sqs.getQueueAttributes(get -> get.queueUrl(queue).attributeNames(name))
              .attributes()
              .get(name));
    } catch (SdkException | UncheckedIOException e) {
      throw new QueueException("could not read " + queue + ": " + e.getMessage(), e);
    }
  }

  /** A time as SQS takes it: rounded up to seconds, and between none and {@code most}. */
  public static int wholeSeconds(Duration time, Duration most) {
    Duration bounded = Durations.clamp(time, Duration.ZERO, most);
    return Math.toIntExact(bounded.plusSeconds(1).minusNanos(1).toSeconds());
  }
}
