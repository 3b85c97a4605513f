package dev.baton.cli.init;

import dev.baton.cli.client.SavedText;
import dev.baton.cli.folder.Disk;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Names;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.retry.RetryMode;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;

/** The user's way into AWS, found as the AWS CLI finds it, through the given variables. */
final class AwsLogin {
  private static final Duration ATTEMPT_TIMEOUT = Duration.ofSeconds(15);
  private static final Duration CALL_TIMEOUT = Duration.ofSeconds(45);

  private final Map<String, String> environment;
  private final ProfileFile profiles;
  private final String profile;
  private final String region;
  private final AwsCredentials credentials;

  AwsLogin(Map<String, String> environment, @Nullable String region, @Nullable String profile) {
    this.environment = environment;
    this.profiles =
        ProfileFile.aggregator()
            .addFile(
                file("AWS_SHARED_CREDENTIALS_FILE", "credentials", ProfileFile.Type.CREDENTIALS))
            .addFile(file("AWS_CONFIG_FILE", "config", ProfileFile.Type.CONFIGURATION))
            .build();
    Optional<String> named = Optional.ofNullable(profile).or(() -> variable("AWS_PROFILE"));
    this.profile = named.orElse("default");
    if (named.isPresent() && profiles.profile(this.profile).isEmpty()) {
      throw Failure.usage(
          "unknown_profile",
          "there is no AWS profile "
              + Names.quote(this.profile)
              + ": see `aws configure list-profiles`");
    }
    this.region = region(region);
    this.credentials = profile == null ? keys().orElseGet(this::signIn) : fromProfile();
  }

  String region() {
    return region;
  }

  /**
   * Finishes a service's builder.
   *
   * @param service as it is spelt in {@code AWS_ENDPOINT_URL_<service>}
   */
  <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C client(
      B builder, String service) {
    variable("AWS_ENDPOINT_URL_" + service)
        .or(() -> variable("AWS_ENDPOINT_URL"))
        .map(AwsLogin::endpoint)
        .ifPresent(builder::endpointOverride);
    return builder
        .region(Region.of(region))
        .credentialsProvider(StaticCredentialsProvider.create(credentials))
        // A profile could otherwise choose "auto", which asks for instance metadata.
        .defaultsMode(DefaultsMode.STANDARD)
        .httpClientBuilder(UrlConnectionHttpClient.builder())
        .overrideConfiguration(
            calls ->
                calls
                    .defaultProfileFile(profiles)
                    .defaultProfileName(profile)
                    .retryStrategy(RetryMode.STANDARD)
                    .apiCallAttemptTimeout(ATTEMPT_TIMEOUT)
                    .apiCallTimeout(CALL_TIMEOUT))
        .build();
  }

  private String region(@Nullable String given) {
    String found =
        Optional.ofNullable(given)
            .or(() -> variable("AWS_REGION"))
            .or(() -> variable("AWS_DEFAULT_REGION"))
            .or(() -> profiles.profile(profile).flatMap(it -> it.property("region")))
            .orElseThrow(
                () ->
                    Failure.usage(
                        "no_region",
                        "no AWS region is set: give --region, or set AWS_REGION or the profile's"));
    if (!found.matches("[a-z]{2,8}(-[a-z]{1,16}){1,3}-\\d{1,2}")) {
      throw Failure.usage(
          "invalid_region", Names.quote(found) + " is not an AWS region, such as eu-west-1");
    }
    return found;
  }

  private Optional<AwsCredentials> keys() {
    Optional<String> id = variable("AWS_ACCESS_KEY_ID");
    Optional<String> secret = variable("AWS_SECRET_ACCESS_KEY");
    if (id.isPresent() != secret.isPresent()) {
      throw noCredentials("set both AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or neither");
    }
    return id.map(
        key ->
            variable("AWS_SESSION_TOKEN")
                .<AwsCredentials>map(
                    session -> AwsSessionCredentials.create(key, secret.orElseThrow(), session))
                .orElseGet(() -> AwsBasicCredentials.create(key, secret.orElseThrow())));
  }

  private AwsCredentials signIn() {
    boolean signsIn =
        profiles.profile(profile).stream()
            .flatMap(it -> it.properties().keySet().stream())
            .anyMatch(
                name -> name.matches("aws_.*|sso_.*|role_arn|credential_process|login_session"));
    return signsIn ? fromProfile() : fromThisMachine();
  }

  /** Covers stored keys, SSO, assumed roles and credential processes. */
  private AwsCredentials fromProfile() {
    try (var provider =
        ProfileCredentialsProvider.builder().profileFile(profiles).profileName(profile).build()) {
      return provider.resolveCredentials();
    } catch (RuntimeException e) {
      throw Failure.usage(
          "no_credentials",
          ("the AWS profile %s gave no credentials: %s\nFor SSO, run `aws sso login`. For a role"
                  + " that asks for an MFA code, use `aws configure export-credentials`.")
              .formatted(Names.quote(profile), AwsFaults.words(e)));
    }
  }

  /**
   * A container's, an instance's or a CI job's role. With an endpoint overridden this is taken to
   * be outside AWS, where the search would end by waiting on a metadata address.
   */
  private AwsCredentials fromThisMachine() {
    if (environment.keySet().stream()
        .anyMatch(name -> name.startsWith("AWS_ENDPOINT_URL") && variable(name).isPresent())) {
      throw noCredentials("an AWS endpoint is overridden, so only keys and profiles were tried");
    }
    // The SDK's search reads the process's own variables, which these may have been given to shut
    // out.
    if (!environment.equals(System.getenv())) {
      throw noCredentials("no variable or profile has any");
    }
    try (var provider = DefaultCredentialsProvider.builder().profileFile(profiles).build()) {
      return provider.resolveCredentials();
    } catch (SdkException e) {
      throw noCredentials("no variable, profile or role of this machine has any");
    }
  }

  private ProfileFile file(String variable, String name, ProfileFile.Type type) {
    String home = variable("HOME").map(it -> it + "/").orElse("");
    String place =
        variable(variable)
            .map(it -> it.startsWith("~/") ? home + it.substring(2) : it)
            .orElse(home.isEmpty() ? "" : home + ".aws/" + name);
    try {
      Path path = Path.of(place);
      String text = Files.isRegularFile(path) ? read(path) : "";
      return ProfileFile.builder().type(type).content(text).build();
    } catch (IOException | RuntimeException e) {
      String why = e instanceof IOException io ? Disk.explain(io) : AwsFaults.words(e);
      throw Failure.usage("invalid_environment", "cannot read AWS's file " + place + ": " + why);
    }
  }

  private static String read(Path path) throws IOException {
    if (Files.size(path) > 4 << 20) {
      throw new IOException("it is over 4 MiB");
    }
    return SavedText.decode(Files.readAllBytes(path))
        .orElseThrow(() -> new IOException("it is not UTF-8 text"));
  }

  private static URI endpoint(String text) {
    try {
      URI uri = new URI(text);
      if (text.matches("https?://.*") && uri.getHost() != null) {
        return uri;
      }
    } catch (URISyntaxException e) {
      // The address is not repeated, since it can hold a password.
    }
    throw Failure.usage(
        "invalid_environment", "an AWS_ENDPOINT_URL variable is not an http or https address");
  }

  private static Failure noCredentials(String why) {
    return Failure.usage(
        "no_credentials",
        "found no AWS credentials: %s.\nGive --profile, or set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
            .formatted(why));
  }

  private Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name))
        .map(String::strip)
        .filter(it -> !it.isEmpty());
  }
}
