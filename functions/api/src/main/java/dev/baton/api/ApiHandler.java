package dev.baton.api;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPEvent;
import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPResponse;
import dev.baton.api.console.Pages;
import dev.baton.api.console.SignInRoutes;
import dev.baton.api.console.SignIns;
import dev.baton.api.plane.Gate;
import dev.baton.api.plane.Site;
import dev.baton.notify.contract.Reach;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Log;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.TransientFailure;
import dev.baton.shared.Unreadable;
import dev.baton.shared.access.Keyring;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.lambda.LambdaEnvironment;
import dev.baton.shared.lambda.Priming;
import dev.baton.shared.secrets.Credentials;
import dev.baton.shared.secrets.SecretStore;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Answers API Gateway's HTTP API events, payload 2.0. */
public final class ApiHandler
    implements RequestHandler<APIGatewayV2HTTPEvent, APIGatewayV2HTTPResponse> {

  /** The largest request body, in bytes, of any route but the one that takes a state. */
  public static final int MAX_BODY_BYTES = Route.USUAL_BODY_BYTES;

  private final Log log;
  private final Authenticator authenticator;
  private final Gate gate;
  private final Router router;
  private final Wiring wiring;

  /** The constructor that Lambda calls. */
  public ApiHandler() {
    this(LambdaEnvironment.current(), System.getenv("BATON_ADMIN_TOKEN_SHA256"));
    Priming.register(
        it -> new ApiHandler(it, Hashes.sha256(SampleRequests.TOKEN)), SampleRequests.all());
  }

  private ApiHandler(LambdaEnvironment environment, @Nullable String adminTokenSha256) {
    this(
        environment.platform(),
        adminTokenSha256,
        environment.secrets(),
        environment.blobs(),
        Credentials.CACHED,
        Site.lambda(InstantSource.system()),
        Reach.ofFunction(environment.variables(), environment.log()));
  }

  /**
   * Builds the API.
   *
   * @param adminTokenSha256 in hex, of a token that is admin beside those in the table, if any
   */
  public ApiHandler(
      Platform platform, @Nullable String adminTokenSha256, SecretStore secretStore, Blobs blobs) {
    this(
        platform,
        adminTokenSha256,
        secretStore,
        blobs,
        Credentials.CACHED,
        Site.lambda(platform.clock()),
        Reach.WITHOUT_DNS);
  }

  /** The same, for functions that do not run on Lambda. */
  public ApiHandler(
      Platform platform,
      @Nullable String adminTokenSha256,
      SecretStore secretStore,
      Blobs blobs,
      Credentials credentials,
      Site site,
      Reach reach) {
    this.gate = new Gate(platform, site);
    this.log = platform.log();
    this.wiring = Wiring.of(platform, secretStore, blobs, credentials, site, reach);
    this.authenticator =
        new Authenticator(
            adminTokenSha256,
            new Keyring(platform),
            new SignIns(platform),
            wiring.roster(),
            wiring.kinds());
    this.router = new Router(wiring.operators());
  }

  /** Every route, of operators, boxes and runners. */
  public List<Endpoint> endpoints() {
    return wiring.endpoints();
  }

  @Override
  public APIGatewayV2HTTPResponse handleRequest(APIGatewayV2HTTPEvent event, Context context) {
    HttpEvent request = new HttpEvent(event);
    return Pages.answer(request.method(), request.path(), request.headers())
        .orElseGet(() -> json(request, context));
  }

  private APIGatewayV2HTTPResponse json(HttpEvent request, Context context) {
    Response response =
        new RequestLog(log).around(request, context.getAwsRequestId(), () -> answer(request));
    Map<String, String> headers = new TreeMap<>(response.headers());
    headers.put("content-type", "application/json");
    headers.put("cache-control", "no-store");
    headers.put("x-content-type-options", "nosniff");
    return APIGatewayV2HTTPResponse.builder()
        .withStatusCode(response.status())
        .withHeaders(headers)
        .withBody(
            response.body() instanceof Response.Verbatim verbatim
                ? verbatim.text()
                : Json.write(response.body()))
        .build();
  }

  private Response route(HttpEvent event, Caller caller) {
    if (caller instanceof Caller.Operator operator) {
      gate.admit(event.method(), event.path());
      return router.route(event, operator.principal());
    }
    if (caller instanceof Caller.Browser browser) {
      gate.admit(event.method(), event.path());
      return new Router(SignInRoutes.confine(wiring.operators(), browser.ticket()))
          .route(event, browser.principal());
    }
    return gate.turnAway().orElseGet(() -> routeProgram(event, caller));
  }

  private Response routeProgram(HttpEvent event, Caller caller) {
    return caller instanceof Caller.Delegate delegate
        ? confined(event, delegate.routes(), "runner", "a job's token reaches only that job")
        : confined(
            event,
            wiring.agents().routes(caller),
            "agent",
            "a box's token reaches only that box's own tasks");
  }

  private static Response confined(
      HttpEvent event, List<Route> routes, String caller, String rule) {
    Router own = new Router(routes);
    if (!own.has(event.path())) {
      throw Refusal.forbidden(rule);
    }
    return own.routeOwn(event, caller);
  }

  private Response answer(HttpEvent event) {
    try {
      return route(event, authenticator.callerOf(event.headers()));
    } catch (Refusal refusal) {
      return Response.error(refusal.reason().httpStatus(), refusal.code(), refusal.getMessage());
    } catch (RuntimeException e) {
      log.failure(Names.quote(event.method() + " " + event.shownPath()), e);
      if (e instanceof TransientFailure) {
        return Response.error(
            503,
            "unavailable",
            "Baton cannot reach its table, queue or secrets: send the same request again");
      }
      return e instanceof Unreadable unreadable
          ? Response.error(500, "unreadable", unreadable.getMessage())
          : Response.error(500, "internal", "Baton met an internal error; its log has the place");
    }
  }
}
