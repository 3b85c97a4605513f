package dev.baton.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.baton.api.console.SignIns;
import dev.baton.api.console.Ticket;
import dev.baton.shared.Hashes;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Bearer;
import dev.baton.shared.access.Keyring;
import dev.baton.shared.access.Principal;
import dev.baton.shared.box.Roster;
import dev.baton.shared.box.wire.BoxToken;
import dev.baton.shared.http.Contract;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells who is calling from the bearer token. */
final class Authenticator {
  private static final Pattern BEARER = Pattern.compile("(?i)bearer +(\\S{1,512}) *");

  private static final Pattern BASIC = Pattern.compile("(?i)basic +(\\S{1,1024}) *");

  private final String adminHash;
  private final List<Contract> kinds;
  private final Roster roster;
  private final Keyring keyring;
  private final SignIns signIns;

  Authenticator(
      @Nullable String adminSha256,
      Keyring keyring,
      SignIns signIns,
      Roster roster,
      List<Contract> kinds) {
    this.keyring = keyring;
    this.signIns = signIns;
    this.kinds = kinds;
    this.roster = roster;
    this.adminHash = requireNonNullElse(adminSha256, "").strip().toLowerCase(Locale.ROOT);
  }

  static String presented(Map<String, String> headers) {
    return token(requireNonNullElse(headers.get("authorization"), ""))
        .orElseThrow(() -> Refusal.unauthenticated("send a token: Authorization: Bearer TOKEN"));
  }

  Caller callerOf(Map<String, String> headers) {
    refuseOtherOrigins(headers);
    String token = presented(headers);
    if (isAdmins(Hashes.sha256(token))) {
      return new Caller.Operator(Principal.admin());
    }
    Optional<Ticket> ticket = Ticket.parse(token);
    if (ticket.isPresent()) {
      return new Caller.Browser(principalOf(signIns.makerOf(ticket.get())), ticket.get().sort());
    }
    Optional<Bearer> stored = Bearer.parse(token);
    if (stored.isPresent()) {
      return new Caller.Operator(
          keyring.authenticate(stored.get()).orElseThrow(Authenticator::unknown));
    }
    return kinds.stream()
        .flatMap(kind -> kind.routesOfToken(token).stream())
        .findFirst()
        .<Caller>map(Caller.Delegate::new)
        .orElseGet(() -> box(token));
  }

  /** A browser adds a Basic password that it remembers to any page's request. */
  private static void refuseOtherOrigins(Map<String, String> headers) {
    if (requireNonNullElse(headers.get("sec-fetch-site"), "").matches("(cross|same)-site")) {
      throw Refusal.forbidden("a page of another origin may not call this API");
    }
  }

  private boolean isAdmins(String sha256) {
    return Hashes.same(adminHash, sha256);
  }

  private Principal principalOf(SignIns.Maker maker) {
    return isAdmins(maker.sha256())
        ? Principal.admin()
        : keyring
            .authenticate(maker.name(), maker.sha256())
            .orElseThrow(
                () -> Refusal.unauthenticated("the token " + maker.name() + " has been replaced"));
  }

  /** Terraform can send a token only as the password of Basic authentication. */
  private static Optional<String> token(String authorization) {
    Matcher bearer = BEARER.matcher(authorization);
    if (bearer.matches()) {
      return Optional.of(bearer.group(1));
    }
    Matcher basic = BASIC.matcher(authorization);
    try {
      String pair =
          basic.matches() ? new String(Base64.getDecoder().decode(basic.group(1)), UTF_8) : "";
      return Stream.of(pair.split(":", 2)).skip(1).filter(it -> !it.isEmpty()).findFirst();
    } catch (IllegalArgumentException notBase64) {
      return Optional.empty();
    }
  }

  private Caller box(String token) {
    BoxToken ofBox = BoxToken.parse(token).orElseThrow(Authenticator::unknown);
    if (ofBox.purpose() == BoxToken.Purpose.JOIN) {
      return new Caller.Joiner(ofBox);
    }
    return roster
        .authenticate(ofBox)
        .<Caller>map(Caller.Agent::new)
        .or(() -> Optional.of(new Caller.Fenced()).filter(unused -> roster.wasFenced(ofBox)))
        .orElseThrow(
            () ->
                Refusal.unauthenticated(
                    "this box's credential is void: get a new join token with `baton box add`"));
  }

  private static Refusal unknown() {
    return Refusal.unauthenticated(
        "this control plane does not know that token: check BATON_TOKEN");
  }
}
