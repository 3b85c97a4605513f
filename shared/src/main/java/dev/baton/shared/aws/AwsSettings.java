package dev.baton.shared.aws;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;

/** Reads the endpoint, region and credentials of a service from environment variables. */
final class AwsSettings {
  private static final String ENDPOINT = "AWS_ENDPOINT_URL";
  private static final Pattern LOOPBACK =
      Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]", Pattern.CASE_INSENSITIVE);

  private final Map<String, String> env;

  AwsSettings(Map<String, String> env) {
    this.env = env;
  }

  /** Goes by the spelling alone, so that no name is looked up. */
  static boolean isLoopback(URI endpoint) {
    return LOOPBACK.matcher(endpoint.getHost()).matches();
  }

  boolean isSnapStart() {
    return "snap-start".equals(env.get("AWS_LAMBDA_INITIALIZATION_TYPE"));
  }

  Optional<URI> endpoint(String service) {
    return address(ENDPOINT + "_" + service).or(() -> address(ENDPOINT));
  }

  Region region(boolean loopback) {
    return value("AWS_REGION")
        .or(() -> value("AWS_DEFAULT_REGION"))
        .map(Region::of)
        .or(() -> loopback ? Optional.of(Region.US_EAST_1) : Optional.empty())
        .orElseThrow(() -> new IllegalArgumentException("AWS_REGION is not set"));
  }

  /**
   * The SDK's own chain, unless some endpoint is overridden. Then the process is taken to be
   * outside AWS, where the chain would end by waiting on an instance metadata service. Under
   * SnapStart there are no keys in the environment, and Lambda serves them as to a container.
   */
  AwsCredentialsProvider credentials(String service, boolean loopback) {
    if (isSnapStart()) {
      return ContainerCredentialsProvider.builder().build();
    }
    if (env.keySet().stream().noneMatch(n -> n.startsWith(ENDPOINT) && value(n).isPresent())) {
      return DefaultCredentialsProvider.builder().build();
    }
    Optional<AwsCredentials> keys = keys();
    if (keys.isEmpty() && !loopback) {
      throw new IllegalArgumentException(
          ("an AWS endpoint is overridden, so either point %s_%s at a loopback address or set"
                  + " AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
              .formatted(ENDPOINT, service));
    }
    return StaticCredentialsProvider.create(
        keys.orElseGet(() -> AwsBasicCredentials.create("local", "local")));
  }

  private Optional<AwsCredentials> keys() {
    Optional<String> id = value("AWS_ACCESS_KEY_ID");
    Optional<String> secret = value("AWS_SECRET_ACCESS_KEY");
    if (id.isEmpty() || secret.isEmpty()) {
      return Optional.empty();
    }
    Optional<String> session = value("AWS_SESSION_TOKEN");
    return Optional.of(
        session.isPresent()
            ? AwsSessionCredentials.create(id.get(), secret.get(), session.get())
            : AwsBasicCredentials.create(id.get(), secret.get()));
  }

  private Optional<URI> address(String name) {
    return value(name).map(text -> parse(name, text));
  }

  private static URI parse(String name, String text) {
    // The value is not repeated, since an address can hold a password.
    String problem = name + " must be an http or https address, such as http://127.0.0.1:4566";
    URI uri;
    try {
      uri = new URI(text);
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(problem + ": " + e.getReason());
    }
    boolean http = "http".equals(uri.getScheme()) || "https".equals(uri.getScheme());
    if (!http || uri.getHost() == null) {
      throw new IllegalArgumentException(problem);
    }
    return uri;
  }

  private Optional<String> value(String name) {
    return Optional.ofNullable(env.get(name)).map(String::strip).filter(text -> !text.isEmpty());
  }
}
