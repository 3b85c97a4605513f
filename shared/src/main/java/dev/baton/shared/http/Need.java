package dev.baton.shared.http;

import dev.baton.shared.Names;
import dev.baton.shared.access.Scope;
import dev.baton.shared.access.Verb;
import java.util.Optional;
import java.util.function.Function;

/** What an operator's token must have before a route's handler is called. */
public sealed interface Need {
  /** What a route needs unless it says otherwise. */
  Need ADMIN = everyApp(Verb.ADMIN);

  /** Every token may read some app. */
  Need ANY_TOKEN = someApp(Verb.READ);

  /** Refuses the request unless its caller has what is needed. It writes nothing. */
  void check(Request request);

  /** The scope as the manual writes it. */
  String describe();

  /** The verb on {@code *}. */
  static Need everyApp(Verb verb) {
    return new EveryApp(verb);
  }

  /** The verb on the path's {@code {app}}. */
  static Need pathApp(Verb verb) {
    return new PathApp(verb);
  }

  /**
   * The verb on the app of the record that the request is about.
   *
   * @param owner reads that record. If it finds none, the handler is called to say so
   */
  static Need owner(Verb verb, Function<Request, Optional<String>> owner) {
    return new Owner(verb, owner);
  }

  /**
   * The verb on at least one app. The handler must do the rest with {@link Request#principal}: it
   * filters what it lists, or requires the verb on the app as soon as it knows which that is.
   */
  static Need someApp(Verb verb) {
    return new SomeApp(verb);
  }

  /** See {@link Need#everyApp}. */
  record EveryApp(Verb verb) implements Need {
    @Override
    public void check(Request request) {
      request.principal().require(verb, Scope.EVERY_APP);
    }

    @Override
    public String describe() {
      return "*:" + verb.word();
    }
  }

  /** See {@link Need#pathApp}. */
  record PathApp(Verb verb) implements Need {
    @Override
    public void check(Request request) {
      request.principal().require(verb, Names.app(request.path("app")));
    }

    @Override
    public String describe() {
      return "{app}:" + verb.word();
    }
  }

  /** See {@link Need#owner}. */
  record Owner(Verb verb, Function<Request, Optional<String>> owner) implements Need {
    @Override
    public void check(Request request) {
      if (!request.principal().mayOnEveryApp(verb)) {
        someApp(verb).check(request);
        owner.apply(request).ifPresent(app -> request.principal().requireOnOwner(verb, app));
      }
    }

    @Override
    public String describe() {
      return "OWNER:" + verb.word();
    }
  }

  /** See {@link Need#someApp}. */
  record SomeApp(Verb verb) implements Need {
    @Override
    public void check(Request request) {
      if (!request.principal().mayOnSomeApp(verb)) {
        throw request.principal().lacks("the verb " + verb.word());
      }
    }

    @Override
    public String describe() {
      return "APP:" + verb.word();
    }
  }
}
