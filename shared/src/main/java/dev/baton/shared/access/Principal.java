package dev.baton.shared.access;

import static java.util.stream.Collectors.joining;

import dev.baton.shared.Refusal;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who is calling, and what they may do.
 *
 * @param actor how records name them: the token's name, and {@code #N} if it is the Nth to bear it
 * @param makers the actor that made their token, the one that made that, and so on
 */
public record Principal(
    String actor, List<Scope> scopes, @Nullable Instant expiresAt, List<String> makers) {

  /** The name of the token that a control plane begins with. */
  public static final String ADMIN = "admin";

  public Principal {
    scopes = List.copyOf(scopes);
    makers = List.copyOf(makers);
  }

  public static Principal admin() {
    return new Principal(ADMIN, List.of(Scope.EVERYTHING), null, List.of());
  }

  /** A box or a runner, which has routes of its own and no scope. */
  public static Principal unscoped(String actor) {
    return new Principal(actor, List.of(), null, List.of());
  }

  /** The name of an actor's token. */
  public static String nameOf(String actor) {
    return actor.split("#", 2)[0];
  }

  /** Whether it is one that {@code baton init} issues. They all count as one person. */
  public static boolean isAdmin(String actor) {
    return nameOf(actor).matches(ADMIN + "(-\\d+)?");
  }

  public String name() {
    return nameOf(actor);
  }

  /** With {@link Scope#EVERY_APP}, whether they may do it to every app. */
  public boolean may(Verb verb, String app) {
    Scope wanted = new Scope(app, verb);
    return scopes.stream().anyMatch(scope -> scope.covers(wanted));
  }

  public boolean mayOnEveryApp(Verb verb) {
    return may(verb, Scope.EVERY_APP);
  }

  public boolean mayRead(String app) {
    return may(Verb.READ, app);
  }

  public boolean mayOnSomeApp(Verb verb) {
    return scopes.stream().anyMatch(scope -> scope.verb().implies(verb));
  }

  /** Whether they may make, see and revoke a token that has these scopes. */
  public boolean manages(List<Scope> others) {
    return others.stream().allMatch(scope -> may(Verb.ADMIN, scope.app()));
  }

  /** The apps that their scopes name, in order. All can be read, and one may be every app. */
  public List<String> apps() {
    return scopes.stream().map(Scope::app).distinct().sorted().toList();
  }

  /** For an app that the caller named. */
  public void require(Verb verb, String app) {
    if (!may(verb, app)) {
      throw lacks("the scope " + new Scope(app, verb));
    }
  }

  /** For an app that a record named, which is not told to a caller who may not read it. */
  public void requireOnOwner(Verb verb, String app) {
    if (!mayRead(app) && !app.equals(Scope.EVERY_APP)) {
      throw lacks("the verb " + verb.word() + " on the app that it belongs to");
    }
    require(verb, app);
  }

  /** The refusal of a request that needs something more. */
  public Refusal lacks(String needed) {
    String held = scopes.stream().map(Scope::toString).collect(joining(", "));
    return Refusal.forbidden(
        "this needs %s, and the token %s has %s".formatted(needed, name(), held));
  }

  /** Whether this token neither bears that actor's name nor descends from one that did. */
  public boolean isOtherThan(String other) {
    return Stream.concat(Stream.of(actor), makers.stream())
        .noneMatch(it -> nameOf(it).equals(nameOf(other)) || (isAdmin(it) && isAdmin(other)));
  }
}
