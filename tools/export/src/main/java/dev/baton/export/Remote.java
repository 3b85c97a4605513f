package dev.baton.export;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The way to one control plane and its blob store, and to the person who waits. */
public interface Remote {
  /**
   * Sends a request until it has a final answer, and throws unless that is a success.
   *
   * @param expected a field that the reply has
   */
  JsonNode call(String method, String path, @Nullable JsonNode body, String expected);

  /**
   * Copies a whole blob.
   *
   * @throws IOException if there is none, or not all of it came
   */
  void download(URI url, OutputStream to) throws IOException;

  void upload(URI url, long bytes, InputStream from) throws IOException;

  void pause(Duration duration);

  void say(String progress);
}
