package dev.baton.capacity.contract;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Refusal;
import dev.baton.shared.http.Fields;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Credentials for Google: a service account's key, a federation file or an access token. */
public final class GoogleCredential {
  public static final String AWS_SUBJECT = "urn:ietf:params:aws:token-type:aws4_request";

  /** The only addresses that a file may send its credentials to. */
  public static final Pattern GOOGLE_URL =
      Pattern.compile("https://([a-z0-9-]{1,63}\\.){1,8}googleapis\\.com/[\\w/@.:-]*");

  private static final Pattern ACCESS_TOKEN = Pattern.compile("ya29\\.[\\w.~+/=-]+");
  private static final Pattern PEM =
      Pattern.compile("\\s*-----BEGIN PRIVATE KEY-----([^-]+)-----END PRIVATE KEY-----\\s*");

  private GoogleCredential() {}

  /**
   * Returns what to store: of a file, only the fields that Baton reads. An error quotes none of it.
   */
  public static String clean(String text) {
    String stripped = text.replaceFirst("^\\uFEFF", "").strip();
    if (ACCESS_TOKEN.matcher(stripped).matches()) {
      return stripped;
    }
    if (!stripped.contains("{")) {
      throw invalid("it is neither a JSON credential file nor an access token, which begins ya29");
    }
    JsonNode file = Fields.parseDocument(text, "the Google credential file");
    ObjectNode kept = Json.object().put("type", file.path("type").asText());
    switch (file.path("type").asText()) {
      case "service_account" -> key(file, kept);
      case "external_account" -> federation(file, kept);
      case "authorized_user" ->
          throw invalid("it is a person's login; give a service account's key or federation file");
      default -> throw invalid("type must be service_account or external_account");
    }
    return kept.toString();
  }

  public static boolean isFederation(String cleaned) {
    return cleaned.startsWith("{")
        && Json.read(cleaned, JsonNode.class).path("type").asText().equals("external_account");
  }

  private static void key(JsonNode file, ObjectNode kept) {
    String email = field(file, "client_email");
    if (!email.matches("[\\w.+-]+@[\\w.:-]+")) {
      throw invalid("client_email is not the address of a service account");
    }
    kept.put("client_email", email).put("private_key", privateKey(field(file, "private_key")));
    if (file.hasNonNull("private_key_id")) {
      kept.put("private_key_id", field(file, "private_key_id"));
    }
    url(file, "token_uri", kept);
  }

  private static void federation(JsonNode file, ObjectNode kept) {
    if (!field(file, "subject_token_type").equals(AWS_SUBJECT)) {
      throw invalid(
          "only federation from AWS is supported: subject_token_type must be " + AWS_SUBJECT);
    }
    String audience = field(file, "audience");
    if (!audience.matches("//iam\\.googleapis\\.com/[\\w/.-]+")) {
      throw invalid("audience must name a pool's provider, beginning //iam.googleapis.com/");
    }
    kept.put("subject_token_type", AWS_SUBJECT).put("audience", audience);
    url(file, "token_url", kept);
    url(file, "service_account_impersonation_url", kept);
  }

  private static String privateKey(String pem) {
    Matcher parts = PEM.matcher(pem);
    try {
      byte[] der =
          Base64.getDecoder().decode(parts.matches() ? parts.group(1).replaceAll("\\s", "") : "");
      KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(der));
      return "-----BEGIN PRIVATE KEY-----\n"
          + Base64.getEncoder().encodeToString(der)
          + "\n-----END PRIVATE KEY-----\n";
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw invalid("private_key is not a whole PKCS #8 key in PEM form");
    }
  }

  private static String field(JsonNode file, String name) {
    return Optional.ofNullable(file.path(name).textValue())
        .map(String::strip)
        .filter(value -> !value.isEmpty())
        .orElseThrow(() -> invalid(name + " is missing, or is not text"));
  }

  private static void url(JsonNode file, String name, ObjectNode kept) {
    if (file.hasNonNull(name)) {
      String url = field(file, name);
      if (!GOOGLE_URL.matcher(url).matches()) {
        throw invalid(name + " must be an https address under googleapis.com");
      }
      kept.put(name, url);
    }
  }

  private static Refusal invalid(String why) {
    return Refusal.invalid("invalid_credential", "the Google credential cannot be used: " + why);
  }
}
