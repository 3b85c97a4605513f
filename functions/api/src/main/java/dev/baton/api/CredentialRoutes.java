package dev.baton.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.capacity.contract.GoogleCredential;
import dev.baton.deploy.contract.FlyToken;
import dev.baton.shared.Json;
import dev.baton.shared.Refusal;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.secrets.Credentials;
import dev.baton.shared.secrets.SecretStore;
import java.util.List;

/** Storing providers' credentials. No route reads one back, and the API's role could not. */
record CredentialRoutes(SecretStore store, Credentials credentials) {
  private static final int MAX_BODY_BYTES = 128 * 1024;
  private static final int MAX_TEXT = 16 * 1024;

  List<Route> routes() {
    return List.of(
        new Route("PUT", "/v1/credentials/{provider}", Need.ADMIN, this::set, MAX_BODY_BYTES));
  }

  private Response set(Request request) {
    String provider = request.path("provider");
    boolean fly = provider.equals("fly");
    if (!fly && !provider.equals("google")) {
      // Not quoted: it may be the credential.
      throw Refusal.unknown("unknown_provider", "the provider must be fly or google");
    }
    Fields fields = request.fields("value", "dryRun");
    boolean dryRun = fields.isDryRun();
    String text = fields.requiredText("value");
    if (text.length() > MAX_TEXT) {
      throw tooLarge("it is over " + MAX_TEXT + " characters");
    }
    String value = fly ? FlyToken.clean(text) : GoogleCredential.clean(text);
    int bytes = value.getBytes(UTF_8).length;
    if (bytes > SecretStore.MAX_VALUE_BYTES) {
      throw tooLarge(
          "it takes %d bytes, and Parameter Store holds %d"
              .formatted(bytes, SecretStore.MAX_VALUE_BYTES));
    }

    Credentials.Slot slot = credentials.admit(fly ? Credentials.FLY : Credentials.GOOGLE, value);
    if (!dryRun) {
      store.put(slot.secret(), value);
    }
    return Response.ok(
        Json.object().put("provider", provider).put("dryRun", dryRun).put("note", slot.note()));
  }

  private static Refusal tooLarge(String why) {
    return Refusal.tooLarge("the credential is too large: " + why);
  }
}
