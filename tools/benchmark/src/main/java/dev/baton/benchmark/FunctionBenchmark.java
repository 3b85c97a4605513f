package dev.baton.benchmark;

import static java.util.Objects.requireNonNull;

import dev.baton.benchmark.lambda.CapacityOnStandIn;
import dev.baton.benchmark.lambda.DeployOnStandIn;
import dev.baton.benchmark.lambda.EmptyHandler;
import dev.baton.benchmark.lambda.FunctionSpec;
import dev.baton.benchmark.lambda.LambdaProcess;
import dev.baton.benchmark.lambda.Stack;
import dev.baton.benchmark.lambda.TaskRoot;
import dev.baton.benchmark.lambda.Triggers;
import dev.baton.benchmark.suite.Table;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Measures the packaged functions under AWS's runtime interface client, against moto: each zip's
 * size, its cold start, and its memory under the heaviest work. Takes the launcher, a size that it
 * does not use, and the number of cold starts.
 */
public final class FunctionBenchmark {
  /** What every function must fit in, whatever the template gives it. */
  private static final int MEGABYTES = 512;

  private final Path root;
  private final DevRig rig;

  private FunctionBenchmark(Path root, DevRig rig) {
    this.root = root;
    this.rig = rig;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Path launcher = Path.of(args[0]);
    try (DevRig rig = new DevRig(launcher)) {
      // The launcher builds on its first use, which rewrites the zips.
      DevRig.output(rig.baton("--version"));
      var benchmark = new FunctionBenchmark(requireNonNull(launcher.getParent()), rig);
      try (Stack stack = benchmark.stackOnMoto()) {
        benchmark.peaks(stack);
      }
      try (Stack stack = benchmark.stackOnMoto()) {
        benchmark.coldStarts(stack, Integer.parseInt(args[2]));
      }
    }
  }

  private void coldStarts(Stack stack, int rounds) throws IOException {
    List<FunctionSpec> functions = new ArrayList<>(stack.functions());
    functions.add(
        0,
        new FunctionSpec("Empty", "", null, MEGABYTES, Map.of(), List.of())
            .enteredBy(EmptyHandler.class));
    Map<FunctionSpec, List<Double>> cold = new LinkedHashMap<>();
    Map<FunctionSpec, List<Double>> primed = new LinkedHashMap<>();
    // The first round also warms moto and the disk's cache, and is not counted.
    for (int round = 0; round <= rounds; round++) {
      for (FunctionSpec function : functions) {
        cold.computeIfAbsent(function, it -> new ArrayList<>()).add(firstReply(function, false));
        primed.computeIfAbsent(function, it -> new ArrayList<>()).add(firstReply(function, true));
      }
    }
    double empty = median(requireNonNull(cold.get(functions.get(0))));
    Table table =
        new Table(
            "Function | Cold start, over the empty handler's | Cold start, over its first reply"
                + " once primed");
    for (FunctionSpec function : functions.subList(1, functions.size())) {
      double millis = median(requireNonNull(cold.get(function)));
      table.row(
          "%s | %.1f | %.0f",
          shortName(function),
          millis / empty,
          millis / median(requireNonNull(primed.get(function))));
    }
    table.print();
  }

  private static String shortName(FunctionSpec function) {
    return function.name().replace("Function", "").toLowerCase(Locale.ROOT);
  }

  /** From the start of the process, or else from the restore, to the reply to its sample. */
  private double firstReply(FunctionSpec function, boolean snapStart) throws IOException {
    String sample = shortName(function) + ".json";
    String event =
        function.zip() == null ? "{}" : Files.readString(root.resolve("events/" + sample));
    Path directory = Files.createTempDirectory(rig.directory, function.name());
    TaskRoot task = TaskRoot.unpack(function, directory);
    long began = System.nanoTime();
    try (LambdaProcess process = new LambdaProcess(function, task, snapStart)) {
      if (snapStart) {
        process.awaitSnapshot();
        began = System.nanoTime();
        process.restore();
      }
      process.invoke(event);
      return (System.nanoTime() - began) / 1e6;
    } finally {
      Scratch.delete(directory);
    }
  }

  private void peaks(Stack stack) throws IOException, InterruptedException {
    Map<String, LambdaProcess> running = new LinkedHashMap<>();
    try (HeaviestWork work = new HeaviestWork(rig, stack)) {
      for (FunctionSpec function : stack.functions()) {
        FunctionSpec led = onStandIn(function, work).in(MEGABYTES);
        var process =
            new LambdaProcess(led, TaskRoot.unpack(led, rig.directory.resolve(led.name())), true);
        running.put(function.name(), process);
        process.awaitSnapshot();
        process.restore();
      }
      try (Triggers triggers = new Triggers(stack, running)) {
        work.send(triggers.url());
      }
      work.crowd();
      Table table = new Table("Function | Zip, MB | Peak resident, MiB | Most CPU in one call, s");
      for (FunctionSpec function : stack.functions()) {
        LambdaProcess process = requireNonNull(running.get(function.name()));
        if (!stack.queues().containsKey(function.name()) && !function.name().startsWith("Api")) {
          process.invoke("{}");
        }
        report(function, process, table);
      }
      table.print();
    } finally {
      running.values().forEach(LambdaProcess::close);
    }
  }

  private static void report(FunctionSpec function, LambdaProcess process, Table table)
      throws IOException {
    long peak = DevRig.memory(process.process(), "VmHWM") >> 20;
    double cpu = process.costliestInvocation().toMillis() / 1e3;
    table.row(
        "%s | %.1f | %d | %.1f",
        shortName(function), Files.size(requireNonNull(function.zip())) / 1e6, peak, cpu);
    if (peak >= MEGABYTES || process.output().toString().contains("\"ERROR\"")) {
      throw new IllegalStateException(function.name() + " did not cope: " + process.output());
    }
  }

  private static FunctionSpec onStandIn(FunctionSpec function, HeaviestWork work) {
    return switch (function.name()) {
      case "DeployFunction" ->
          function.enteredBy(DeployOnStandIn.class).with(Map.of("STAND_IN", work.fly()));
      case "CapacityFunction" ->
          function.enteredBy(CapacityOnStandIn.class).with(Map.of("STAND_IN", work.google()));
      default -> function;
    };
  }

  private Stack stackOnMoto() throws IOException, InterruptedException {
    String moto = System.getenv().getOrDefault("BATON_MOTO", "moto_server");
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    var server = new ProcessBuilder(moto, "-H", "127.0.0.1", "-p", Integer.toString(port));
    server.environment().put("AWS_EC2_METADATA_DISABLED", "true");
    rig.daemon(server.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD));
    rig.await(() -> listens(port));
    return new Stack(
        root.resolve("template.yaml"),
        Map.of("AWS_ENDPOINT_URL", "http://127.0.0.1:" + port, "AWS_REGION", "us-east-1"),
        Map.of());
  }

  private static boolean listens(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  private static double median(List<Double> withFirst) {
    return withFirst.stream().skip(1).sorted().toList().get((withFirst.size() - 1) / 2);
  }
}
