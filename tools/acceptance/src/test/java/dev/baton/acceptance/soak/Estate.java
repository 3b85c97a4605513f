package dev.baton.acceptance.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.acceptance.e2e.Baton;
import dev.baton.acceptance.e2e.Dev;
import dev.baton.acceptance.e2e.Fleet;
import dev.baton.acceptance.soak.Finding.Broken;
import dev.baton.acceptance.support.Dynalite;
import dev.baton.acceptance.support.ElasticMq;
import dev.baton.acceptance.support.Moto;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import dev.baton.shared.aws.S3Blobs;
import dev.baton.shared.blob.Blobs;
import dev.baton.standin.gce.ComputeApi;
import dev.baton.standin.gce.ComputeModel;
import dev.baton.standin.gce.ComputeState;
import dev.baton.standin.http.ApiServer;
import dev.baton.standin.http.LoopbackServer;
import dev.baton.standin.os.ProcessId;
import dev.baton.standin.os.Threads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/**
 * All that a soak runs on: a control plane, two boxes, a router, and stand-ins for the clouds, none
 * of which lives in the control plane's process.
 */
final class Estate implements AutoCloseable {
  static final String PLANE = "plane";
  static final List<String> BOXES = List.of("one", "two");
  static final List<String> PROCESSES = Lists.concat(List.of(PLANE), BOXES);

  final Fleet fleet;
  final Path home;
  final ComputeModel google =
      new ComputeModel(new ComputeState(), InstantSource.system(), new Random());
  private final Map<String, Fleet.Box> boxes = new HashMap<>();
  private final Map<String, String> environment = new HashMap<>();
  private final List<String> flags = new ArrayList<>(List.of("--port", "" + quietPort()));
  private final Deque<AutoCloseable> servers = new ArrayDeque<>();
  private Moto s3;
  private boolean closed;

  Estate(Path folder) throws Exception {
    home = folder.toRealPath();
    fleet = new Fleet(home, agent -> agent.environment().put("HOME", home.toString()));
    servers.push(fleet.router);
  }

  synchronized void open(boolean aws, Path terraform) throws Exception {
    google.habits().anyGroup = true;
    google.habits().grantAfter = Duration.ofSeconds(4);
    var compute =
        keep(new LoopbackServer(0, ApiServer.handler(new ComputeApi(google, "soak")::handle)));
    environment.put("GOOGLE_OAUTH_ACCESS_TOKEN", "soak");
    environment.put("CLOUDSDK_API_ENDPOINT_OVERRIDES_COMPUTE", compute.url() + "/compute/v1/");
    environment.put("PATH", System.getenv("PATH"));
    environment.put("BATON_TERRAFORM", terraform.toString());
    environment.put("AWS_EC2_METADATA_DISABLED", "true");
    if (aws) {
      s3 = keep(Moto.start());
      environment.put("AWS_ENDPOINT_URL_S3", s3.endpoint().toString());
      environment.put("AWS_ENDPOINT_URL_DYNAMODB", keep(Dynalite.start()).endpoint().toString());
      environment.put("AWS_ENDPOINT_URL_SQS", keep(ElasticMq.start()).endpoint().toString());
      flags.add("--aws");
    }
    start(PLANE);
    boxes.put(BOXES.get(0), fleet.addRouter(BOXES.get(0)));
    boxes.put(BOXES.get(1), fleet.add(BOXES.get(1)));
    for (Fleet.Box box : boxes.values()) {
      box.joined();
    }
  }

  Dev dev() {
    return fleet.site.dev;
  }

  /** The control plane or an agent, which must not have ended by itself. */
  Baton living(String name) throws Exception {
    Baton process = name.equals(PLANE) ? dev().server() : boxes.get(name).agent();
    if (!process.isAlive()) {
      throw new Client.Setback(Broken.PROCESS, name + " has died: " + process.output());
    }
    return process;
  }

  /** Returns once the victim is back. */
  synchronized void strike(Wave.Fault fault) throws Exception {
    if (closed) {
      throw new InterruptedException("the soak was stopped");
    }
    Baton victim = living(fault.victim());
    if (fault.blow() == Wave.Blow.KILL) {
      victim.kill();
      Threads.pause(fault.away());
      start(fault.victim());
    } else {
      victim.signal("STOP");
      Threads.pause(fault.away());
      victim.signal("CONT");
    }
  }

  /** The command lines that hold a word, of the processes that work below the soak's folder. */
  List<String> running(String word) throws IOException {
    return Baton.processesIn(home).stream()
        .flatMap(it -> it.info().commandLine().stream())
        .filter(it -> it.contains(word))
        .toList();
  }

  /** The keys in the blob store that start with a folder's name. */
  List<String> blobs(String folder) throws IOException {
    if (s3 == null) {
      return filesIn(dev().dir.resolve("blobs/keys-1").resolve(folder));
    }
    String id = Json.parse(Files.readString(dev().dir.resolve("dev.json"))).path("id").asText();
    Blobs bucket = S3Blobs.from(s3.clients(), "baton-dev-" + id);
    return bucket.list(folder + "/", null, Blobs.MAX_PAGE).items();
  }

  /** Every file below a folder, which need not exist. */
  static List<String> filesIn(Path folder) throws IOException {
    if (Files.notExists(folder)) {
      return List.of();
    }
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).map(it -> folder.relativize(it).toString()).toList();
    } catch (UncheckedIOException changedMeanwhile) {
      throw changedMeanwhile.getCause();
    }
  }

  /** Above the agents' ports and below the ephemeral ones, so none takes it during a restart. */
  static int quietPort() throws IOException {
    for (int tries = 1; ; tries++) {
      int port = ThreadLocalRandom.current().nextInt(30_000, 32_768);
      try (var socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        return socket.getLocalPort();
      } catch (IOException taken) {
        if (tries == 100) {
          throw taken;
        }
      }
    }
  }

  /** The control plane ends its runners and Fly's stand-in. Workloads outlive their agents. */
  @Override
  public synchronized void close() throws Exception {
    if (closed) {
      return;
    }
    closed = true;
    try {
      dev().close();
    } finally {
      Baton.processesIn(home).stream()
          .filter(this::descendsFromAnAgent)
          .map(ProcessId::of)
          .forEach(ProcessId::kill);
      for (AutoCloseable server : servers) {
        server.close();
      }
    }
  }

  /** An agent hands its {@code HOME} to all that it starts. */
  private boolean descendsFromAnAgent(ProcessHandle process) {
    try {
      String variables = Files.readString(Path.of("/proc/" + process.pid(), "environ"), UTF_8);
      return List.of(variables.split("\0")).contains("HOME=" + home);
    } catch (IOException gone) {
      return false;
    }
  }

  private void start(String name) throws Exception {
    if (name.equals(PLANE)) {
      dev().start(environment, flags.toArray(String[]::new));
    } else {
      boxes.get(name).start();
    }
  }

  private <T extends AutoCloseable> T keep(T server) {
    servers.push(server);
    return server;
  }
}
