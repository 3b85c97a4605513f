package dev.baton.simulator.access;

import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPEvent;
import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.api.ApiHandler;
import dev.baton.api.Endpoint;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.lambda.Invocation;
import dev.baton.shared.queue.Queue;
import dev.baton.shared.secrets.SecretStore;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Store;
import dev.baton.simulator.Api;
import dev.baton.simulator.MemoryStore;
import dev.baton.simulator.World;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/** The API on a copy of the {@link Tenancy}'s table, noting each call that does more than read. */
final class Copy {
  private static final Set<String> READS =
      Set.of("get", "list", "scan", "visitDue", "read", "contains", "deadLetters", "name", "parse");

  final List<String> effects = new ArrayList<>();

  private final Tenancy tenancy = Tenancy.built();
  private final World world = tenancy.world;
  private final ApiHandler handler;

  Copy() {
    MemoryStore store = new MemoryStore();
    for (Item item : world.store().items()) {
      for (long version = 1; version < item.version(); version++) {
        store.put(new Item(item.key(), version, item.format(), "", "{}", null));
      }
      store.put(item);
    }
    Map<String, Queue> queues = new HashMap<>();
    world.platform().queues().forEach((name, it) -> queues.put(name, watched(Queue.class, it)));
    Platform platform =
        new Platform(
            watched(Store.class, store),
            queues,
            world.scheduler(),
            new SplittableRandom(2),
            world.platform().log());
    handler =
        new ApiHandler(
            platform,
            null,
            watched(SecretStore.class, world.secrets()),
            watched(Blobs.class, world.blobs()));
  }

  List<Endpoint> endpoints() {
    return handler.endpoints();
  }

  /** The holder is a key of {@link Tenancy#tokens}, or else the token itself. */
  Api.Reply call(String holder, String method, String target, String body) {
    return call(holder, method, target, body, "");
  }

  Api.Reply call(String holder, String method, String target, String body, String key) {
    Map<String, String> headers = new HashMap<>();
    if (!holder.isEmpty()) {
      headers.put("authorization", "Bearer " + tenancy.tokens.getOrDefault(holder, holder));
    }
    if (!key.isEmpty()) {
      headers.put("idempotency-key", key);
    }
    String[] parts = tenancy.fill(target).split("\\?", 2);
    var http = APIGatewayV2HTTPEvent.RequestContext.Http.builder().withMethod(method).build();
    var reply =
        handler.handleRequest(
            APIGatewayV2HTTPEvent.builder()
                .withRawPath(parts[0])
                .withRawQueryString(parts.length == 1 ? "" : parts[1])
                .withHeaders(headers)
                .withBody(tenancy.fill(body.replace('\'', '"')))
                .withRequestContext(
                    APIGatewayV2HTTPEvent.RequestContext.builder().withHttp(http).build())
                .build(),
            new Invocation(world.scheduler()));
    return new Api.Reply(
        reply.getStatusCode(), reply.getHeaders(), Json.read(reply.getBody(), JsonNode.class));
  }

  private <T> T watched(Class<T> type, T real) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              if (method.getDeclaringClass() != Object.class && !READS.contains(method.getName())) {
                effects.add(type.getSimpleName() + "." + method.getName());
              }
              try {
                return method.invoke(real, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
