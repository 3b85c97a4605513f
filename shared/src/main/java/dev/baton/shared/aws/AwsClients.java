package dev.baton.shared.aws;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.retry.RetryMode;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.sqs.SqsClient;

/**
 * Builds SDK clients that give up soon enough for a function to report the fault before its own
 * timeout. Each call makes a new client, which its caller owns, and sends nothing.
 *
 * <p>A setting that is missing or malformed is an {@link IllegalArgumentException} that names it.
 */
public final class AwsClients {
  /** The longest that SQS holds a receive open. */
  public static final Duration LONGEST_POLL = Duration.ofSeconds(20);

  private static final Duration ATTEMPT_TIMEOUT = Duration.ofSeconds(2);
  private static final Duration CALL_TIMEOUT = Duration.ofSeconds(4);

  /** Nobody waits for priming, and its first calls spend seconds on loading classes. */
  private static final Duration PRIMING_HOLD = Duration.ofSeconds(15);

  private static final AwsCredentialsProvider MADE_UP =
      StaticCredentialsProvider.create(
          AwsSessionCredentials.create("rehearsal", "rehearsal", "rehearsal"));

  private final AwsSettings settings;
  private final @Nullable SdkHttpClient wire;

  private AwsClients(AwsSettings settings, @Nullable SdkHttpClient wire) {
    this.settings = settings;
    this.wire = wire;
  }

  public static AwsClients from(Map<String, String> env) {
    return new AwsClients(new AwsSettings(Map.copyOf(env)), null);
  }

  /** Clients for priming, which sign with made-up keys and are answered from memory. */
  public AwsClients rehearsal() {
    return new AwsClients(settings, new RehearsalWire());
  }

  /** Makes one call through a client of its own, and keeps neither connection nor credentials. */
  public void once(Consumer<DynamoDbClient> call) {
    try (DynamoDbClient client =
        configured(
                DynamoDbClient.builder(),
                "DYNAMODB",
                PRIMING_HOLD,
                Map.of("Connection", List.of("close")))
            .build()) {
      call.accept(client);
    }
  }

  /** The function's own credentials, for signing what goes elsewhere than to AWS. */
  public AwsCredentialsProvider credentials() {
    return settings.credentials("STS", true);
  }

  public DynamoDbClient dynamo() {
    return build(DynamoDbClient.builder(), "DYNAMODB", Duration.ZERO);
  }

  public SqsClient sqs() {
    return build(SqsClient.builder(), "SQS", Duration.ZERO);
  }

  /** A client whose timeouts leave room for {@link #LONGEST_POLL}. */
  public SqsClient sqsForLongPolls() {
    return build(SqsClient.builder(), "SQS", LONGEST_POLL);
  }

  /** Whether this process may be frozen, and its image be resumed many times over. */
  public boolean isSnapStart() {
    return settings.isSnapStart();
  }

  boolean isOverridden(String service) {
    return settings.endpoint(service).isPresent();
  }

  /**
   * Finishes any service's builder.
   *
   * @param service as it is spelt in {@code AWS_ENDPOINT_URL_<service>}
   * @param hold how long the server may rightly keep a request waiting
   */
  public <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C build(
      B builder, String service, Duration hold) {
    return configured(builder, service, wire == null ? hold : PRIMING_HOLD, Map.of()).build();
  }

  private <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> B configured(
      B builder, String service, Duration hold, Map<String, List<String>> headers) {
    Optional<URI> endpoint = settings.endpoint(service);
    boolean loopback = endpoint.filter(AwsSettings::isLoopback).isPresent();
    endpoint.ifPresent(builder::endpointOverride);
    if (wire == null) {
      builder
          .credentialsProvider(settings.credentials(service, loopback))
          .httpClientBuilder(network(hold, loopback));
    } else {
      builder.credentialsProvider(MADE_UP).httpClient(wire);
    }
    return builder
        .region(settings.region(loopback))
        // A profile could otherwise choose "auto", which asks for instance metadata.
        .defaultsMode(DefaultsMode.STANDARD)
        .overrideConfiguration(
            calls ->
                calls
                    .headers(headers)
                    .retryStrategy(RetryMode.STANDARD)
                    .apiCallAttemptTimeout(ATTEMPT_TIMEOUT.plus(hold))
                    .apiCallTimeout(CALL_TIMEOUT.plus(hold)));
  }

  private static UrlConnectionHttpClient.Builder network(Duration hold, boolean loopback) {
    return UrlConnectionHttpClient.builder()
        .connectionTimeout(ATTEMPT_TIMEOUT)
        .socketTimeout(ATTEMPT_TIMEOUT.plus(hold))
        .proxyConfiguration(
            proxy ->
                proxy.useEnvironmentVariablesValues(!loopback).useSystemPropertyValues(!loopback));
  }
}
