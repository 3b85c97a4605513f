package dev.baton.shared.lambda;

import dev.baton.shared.JsonLog;
import dev.baton.shared.Log;
import dev.baton.shared.Platform;
import dev.baton.shared.aws.AwsClients;
import dev.baton.shared.aws.DynamoStore;
import dev.baton.shared.aws.SqsQueue;
import dev.baton.shared.queue.Queue;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import dev.baton.shared.store.StoreException;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Builds a function's platform from the variables that {@code template.yaml} sets. */
public record LambdaEnvironment(Map<String, String> variables) {
  private static final String QUEUE_PREFIX = "BATON_QUEUE_";

  public static LambdaEnvironment current() {
    return new LambdaEnvironment(System.getenv());
  }

  public String require(String name) {
    String value = variables.get(name);
    if (value == null || value.isBlank()) {
      throw new IllegalStateException("the environment variable " + name + " is not set");
    }
    return value;
  }

  public Platform platform() {
    AwsClients clients = AwsClients.from(variables);
    var sqs = clients.sqs();
    Map<String, Queue> queues = new HashMap<>();
    variables.forEach(
        (name, url) -> {
          if (name.startsWith(QUEUE_PREFIX)) {
            String queue = name.substring(QUEUE_PREFIX.length()).toLowerCase(Locale.ROOT);
            queues.put(queue, new SqsQueue(sqs, url));
          }
        });
    Store store = new DynamoStore(clients.dynamo(), require("BATON_TABLE"));
    String namespace = variables.getOrDefault("BATON_METRICS_NAMESPACE", "Baton");
    Log log = new JsonLog(System.out, InstantSource.system(), namespace);
    try {
      // A cold JVM's first call loads the SDK and TLS, which may not fit a real call's timeout.
      store.get(new Key("warm-up", "warm-up"));
    } catch (StoreException e) {
      log.failure("warming up", e);
    }
    return new Platform(store, queues, InstantSource.system(), new SecureRandom(), log);
  }

  @Override
  public String toString() {
    return "LambdaEnvironment" + variables.keySet();
  }
}
