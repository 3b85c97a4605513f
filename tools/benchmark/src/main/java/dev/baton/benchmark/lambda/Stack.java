package dev.baton.benchmark.lambda;

import static java.util.Objects.requireNonNull;

import dev.baton.local.aws.AwsResources;
import dev.baton.local.queue.SqsInbox;
import dev.baton.shared.Hashes;
import dev.baton.shared.aws.AwsClients;
import dev.baton.shared.aws.DynamoStore;
import dev.baton.shared.aws.S3Blobs;
import dev.baton.shared.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.sqs.SqsClient;

/**
 * The template's table, queues and bucket, made on stand-ins, and its functions set up for them.
 */
public final class Stack implements AutoCloseable {
  /** Of the stack, its table and its bucket. A queue's name adds its kind. */
  public static final String NAME = "baton-local";

  /** The admin token, which is that of the samples in {@code events/}. */
  public static final String TOKEN = "sample-token";

  private static final String QUEUE = "BATON_QUEUE_";
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final DynamoDbClient dynamo;
  private final SqsClient sqs;
  private final Map<String, String> queues = new TreeMap<>();
  private final List<FunctionSpec> functions;

  /**
   * Creates what the functions need.
   *
   * @param endpoints the variables that lead the SDK to the stand-ins
   * @param given parameters, conditions and further resources, as {@link FunctionSpec} takes them
   */
  public Stack(Path template, Map<String, String> endpoints, Map<String, String> given)
      throws IOException {
    AwsClients clients = AwsClients.from(endpoints);
    dynamo = clients.build(DynamoDbClient.builder(), "DYNAMODB", PATIENCE);
    sqs = clients.sqsForLongPolls();
    AwsResources.ensureTable(dynamo, NAME);
    S3Blobs.from(clients, NAME).ensureBucket();
    Map<String, String> values = new HashMap<>(given);
    values.putAll(Map.of("Table", NAME, "Bucket", NAME, "AWS::StackName", NAME));
    values.putAll(Map.of("AdminTokenSha256", Hashes.sha256(TOKEN), "AWS::Region", "us-east-1"));
    // Without a value, a queue's variable is the name of its resource.
    FunctionSpec.allIn(template, Map.of())
        .get(0)
        .variables()
        .forEach(
            (variable, resource) -> {
              if (variable.startsWith(QUEUE)) {
                String kind = variable.substring(QUEUE.length()).toLowerCase(Locale.ROOT);
                String url = AwsResources.ensureQueue(sqs, NAME + "-" + kind);
                values.put(resource, url);
                queues.put(resource.replace("Queue", "Function"), url);
              }
            });
    functions =
        FunctionSpec.allIn(template, values).stream().map(it -> it.with(endpoints)).toList();
  }

  public List<FunctionSpec> functions() {
    return functions;
  }

  /** The address of each queue, by the name of the function that works it. */
  public Map<String, String> queues() {
    return queues;
  }

  public SqsInbox inbox(String function) {
    return new SqsInbox(sqs, requireNonNull(queues.get(function)));
  }

  public Store store() {
    return new DynamoStore(dynamo, NAME);
  }

  @Override
  public void close() {
    dynamo.close();
    sqs.close();
  }
}
