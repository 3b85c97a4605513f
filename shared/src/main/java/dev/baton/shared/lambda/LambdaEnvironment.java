package dev.baton.shared.lambda;

import dev.baton.shared.JsonLog;
import dev.baton.shared.Log;
import dev.baton.shared.Platform;
import dev.baton.shared.TransientFailure;
import dev.baton.shared.aws.AwsClients;
import dev.baton.shared.aws.DynamoStore;
import dev.baton.shared.aws.S3Blobs;
import dev.baton.shared.aws.SqsQueue;
import dev.baton.shared.aws.SsmSecretStore;
import dev.baton.shared.aws.SsmSecrets;
import dev.baton.shared.queue.Queue;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import dev.baton.shared.store.StoreException;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.core.exception.SdkException;

/** Builds a function's platform from the variables that {@code template.yaml} sets. */
public record LambdaEnvironment(Map<String, String> variables, AwsClients clients, Log log) {
  static final String SECRETS_PREFIX = "BATON_SECRETS_PREFIX";
  static final String BUCKET = "BATON_BUCKET";
  private static final String QUEUE_PREFIX = "BATON_QUEUE_";
  private static final Key NO_ITEM = new Key("warm-up", "warm-up");

  public LambdaEnvironment(Map<String, String> variables) {
    this(
        variables,
        AwsClients.from(variables),
        new JsonLog(
            System.out,
            InstantSource.system(),
            variables.getOrDefault("BATON_METRICS_NAMESPACE", "Baton")));
  }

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
    if (!clients.isSnapStart()) {
      warmUp(store);
    }
    // Lambda's Java runtimes reseed a SecureRandom at each restore, and no other generator.
    return new Platform(store, queues, InstantSource.system(), new SecureRandom(), log);
  }

  /** This and the next two are only for a function whose package has that service's SDK. */
  public SsmSecretStore secrets() {
    return SsmSecretStore.from(clients, require(SECRETS_PREFIX));
  }

  public SsmSecrets cachedSecrets() {
    return SsmSecrets.from(clients, require(SECRETS_PREFIX), InstantSource.system());
  }

  public S3Blobs blobs() {
    return S3Blobs.from(clients, require(BUCKET));
  }

  /**
   * Gives the variables, with the role's keys as they are at that moment. SnapStart puts none
   * there, and they change during an environment's life.
   */
  public Supplier<Map<String, String>> withRole() {
    AwsCredentialsProvider role = clients.credentials();
    return () -> {
      AwsCredentials keys;
      try {
        keys = role.resolveCredentials();
      } catch (SdkException e) {
        throw new TransientFailure("could not get the function's own credentials from Lambda");
      }
      Map<String, String> all = new HashMap<>(variables);
      all.put("AWS_ACCESS_KEY_ID", keys.accessKeyId());
      all.put("AWS_SECRET_ACCESS_KEY", keys.secretAccessKey());
      if (keys instanceof AwsSessionCredentials session) {
        all.put("AWS_SESSION_TOKEN", session.sessionToken());
      }
      return all;
    };
  }

  /** An empty stack in memory. Its log passes on faults, and neither events nor metrics. */
  LambdaEnvironment rehearsal() {
    return new LambdaEnvironment(
        variables,
        clients.rehearsal(),
        (level, message) -> log.write(level, "priming: " + message));
  }

  /** Only a real call loads TLS. This one reads an item that does not exist. */
  void loadTls() {
    clients.once(dynamo -> warmUp(new DynamoStore(dynamo, require("BATON_TABLE"))));
  }

  /** A cold JVM's first call loads the SDK and TLS, which may not fit a real call's timeout. */
  private void warmUp(Store store) {
    try {
      store.get(NO_ITEM);
    } catch (StoreException e) {
      log.failure("warming up", e);
    }
  }

  @Override
  public String toString() {
    return "LambdaEnvironment" + variables.keySet();
  }
}
