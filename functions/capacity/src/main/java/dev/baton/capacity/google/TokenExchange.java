package dev.baton.capacity.google;

import static dev.baton.capacity.contract.GoogleCredential.AWS_SUBJECT;
import static dev.baton.capacity.contract.GoogleCredential.GOOGLE_URL;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.AwsCredentials;
import com.google.auth.oauth2.AwsSecurityCredentials;
import com.google.auth.oauth2.AwsSecurityCredentialsSupplier;
import com.google.auth.oauth2.ExternalAccountSupplierContext;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import dev.baton.shared.Refusal;
import dev.baton.shared.http.Fields;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns a credential file into a token, through Google's auth library. The library is handed single
 * fields and never the file, which could tell it to run a program or call a metadata address.
 */
final class TokenExchange {
  private static final List<String> SCOPES =
      List.of("https://www.googleapis.com/auth/cloud-platform");

  private final Map<String, String> environment;
  private final AuthWire wire;

  TokenExchange(Map<String, String> environment, GoogleTransport transport, Budget budget) {
    this.environment = environment;
    this.wire = new AuthWire(transport, budget);
  }

  AccessTokens.Token exchange(String credential) {
    JsonNode file;
    try {
      file = Fields.parseDocument(credential, "the file");
    } catch (Refusal refusal) {
      throw AccessTokens.unusable(refusal.getMessage());
    }
    GoogleCredentials credentials =
        switch (file.path("type").asText()) {
          case "service_account" -> key(file);
          case "external_account" -> federation(file);
          default ->
              throw AccessTokens.unusable("type must be service_account or external_account");
        };
    try {
      AccessToken token = credentials.refreshAccessToken();
      return new AccessTokens.Token(
          token.getTokenValue(), requireNonNull(token.getExpirationTime()).toInstant());
    } catch (IOException | RuntimeException e) {
      // The library's messages quote what was sent and received.
      throw wire.failure();
    }
  }

  private GoogleCredentials key(JsonNode file) {
    ServiceAccountCredentials.Builder key =
        ServiceAccountCredentials.newBuilder()
            .setClientEmail(field(file, "client_email"))
            .setPrivateKeyId(file.path("private_key_id").textValue())
            .setTokenServerUri(
                URI.create(url(file, "token_uri").orElse("https://oauth2.googleapis.com/token")))
            .setScopes(SCOPES)
            .setDefaultRetriesEnabled(false)
            .setHttpTransportFactory(() -> wire);
    String pem = field(file, "private_key");
    try {
      return key.setPrivateKeyString(pem).build();
    } catch (IOException | IllegalArgumentException e) {
      throw AccessTokens.unusable("private_key is not a PKCS #8 key in PEM form");
    }
  }

  private GoogleCredentials federation(JsonNode file) {
    if (!field(file, "subject_token_type").equals(AWS_SUBJECT)) {
      throw AccessTokens.unusable(
          "only federation from AWS is supported: subject_token_type must be " + AWS_SUBJECT);
    }
    AwsCredentials.Builder federated =
        AwsCredentials.newBuilder()
            .setAudience(field(file, "audience"))
            .setSubjectTokenType(AWS_SUBJECT)
            .setTokenUrl(url(file, "token_url").orElse("https://sts.googleapis.com/v1/token"))
            .setScopes(SCOPES)
            .setAwsSecurityCredentialsSupplier(
                new OwnRole(
                    variable("AWS_REGION"),
                    variable("AWS_ACCESS_KEY_ID"),
                    variable("AWS_SECRET_ACCESS_KEY"),
                    environment.get("AWS_SESSION_TOKEN")))
            .setHttpTransportFactory(() -> wire);
    url(file, "service_account_impersonation_url")
        .ifPresent(federated::setServiceAccountImpersonationUrl);
    return federated.build();
  }

  private String variable(String name) {
    return Optional.ofNullable(environment.get(name))
        .filter(it -> !it.isBlank())
        .orElseThrow(
            () ->
                AccessTokens.unusable(
                    "federation needs the Lambda's role, and " + name + " is not set"));
  }

  private static String field(JsonNode file, String name) {
    return Optional.ofNullable(file.path(name).textValue())
        .filter(it -> !it.isBlank())
        .orElseThrow(() -> AccessTokens.unusable(name + " is missing"));
  }

  private static Optional<String> url(JsonNode file, String name) {
    if (file.hasNonNull(name) && !GOOGLE_URL.matcher(file.path(name).asText()).matches()) {
      throw AccessTokens.unusable(name + " must be an https address under googleapis.com");
    }
    return Optional.ofNullable(file.path(name).textValue());
  }

  /** The credentials that Lambda gave this function. */
  private record OwnRole(String region, String keyId, String secret, @Nullable String session)
      implements AwsSecurityCredentialsSupplier {
    @Override
    public String getRegion(ExternalAccountSupplierContext context) {
      return region;
    }

    @Override
    public AwsSecurityCredentials getCredentials(ExternalAccountSupplierContext context) {
      return new AwsSecurityCredentials(keyId, secret, session);
    }

    @Override
    public String toString() {
      return "the function's role";
    }
  }
}
