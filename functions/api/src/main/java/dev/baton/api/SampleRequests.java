package dev.baton.api;

import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPEvent;
import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPEvent.RequestContext;
import dev.baton.shared.Json;
import java.util.List;
import java.util.Map;

/**
 * What the API is primed with. Only the spare handler, which has no real table, takes the token.
 */
final class SampleRequests {
  static final String TOKEN = "rehearsal";

  private static final String FLY_TOML =
      """
      app = "rehearsal"
      primary_region = "ams"

      [http_service]
      internal_port = 8080

      [[http_service.checks]]
      path = "/"
      """;

  private SampleRequests() {}

  static List<APIGatewayV2HTTPEvent> all() {
    return List.of(
        request("POST", "/v1/deploys", Json.write(Map.of("flyToml", FLY_TOML, "image", "app:1"))),
        request("GET", "/v1/operations", ""),
        request("GET", "/v1/apps/rehearsal", ""),
        request("GET", "/v1/boxes", ""));
  }

  private static APIGatewayV2HTTPEvent request(String method, String path, String body) {
    var http = RequestContext.Http.builder().withMethod(method).build();
    return APIGatewayV2HTTPEvent.builder()
        .withRequestContext(RequestContext.builder().withHttp(http).build())
        .withRawPath(path)
        .withHeaders(Map.of("authorization", "Bearer " + TOKEN, "idempotency-key", "rehearsal"))
        .withBody(body)
        .build();
  }
}
