package dev.baton.acceptance.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.acceptance.support.AwsServer;
import dev.baton.acceptance.support.ClosedPort;
import dev.baton.local.aws.AwsResources;
import dev.baton.local.queue.Delivery;
import dev.baton.local.queue.SqsInbox;
import dev.baton.shared.aws.SqsQueue;
import dev.baton.shared.queue.QueueException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.Message;

/** The queue's contract through the real SDK, and what only a queue across a network meets. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SqsQueueContract extends QueueContract {
  private AwsServer server;
  private SqsClient sqs;
  private SqsClient polling;

  abstract AwsServer startServer();

  @BeforeEach
  void startOnce() {
    if (server == null) {
      server = startServer();
      sqs = server.clients().sqs();
      polling = server.clients().sqsForLongPolls();
    }
  }

  @AfterAll
  void stop() {
    if (server != null) {
      sqs.close();
      polling.close();
      server.close();
    }
  }

  @Override
  Ends emptyQueue(Duration visibilityTimeout) {
    String name = "baton-" + UUID.randomUUID();
    String url = AwsResources.ensureQueue(sqs, name, visibilityTimeout);
    return new Ends(new SqsQueue(sqs, url), new SqsInbox(polling, url), () -> deadLetters(name));
  }

  @Test
  void aPollMayOutlastAnOrdinaryCall() throws Exception {
    assertThat(emptyQueue(LONG_HIDDEN).inbox().receive(Duration.ofSeconds(5))).isEmpty();
  }

  @Test
  void ensuringAQueueAgainKeepsItsMessages() throws Exception {
    String url = AwsResources.ensureQueue(sqs, "kept");
    new SqsQueue(sqs, url).send("waiting", Duration.ZERO);

    String again = AwsResources.ensureQueue(sqs, "kept", Duration.ofSeconds(3));

    assertThat(new SqsInbox(polling, again).receive(PATIENCE))
        .extracting(Delivery::body)
        .containsExactly("waiting");
  }

  @Test
  void reportsAnUnreachableServerAndNeverAnEmptyResult() throws IOException {
    try (var closed = new ClosedPort();
        SqsClient client = closed.clients().sqs()) {
      assertEveryCallFails(client, closed.endpoint() + "/000000000000/baton");
    }
  }

  @Test
  void aQueueWithNoRedrivePolicyHasNoDeadLettersToCount() {
    String url = sqs.createQueue(queue -> queue.queueName("bare")).queueUrl();

    assertThat(new SqsQueue(sqs, url).deadLetters()).isEmpty();
  }

  @Test
  void reportsAMissingQueue() {
    assertEveryCallFails(sqs, server.endpoint() + "/000000000000/missing");
  }

  private static void assertEveryCallFails(SqsClient client, String url) {
    var inbox = new SqsInbox(client, url);
    assertThatThrownBy(() -> new SqsQueue(client, url).send("lost", Duration.ZERO))
        .isInstanceOf(QueueException.class)
        .hasMessageContaining(url);
    assertThatThrownBy(new SqsQueue(client, url)::deadLetters).isInstanceOf(QueueException.class);
    assertThatThrownBy(() -> inbox.receive(Duration.ZERO)).isInstanceOf(QueueException.class);
    assertThatThrownBy(() -> inbox.acknowledge(new Delivery("id", "body", "receipt", 1)))
        .isInstanceOf(QueueException.class);
  }

  private List<String> deadLetters(String name) {
    String url =
        sqs.getQueueUrl(queue -> queue.queueName(name + AwsResources.DEAD_LETTER_SUFFIX))
            .queueUrl();
    return polling
        .receiveMessage(poll -> poll.queueUrl(url).waitTimeSeconds(20))
        .messages()
        .stream()
        .map(Message::body)
        .toList();
  }
}
