package dev.baton.standin.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.security.MessageDigest;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * A stand-in for the Fly Machines API. The same clock, ids and calls give the same replies. It is
 * thread-safe, and every call and view first catches up with the clock.
 */
public final class MachinesApi {
  /** The longest body that is read, in characters. */
  public static final int MAX_BODY = 1 << 20;

  private static final int MAX_TARGET = 8192;

  private final InstantSource clock;
  private final Options options;
  private final byte[] authorization;
  private final Fleet fleet;
  private final PowerRoutes power;
  private final Router router;
  private final RateLimits limits = new RateLimits();

  public MachinesApi(
      InstantSource clock, RandomGenerator ids, Registry registry, Hosts hosts, Options options) {
    this.clock = clock;
    this.options = options;
    authorization = ("Bearer " + options.token()).getBytes(UTF_8);
    Ids names = new Ids(ids);
    Lifecycle lifecycle = new Lifecycle(clock, names, hosts);
    fleet = new Fleet(clock, hosts, lifecycle);
    power = new PowerRoutes(fleet, lifecycle);
    LeaseRoutes leases = new LeaseRoutes(fleet, names);
    router =
        new Router(
            fleet,
            new ReadRoutes(fleet, options),
            new MachineRoutes(fleet, lifecycle, leases, registry, names, options),
            power,
            new MetadataRoutes(fleet),
            leases,
            new SecretRoutes(fleet),
            new VolumeRoutes(fleet, names));
  }

  /** Answers a call without blocking: a wait that is not over gets its 408 at once. */
  public synchronized Response handle(Request request) {
    return answer(request, false);
  }

  /** Like {@link #handle}, for a server that holds a wait open: a wait is not charged again. */
  public synchronized Response handleAgain(Request request) {
    return answer(request, true);
  }

  /** Moves on whatever depends on time: boots, exits, kills, check results. */
  public synchronized void tick() {
    fleet.tick();
  }

  public synchronized List<String> apps() {
    return fleet.appNames();
  }

  /** The app's machines that are not destroyed, oldest first. */
  public synchronized List<MachineView> machines(String app) {
    fleet.tick();
    return fleet.app(app).machines.values().stream()
        .filter(Machine::live)
        .map(fleet::view)
        .toList();
  }

  /** The app's volumes, oldest first. */
  public synchronized List<VolumeView> volumes(String app) {
    fleet.tick();
    App owner = fleet.app(app);
    return owner.volumes.values().stream().map(volume -> Fleet.view(owner, volume)).toList();
  }

  /** How many of the app's volumes have ever been deleted. */
  public synchronized int deletedVolumes(String app) {
    return fleet.app(app).deletedVolumes;
  }

  /** Tells the listener of each call applied to a machine, before the caller gets its reply. */
  public synchronized void listen(Consumer<Mutation> listener) {
    fleet.listen(listener);
  }

  /** How many calls have been answered with 429. */
  public synchronized long rateLimited() {
    return limits.refused();
  }

  /** Cuts off or brings back a machine's host. Cut off, it takes only reads and a forced delete. */
  public synchronized void setReachable(String machineId, boolean reachable) {
    fleet.tick();
    fleet.live(machineId).reachable = reachable;
  }

  /** Stops or suspends a started machine as the proxy would; false if its services forbid it. */
  public synchronized boolean autostop(String machineId) {
    fleet.tick();
    return power.autostop(fleet.live(machineId));
  }

  /** Starts one idle, uncordoned, unleased machine whose service allows it; false if none does. */
  public synchronized boolean autostart(String app) {
    fleet.tick();
    for (Machine machine : fleet.app(app).machines.values()) {
      if (power.autostart(machine, clock.millis())) {
        return true;
      }
    }
    return false;
  }

  /** Makes the app's next lists wrongly show at most {@code length} machines; 0 empties them. */
  public synchronized void shortenLists(String app, int lists, int length) {
    fleet.app(app).faultyLists = lists;
    fleet.app(app).faultyListLength = length;
  }

  /** The whole state as JSON. It holds lease nonces and environment values. */
  public synchronized String export() {
    return fleet.export();
  }

  /** Replaces the state with an export, and boots each workload that should be up but is not. */
  public synchronized void restore(String json) {
    fleet.restore(json);
  }

  private Response answer(Request request, boolean again) {
    byte[] offered = request.headers().getOrDefault("authorization", "").getBytes(UTF_8);
    if (!MessageDigest.isEqual(authorization, offered)) {
      return Response.error(401, "unauthorized: the token is not that of this Machines stand-in");
    }
    if (request.body().length() > MAX_BODY || request.pathAndQuery().length() > MAX_TARGET) {
      return Response.error(
          413, "a body may have " + MAX_BODY + " characters and a URL " + MAX_TARGET);
    }
    if (request.method().equals("GET") && request.pathAndQuery().equals("/v1/tokens/current")) {
      ObjectNode reply = Json.object();
      reply.putArray("tokens").addObject().put("org_slug", "stand-in");
      return Response.json(200, reply);
    }
    fleet.tick();
    try {
      Call call = Call.of(request, clock.millis());
      if (options.rateLimits() && !(again && call.route().equals(Router.WAIT))) {
        limits.charge(call);
      }
      return router.route(call);
    } catch (Rejection rejection) {
      return rejection.response();
    }
  }
}
