package dev.baton.terraform.contract;

import dev.baton.shared.Platform;
import dev.baton.shared.access.Verb;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.terraform.contract.order.Orders;
import dev.baton.terraform.contract.record.Deployment;
import dev.baton.terraform.contract.record.Deployments;
import java.util.Optional;
import java.util.function.Supplier;

/** Keeps a run, and its name once it is absent, from the tokens of other apps. */
record RunAccess(Platform platform) {

  /** The verb on the owner of the run that the path names. */
  Need need(Verb verb) {
    return Need.owner(verb, request -> owner(Forms.name(request)));
  }

  /** The run that the path names. */
  Deployment get(Request request, Verb verb) {
    return allowed(request, verb, new Deployments(platform).get(Forms.name(request)));
  }

  /** A name can change hands, so a handler has the record judged that it goes on to use. */
  static Deployment allowed(Request request, Verb verb, Deployment run) {
    request.principal().requireOnOwner(verb, run.app());
    return run;
  }

  /** As {@link Orders#start}, with the caller judged each time that the wish is. */
  String start(Request request, Orders.Wish wish, Supplier<Orders.Terms> judge) {
    return new Orders(platform)
        .start(
            wish,
            () -> {
              new Deployments(platform)
                  .find(wish.run())
                  .ifPresent(run -> allowed(request, Verb.RUN, run));
              Orders.Terms terms = judge.get();
              request.principal().requireOnOwner(Verb.RUN, terms.app());
              return terms;
            });
  }

  /** An adoption holds the name before there is a record. */
  private Optional<String> owner(String name) {
    Deployments runs = new Deployments(platform);
    return runs.claim(name)
        .unfinished()
        .map(run -> run.pin().app())
        .or(() -> runs.find(name).map(Deployment::app));
  }
}
