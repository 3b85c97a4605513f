package dev.baton.shared.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.utils.BinaryUtils;
import software.amazon.awssdk.utils.Md5Utils;

/**
 * Answers the SDK from memory while a function is primed, so that no call leaves the process. It
 * gives back the items that were put, and has nothing else: no listing, secret or blob.
 */
final class RehearsalWire implements SdkHttpClient {
  private final Map<List<JsonNode>, JsonNode> items = new ConcurrentHashMap<>();

  @Override
  public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
    return new ExecutableHttpRequest() {
      @Override
      public HttpExecuteResponse call() throws IOException {
        String target = request.httpRequest().firstMatchingHeader("X-Amz-Target").orElse(null);
        // Only S3 names no target.
        if (target == null) {
          return reply(404, "<Error><Code>NoSuchKey</Code></Error>");
        }
        try (InputStream body = request.contentStreamProvider().orElseThrow().newStream()) {
          return answer(
              target.substring(target.indexOf('.') + 1),
              Json.parse(new String(body.readAllBytes(), UTF_8)));
        }
      }

      @Override
      public void abort() {}
    };
  }

  @Override
  public void close() {}

  private HttpExecuteResponse answer(String action, JsonNode request) {
    ObjectNode reply = Json.object();
    switch (action) {
      case "PutItem" -> items.put(key(request.path("Item")), request.path("Item"));
      case "GetItem" -> reply.set("Item", items.get(key(request.path("Key"))));
      case "SendMessage" -> {
        byte[] body = request.path("MessageBody").asText().getBytes(UTF_8);
        reply.put("MD5OfMessageBody", BinaryUtils.toHex(Md5Utils.computeMD5Hash(body)));
      }
      case "GetParameter" -> reply.put("__type", "ParameterNotFound");
      default -> {}
    }
    return reply(reply.has("__type") ? 400 : 200, reply.toString());
  }

  private static List<JsonNode> key(JsonNode item) {
    return List.of(item.path(TableLayout.PARTITION), item.path(TableLayout.SORT));
  }

  private static HttpExecuteResponse reply(int status, String body) {
    return HttpExecuteResponse.builder()
        .response(SdkHttpResponse.builder().statusCode(status).build())
        .responseBody(AbortableInputStream.create(new ByteArrayInputStream(body.getBytes(UTF_8))))
        .build();
  }
}
