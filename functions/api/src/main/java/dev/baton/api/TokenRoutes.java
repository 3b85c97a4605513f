package dev.baton.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Keyring;
import dev.baton.shared.access.Mint;
import dev.baton.shared.access.Principal;
import dev.baton.shared.access.Scope;
import dev.baton.shared.access.Token;
import dev.baton.shared.access.Verb;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Paging;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Operators' tokens. An admin of some apps manages the tokens that reach no others. */
final class TokenRoutes {
  private static final int MAX_BODY_BYTES = 16 * 1024;
  private static final int MAX_SCOPES = 50;
  private static final Duration LONGEST_LIFE = Duration.ofDays(3650);

  private final Platform platform;
  private final Keyring keyring;

  private record Self(String name, String actor, List<Scope> scopes, @Nullable Instant expiresAt) {}

  TokenRoutes(Platform platform) {
    this.platform = platform;
    this.keyring = new Keyring(platform);
  }

  List<Route> routes() {
    Need admin = Need.someApp(Verb.ADMIN);
    return List.of(
        new Route("GET", "/v1/whoami", Need.ANY_TOKEN, TokenRoutes::whoami),
        new Route("POST", "/v1/tokens", admin, this::create, MAX_BODY_BYTES),
        new Route("GET", "/v1/tokens", admin, this::list),
        new Route("GET", "/v1/tokens/{name}", admin, this::show),
        new Route("DELETE", "/v1/tokens/{name}", admin, this::revoke, MAX_BODY_BYTES));
  }

  private static Response whoami(Request request) {
    Principal caller = request.principal();
    return Response.ok(
        new Self(caller.name(), caller.actor(), caller.scopes(), caller.expiresAt()));
  }

  private Response create(Request request) {
    Fields fields = request.fields("name", "scopes", "ttl", "expiresAt", "dryRun");
    String key = request.idempotencyKey().orElseGet(platform::newId);
    Mint.Wish wish =
        new Mint.Wish(
            fields.requiredText("name"),
            scopes(fields),
            expiry(fields).orElse(null),
            new Token.Origin(
                Hashes.sha256(request.caller() + " " + key),
                Hashes.sha256(Json.canonical(fields.json()))));
    Mint mint = new Mint(platform);
    if (fields.isDryRun()) {
      return Response.ok(view(mint.rehearse(request.principal(), wish)).put("dryRun", true));
    }
    Mint.Minted minted = mint.create(request.principal(), wish);
    return new Response(
        201,
        Map.of("location", "/v1/tokens/" + wish.name()),
        view(minted.token()).put("token", minted.bearer().text()));
  }

  private static List<Scope> scopes(Fields fields) {
    List<String> scopes = fields.texts("scopes");
    if (scopes.isEmpty() || scopes.size() > MAX_SCOPES) {
      throw Fields.mustBe("scopes", "a list of 1 to " + MAX_SCOPES + ", such as shop:deploy");
    }
    return scopes.stream().distinct().map(Scope::parse).toList();
  }

  private Optional<Instant> expiry(Fields fields) {
    Instant now = platform.now();
    Optional<Duration> ttl = fields.duration("ttl");
    Optional<Instant> at = fields.text("expiresAt").map(TokenRoutes::time);
    if (ttl.isPresent() && at.isPresent()) {
      throw Refusal.invalid("invalid_field", "give ttl or expiresAt, not both");
    }
    if (ttl.filter(it -> it.toSeconds() < 1).isPresent()) {
      throw Fields.mustBe("ttl", "from 1s to " + LONGEST_LIFE.toDays() + "d");
    }
    if (at.filter(now.plus(LONGEST_LIFE)::isBefore).isPresent()) {
      throw Fields.mustBe("expiresAt", "at most " + LONGEST_LIFE.toDays() + " days ahead");
    }
    return at.or(() -> ttl.map(now::plus)).map(it -> it.truncatedTo(ChronoUnit.MILLIS));
  }

  private static Instant time(String text) {
    try {
      return OffsetDateTime.parse(text).toInstant();
    } catch (DateTimeParseException e) {
      throw Fields.mustBe("expiresAt", "a time such as 2030-01-31T18:00:00Z");
    }
  }

  private Response list(Request request) {
    Paging paging = Paging.of(request);
    Page<Token> page =
        Page.sift(
            after -> keyring.list(after, paging.limit()),
            paging.cursor(),
            paging.limit(),
            token -> request.principal().manages(token.scopes()),
            Token::name);
    return Paging.reply("tokens", page.items().stream().map(this::view).toList(), page.next());
  }

  private Response show(Request request) {
    return withDescendants(keyring.get(request.principal(), Names.token(request.path("name"))));
  }

  private Response revoke(Request request) {
    request.fields();
    return withDescendants(keyring.revoke(request.principal(), Names.token(request.path("name"))));
  }

  /** They outlast its revocation, which whoever deals with a leak has to know. */
  private Response withDescendants(Token token) {
    List<String> made = keyring.liveDescendants(token).stream().map(Token::name).toList();
    return Response.ok(view(token).set("made", Json.tree(made)));
  }

  private ObjectNode view(Token token) {
    return (ObjectNode) Json.tree(TokenView.of(token, platform.now()));
  }
}
