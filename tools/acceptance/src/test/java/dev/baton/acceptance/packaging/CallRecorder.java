package dev.baton.acceptance.packaging;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import software.amazon.awssdk.core.SdkPojo;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.core.interceptor.SdkExecutionAttribute;

/**
 * Appends each AWS call of a process, and each URL that it signs, to the file that {@link #FILE}
 * names. The SDK finds it on the class path and adds it to every client. It is copied into packaged
 * functions, so it uses nothing else of the tests.
 */
public final class CallRecorder implements ExecutionInterceptor {
  static final String FILE = "BATON_TEST_CALLS";
  static final String REGISTRATION =
      "software/amazon/awssdk/global/handlers/execution.interceptors";

  /** The members of a request that say what it is about. None holds a secret. */
  private static final List<String> SUBJECTS =
      List.of(
          "TableName",
          "IndexName",
          "QueueUrl",
          "Name",
          "Path",
          "Bucket",
          "Key",
          "cluster",
          "taskDefinition");

  private static final List<String> NO_FUNCTIONS =
      List.of("acceptance", "cli", "local", "shared", "standin");

  /** Null in a runner, which inherits the class path of `baton dev` and is no function. */
  private final String file = System.getenv(FILE);

  /** A URL is signed and never sent. */
  @Override
  public void afterMarshalling(Context.AfterMarshalling context, ExecutionAttributes attributes) {
    if (frames().stream().anyMatch(it -> it.getClassName().endsWith("S3Presigner"))
        && frames().stream().noneMatch(it -> it.getClassName().endsWith(".Rehearsal"))) {
      record(context.request(), attributes, "");
    }
  }

  @Override
  public void beforeTransmission(
      Context.BeforeTransmission context, ExecutionAttributes attributes) {
    String signature = context.httpRequest().firstMatchingHeader("Authorization").orElse("");
    String key = signature.replaceFirst(".*Credential=([^/]*).*", "$1");
    // What is signed with that key is answered from memory.
    if (!key.equals("rehearsal")) {
      record(context.request(), attributes, key);
    }
  }

  private void record(SdkRequest request, ExecutionAttributes attributes, String key) {
    if (file == null) {
      return;
    }
    ObjectNode call =
        Json.object()
            .put("caller", caller())
            .put("signedBy", key)
            .put("service", request.getClass().getName().split("\\.")[4])
            .put("operation", attributes.getAttribute(SdkExecutionAttribute.OPERATION_NAME));
    ObjectNode about = call.putObject("about");
    for (String name : SUBJECTS) {
      if (request.getValueForField(name, Object.class).orElse(null) instanceof String text) {
        about.put(name, text);
      }
    }
    var deleted = call.putArray("deleted");
    if (member(member(request, "Delete"), "Objects") instanceof List<?> objects) {
      objects.forEach(object -> deleted.add((String) member(object, "Key")));
    }
    try {
      Files.writeString(Path.of(file), call + "\n", CREATE, APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The module on whose behalf the call is made, such as {@code api}. Where several share a
   * process, it is the outermost on this thread's stack; with none, it is {@code local} itself or
   * unknown.
   */
  private static String caller() {
    List<String> modules =
        Stream.concat(
                frames().stream().map(StackTraceElement::getClassName),
                Stream.ofNullable(System.getenv("_HANDLER")))
            .filter(name -> name.startsWith("dev.baton."))
            .map(name -> name.split("\\.")[2])
            .toList();
    return modules.stream()
        .filter(name -> !NO_FUNCTIONS.contains(name))
        .reduce((inner, outer) -> outer)
        .orElse(modules.contains("local") ? "local" : "unknown");
  }

  private static List<StackTraceElement> frames() {
    return List.of(Thread.currentThread().getStackTrace());
  }

  private static Object member(Object of, String name) {
    return of instanceof SdkPojo pojo
        ? pojo.sdkFields().stream()
            .filter(field -> field.memberName().equals(name))
            .findFirst()
            .map(field -> field.getValueOrDefault(pojo))
            .orElse(null)
        : null;
  }
}
