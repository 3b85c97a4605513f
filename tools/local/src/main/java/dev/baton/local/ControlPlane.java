package dev.baton.local;

import dev.baton.api.ApiHandler;
import dev.baton.api.plane.Site;
import dev.baton.capacity.google.GoogleAccess;
import dev.baton.deploy.fly.FlyAccess;
import dev.baton.local.directory.DevDirectory;
import dev.baton.local.directory.Memory;
import dev.baton.local.fly.KeptStandIn;
import dev.baton.local.fly.Provider;
import dev.baton.local.fly.RemoteFly;
import dev.baton.local.google.LocalGoogle;
import dev.baton.local.lambda.Gateway;
import dev.baton.local.lambda.Listener;
import dev.baton.local.lambda.Loops;
import dev.baton.local.lambda.QueueTrigger;
import dev.baton.local.lambda.Schedule;
import dev.baton.local.lambda.Underway;
import dev.baton.local.runner.ProcessLauncher;
import dev.baton.notify.Crew;
import dev.baton.notify.NotifyHandler;
import dev.baton.notify.contract.Reach;
import dev.baton.notify.send.HttpsSender;
import dev.baton.reaper.ReaperHandler;
import dev.baton.shared.Hashes;
import dev.baton.shared.Log;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.Retention;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.secrets.Credentials;
import dev.baton.terraform.aws.TaggingApi;
import dev.baton.terraform.port.TaggedResources;
import java.net.URI;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The handlers in this process, serving on loopback until closed. A start that the user can put
 * right is a {@link Refusal}.
 */
public final class ControlPlane implements AutoCloseable {
  /** A step blocks its thread for as long as Fly takes, so a queue has more than cores. */
  private static final int WORKERS = 8;

  private final Closer closer;
  private final DevDirectory directory;
  private final Provider provider;
  private final LocalGoogle google;
  private final Memory memory;
  private final Listener listener;
  private final Platform platform;
  private final DevCredentials credentials;
  private final Retention retention;
  private final Reach reach;

  private ControlPlane(
      Options options, Function<DevDirectory, Provider> providers, Log log, Closer closer) {
    this.closer = closer;
    retention = Retention.from(options.env());
    reach = Reach.from(options.env());
    google = LocalGoogle.from(options.env());
    directory = DevDirectory.open(options.dir());
    closer.add(directory::close);
    provider = providers.apply(directory);
    SecureRandom random = new SecureRandom();
    boolean s3 = BlobStore.isS3(options);
    memory =
        directory
            .recall()
            .orElseGet(() -> Memory.fresh(random, options.aws(), s3, provider.name()));
    Switches.checkBackend(options.dir(), memory, options.aws());
    Switches.checkBlobs(options.dir(), memory, s3);
    listener = Listener.open(options.port(), memory.port());
    closer.add(listener::close);
    Backend backend =
        options.aws()
            ? Backend.aws(options.env(), memory.id(), QueueFunction.queues(), closer)
            : Backend.embedded(directory.database(), QueueFunction.queues(), closer);
    platform = new Platform(backend.store(), backend.queues(), InstantSource.system(), random, log);
    Switches.checkFly(options.dir(), memory, provider.name(), platform);
    credentials = new DevCredentials(directory.secrets());
    GoogleAccess compute =
        google.connect(
            options.dir(),
            platform,
            given -> credentials.over(given, Credentials.GOOGLE, google.name()));
    BlobStore blobs =
        s3
            ? BlobStore.s3(options.env(), memory)
            : BlobStore.files(directory.blobs(), url(), memory, platform.clock());
    directory.remember(memory.serving(url().getPort(), provider.name()));
    serve(backend, blobs, compute, options);
    directory.announce(url(), token());
  }

  /** Starts as {@code baton dev} does: on Fly if the variables hold a token, else the stand-in. */
  public static ControlPlane start(Options options, Log log) {
    Optional<? extends Provider> remote = RemoteFly.from(options.env());
    if (options.aws()) {
      Backend.requireEndpoints(options.env());
    }
    return start(
        options,
        directory -> remote.isPresent() ? remote.get() : new KeptStandIn(directory.standIn(), log),
        log);
  }

  /** Starts on SQLite and a free port, with the caller's way to reach Fly. */
  public static ControlPlane embedded(Path dir, FlyAccess fly, Log log) {
    return start(new Options(dir, 0, false, Map.of()), directory -> Provider.of(fly), log);
  }

  private static ControlPlane start(
      Options options, Function<DevDirectory, Provider> providers, Log log) {
    WarmUp.start(options);
    Closer closer = new Closer();
    try {
      return new ControlPlane(options, providers, log, closer);
    } catch (RuntimeException e) {
      closer.closeAll();
      throw e;
    }
  }

  public URI url() {
    return listener.url();
  }

  public String token() {
    return memory.token();
  }

  /** The file that holds the address and the token, for a shell to source. */
  public Path envFile() {
    return directory.env();
  }

  /** Where the machines run, as a user would say it. */
  public String fly() {
    return provider.name();
  }

  public boolean usesStandIn() {
    return provider instanceof KeptStandIn;
  }

  /** Where capacity is queued for. */
  public LocalGoogle google() {
    return google;
  }

  /** The handlers' store, queues and clock. */
  public Platform platform() {
    return platform;
  }

  /** Stops serving, and stops the stand-in. Operations in flight resume at the next start. */
  @Override
  public void close() {
    closer.closeAll();
  }

  private void serve(Backend backend, BlobStore blobs, GoogleAccess compute, Options options) {
    boolean aws = options.aws();
    TaggedResources tagged = tagged(options);
    if (!usesStandIn()) {
      KeptStandIn.stopAbandoned(directory.standIn());
    }
    FlyAccess fly = connectFly();
    closer.add(provider::disconnect);
    InstantSource clock = platform.clock();
    Workers workers = Workers.holding(directory.lockId(), platform.newId());
    var launcher = new ProcessLauncher(directory.jobs(), url(), options.env(), clock);
    var wiring =
        new QueueFunction.Wiring(
            platform,
            workers,
            fly,
            directory.secrets(),
            blobs.blobs(),
            launcher,
            tagged,
            compute,
            retention);
    Underway underway = new Underway(clock);
    Loops loops = new Loops(platform.log());
    closer.add(loops::close);
    // A sweep of SQLite is one query, and one of DynamoDB a request for each shard of its index.
    Duration period = Duration.ofMillis(aws ? 2000 : 250);
    // DynamoDB's index lags, so one waking may miss something.
    loops.start(
        "sweeping",
        new Schedule(
            underway.tracking(new ReaperHandler(platform, retention)), clock, period, aws ? 2 : 1));
    loops.start("notifying", notifier(underway, Duration.ofSeconds(aws ? 5 : 2)));
    loops.start("watching runners", launcher::sweep);
    for (QueueFunction function : QueueFunction.ALL) {
      var trigger =
          new QueueTrigger(
              backend.inbox(function.queue()),
              underway.tracking(function.handler().apply(wiring)),
              clock,
              platform.log());
      for (int i = 0; i < WORKERS; i++) {
        loops.start("working the " + function.queue() + " queue", trigger);
      }
    }
    var api =
        new ApiHandler(
            platform,
            Hashes.sha256(token()),
            directory.secrets(),
            blobs.blobs(),
            credentials,
            new Site(underway::hasEnded, Duration.ZERO, standIns()),
            reach);
    listener.serve(blobs.inFrontOf(new Gateway(underway.tracking(api), clock)));
    // Again, so that requests stop before what answers them does.
    closer.add(listener::close);
    closer.add(launcher::close);
  }

  private FlyAccess connectFly() {
    FlyAccess given = provider.connect();
    return usesStandIn()
        ? given
        : new FlyAccess(
            given.transport(), credentials.over(given.secrets(), Credentials.FLY, provider.name()));
  }

  private List<String> standIns() {
    return Stream.of("fly", "google")
        .filter(name -> name.equals("fly") ? usesStandIn() : google.isStandIn())
        .toList();
  }

  /** It rests first: what fell due while this was not running is late only until it is woken. */
  private Loops.Task notifier(Underway underway, Duration period) {
    var handler =
        underway.tracking(
            new NotifyHandler(platform, directory.secrets(), new HttpsSender(reach), Crew.THREADS));
    Schedule pass = new Schedule(handler, platform.clock(), Duration.ZERO, 0);
    return () -> {
      Thread.sleep(period.toMillis());
      return pass.run();
    };
  }

  /** Looks nowhere unless the variables name regions. */
  private static TaggedResources tagged(Options options) {
    try {
      return TaggingApi.from(options.env());
    } catch (IllegalArgumentException badSetting) {
      throw Refusal.invalid("invalid_environment", String.valueOf(badSetting.getMessage()));
    }
  }
}
