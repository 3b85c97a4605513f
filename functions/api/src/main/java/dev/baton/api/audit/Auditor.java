package dev.baton.api.audit;

import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.TransientFailure;
import dev.baton.shared.engine.AuditAhead;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.secrets.SecretStore;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Audits routes without their help. They are built on the table and the secrets that this hands
 * out, so a request's entry is written just before its first write: none can act without one, and
 * one that writes nothing leaves none.
 */
public final class Auditor {
  private final Platform platform;

  @SuppressWarnings("ThreadLocalUsage") // One process can hold several control planes.
  private final ThreadLocal<Watch> watching = new ThreadLocal<>();

  public Auditor(Platform platform) {
    this.platform = platform;
  }

  /** The platform to build routes on. */
  public Platform platform() {
    return new Platform(
        new WatchedStore(platform.store(), this::beforeWrite),
        platform.queues(),
        platform.clock(),
        platform.random(),
        platform.log());
  }

  /** The secrets to build routes on. */
  public SecretStore secrets(SecretStore secrets) {
    return new WatchedSecrets(secrets, this::beforeWrite);
  }

  /** The same routes, each audited as {@link Rules} says. */
  public List<Route> audited(List<Route> routes) {
    return routes.stream().map(this::audited).toList();
  }

  private Route audited(Route route) {
    Rule rule = Rules.of(route.method(), route.path());
    return rule.way() == Rule.Way.ENGINE || rule.way() == Rule.Way.NONE
        ? route
        : new Route(
            route.method(),
            route.path(),
            route.need(),
            request -> new Watch(route, rule, request).answer(),
            route.maxBodyBytes());
  }

  private void beforeWrite() {
    Watch watch = watching.get();
    if (watch != null) {
      watch.entry().begin();
    }
  }

  /** One request. */
  private final class Watch {
    private final Route route;
    private final Rule rule;
    private final Request request;
    private final @Nullable String key;
    private @Nullable AuditAhead entry;

    Watch(Route route, Rule rule, Request request) {
      this.route = route;
      this.rule = rule;
      this.request = request;
      this.key = request.idempotencyKey().orElse(null);
    }

    Response answer() {
      Response response;
      watching.set(this);
      try {
        response = route.handler().apply(request);
      } catch (Refusal refusal) {
        // One that is to be sent again may have done part of its work.
        if (entry != null && refusal.reason() != Refusal.Reason.NOT_YET) {
          settle(entry::refused);
        }
        throw refusal;
      } finally {
        watching.remove();
      }
      if (response.status() < 300) {
        if (rule.way() == Rule.Way.HAND_OUT && entry == null) {
          entry().handOut();
        } else if (entry != null || !Rule.isDryRun(request)) {
          settle(() -> entry().done(rule.details(response)));
        }
      }
      return response;
    }

    AuditAhead entry() {
      if (entry == null) {
        entry = new AuditAhead(platform, rule.act(route, request), key);
      }
      return entry;
    }

    /** The answer is true, and may hold a token, so it goes out even if the entry stays unknown. */
    private void settle(Runnable settling) {
      try {
        settling.run();
      } catch (TransientFailure e) {
        platform.log().failure("settling the audit's entry of " + rule.action(), e);
      }
    }
  }
}
