package dev.baton.benchmark;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Moves a service as a script would, behind a route like the one that Baton writes. */
final class ByHand implements AutoCloseable {
  /** Times are compared to the nanosecond, or a file changed twice in a second would be missed. */
  private static final List<String> RSYNC =
      List.of("rsync", "--archive", "--inplace", "--delete", "--modify-window=-1");

  private final Service service;
  private final Path root;
  private final int port = Router.freePort();
  private final int rsyncPort = Router.freePort();
  private int generation = 1;
  private Process running;

  /** Starts an rsync daemon on loopback, and the service. */
  ByHand(DevRig rig, Service service) throws IOException {
    this.service = service;
    this.root = Files.createDirectory(rig.directory.resolve(service.host()));
    Path config =
        Files.writeString(
            root.resolve("rsyncd.conf"),
            """
            use chroot = no
            reverse lookup = no
            log file = %s/rsyncd.log
            uid = %s
            gid = %s
            [copies]
            path = %s
            read only = no
            """
                .formatted(
                    root,
                    Files.getAttribute(root, "unix:uid"),
                    Files.getAttribute(root, "unix:gid"),
                    root));
    rig.daemon(
        new ProcessBuilder(
            "rsync",
            "--daemon",
            "--no-detach",
            "--address=127.0.0.1",
            "--port=" + rsyncPort,
            "--config=" + config));
    Files.createDirectory(data(generation));
    running = start();
  }

  /** Gives the service a copy of the route that Baton wrote for another. */
  void routeLike(Router router, String other) throws IOException {
    String route =
        Files.readString(router.routes().resolve("baton-" + other + ".yml"))
            .replace(other, service.host())
            .replaceAll("127\\.0\\.0\\.1:\\d+", "127.0.0.1:" + port);
    Files.move(
        Files.writeString(root.resolve("route"), route),
        router.routes().resolve(service.host() + ".yml"));
  }

  void stopCopyStart() throws IOException, InterruptedException {
    stop();
    rsync("--whole-file");
    startNext();
  }

  void stopCpStart() throws IOException, InterruptedException {
    stop();
    run(
        List.of(
            "cp",
            "-a",
            "--reflink=never",
            data(generation).toString(),
            data(generation + 1).toString()));
    startNext();
  }

  /** The first pass is flushed while the service runs, so that the pause has only the second's. */
  void twoPasses(String... secondPass) throws IOException, InterruptedException {
    rsync("--whole-file");
    flush();
    stop();
    rsync(secondPass);
    startNext();
  }

  void deleteOldCopy() throws IOException {
    Scratch.delete(data(generation - 1));
  }

  @Override
  public void close() throws IOException {
    running.destroyForcibly().onExit().join();
    Scratch.delete(root);
  }

  private void stop() {
    running.destroy();
    running.onExit().join();
  }

  private void startNext() throws IOException, InterruptedException {
    flush();
    generation++;
    running = start();
  }

  private Process start() throws IOException {
    ProcessBuilder builder = new ProcessBuilder(service.command()).redirectError(Redirect.INHERIT);
    builder.environment().putAll(service.environment());
    builder
        .environment()
        .putAll(
            Map.of(
                "PORT",
                Integer.toString(port),
                "BATON_DATA_DIR",
                data(generation).toString(),
                "BATON_GENERATION",
                Integer.toString(generation)));
    return builder.start();
  }

  private void rsync(String... flags) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(RSYNC);
    command.addAll(List.of(flags));
    command.add(data(generation) + "/");
    command.add("rsync://127.0.0.1:%d/copies/%d/".formatted(rsyncPort, generation + 1));
    Process rsync = new ProcessBuilder(command).inheritIO().start();
    // 24 says that a file vanished, as a live service's may.
    if (rsync.waitFor() != 0 && rsync.exitValue() != 24) {
      throw new IllegalStateException("rsync failed with " + rsync.exitValue());
    }
  }

  /** One flush of the file system is quicker than rsync's flush of each file. */
  private void flush() throws IOException, InterruptedException {
    run(List.of("sync", "--file-system", root.toString()));
  }

  private static void run(List<String> command) throws IOException, InterruptedException {
    DevRig.output(new ProcessBuilder(command).redirectErrorStream(true));
  }

  private Path data(int number) {
    return root.resolve(Integer.toString(number));
  }
}
