package dev.baton.benchmark.lambda;

import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.api.client.AWSLambda;
import com.amazonaws.services.lambda.runtime.serialization.PojoSerializer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.utilslite.SdkInternalThreadLocal;

/**
 * One environment of a function: its zip under AWS's runtime interface client, with the JVM flags
 * of Lambda's Java runtimes and only the variables that it is given. The client runs only on Linux.
 */
public final class LambdaProcess implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(4);

  private final RuntimeApi api = new RuntimeApi();
  private final String name;
  private final Path output;
  private final Process process;
  private Duration costliest = Duration.ZERO;

  /** Begins to start it. With SnapStart it then needs {@link #awaitSnapshot} and a restore. */
  public LambdaProcess(FunctionSpec function, TaskRoot root, boolean snapStart) throws IOException {
    name = function.name();
    output = Files.createTempFile(root.path(), "output", ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command(function, root))
            .directory(root.path().toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    Map<String, String> env = builder.environment();
    env.clear();
    env.putAll(function.variables());
    env.keySet().removeAll(List.of("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"));
    env.putAll(api.variables(snapStart));
    env.put("_HANDLER", function.handler());
    env.put("AWS_EC2_METADATA_DISABLED", "true");
    process = builder.start();
  }

  /** Returns once the hooks before the checkpoint have run. */
  public void awaitSnapshot() {
    awaitReport();
  }

  public void restore() {
    api.restore();
  }

  /** Returns the reply, or throws with the function's output. One invocation runs at a time. */
  public synchronized JsonNode invoke(String event) {
    Duration before = cpu();
    api.send(event);
    JsonNode reply = Json.read(awaitReport(), JsonNode.class);
    costliest = Collections.max(List.of(costliest, cpu().minus(before)));
    return reply;
  }

  /** The most CPU time that one invocation has taken. */
  public synchronized Duration costliestInvocation() {
    return costliest;
  }

  /** Every line that it has written. */
  public List<String> output() {
    try {
      return Files.readAllLines(output);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Process process() {
    return process;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    api.close();
  }

  private Duration cpu() {
    return process.info().totalCpuDuration().orElse(Duration.ZERO);
  }

  private String awaitReport() {
    Instant deadline = Instant.now().plus(PATIENCE);
    RuntimeApi.Report report = null;
    try {
      while (report == null && process.isAlive() && Instant.now().isBefore(deadline)) {
        report = api.reports().poll(1, TimeUnit.SECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (report == null || report.failed()) {
      throw new IllegalStateException(name + " failed:\n" + String.join("\n", output()));
    }
    return report.body();
  }

  private static List<String> command(FunctionSpec function, TaskRoot root) throws IOException {
    String machine = System.getProperty("os.arch").equals("aarch64") ? "aarch_64" : "x86_64";
    // Otherwise every client copies its library to one place in /tmp.
    String library = "jni/libaws-lambda-jni.linux-" + machine + ".so";
    if (!Files.exists(root.path().resolve(library))) {
      root.add(library);
    }
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        // The JVM would size its first heap by this machine's memory.
        "-XX:MaxRAM=" + function.megabytes() + "m",
        "-XX:MaxHeapSize=" + function.megabytes() * 1024 * 85 / 100 + "k",
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        "-Dfile.encoding=UTF-8",
        // No name resolves, so that no provider can be reached by mistake.
        "-Djdk.net.hosts.file=/dev/null",
        "-Dorg.crac.Core.Compat=com.amazonaws.services.lambda.crac",
        "-Dcom.amazonaws.services.lambda.runtime.api.client.runtimeapi.NativeClient.JNI="
            + root.path().resolve(library),
        "-cp",
        Stream.of(
                AWSLambda.class,
                RequestHandler.class,
                PojoSerializer.class,
                SdkInternalThreadLocal.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation().toString())
            .map(jar -> Path.of(URI.create(jar)).toString())
            .collect(Collectors.joining(File.pathSeparator)),
        AWSLambda.class.getName(),
        function.handler());
  }
}
