package dev.baton.cli.command;

import dev.baton.cli.client.ApiClient;
import dev.baton.cli.client.Deadline;
import dev.baton.cli.client.Endpoint;
import dev.baton.cli.client.Time;
import dev.baton.cli.output.Output;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a command is given: a command's constructor may take one. */
public record Session(Map<String, String> environment, InputStream in, Output output, Time time) {

  /** The control plane that the variables name, or else the stored login. */
  public Endpoint endpoint() {
    return Endpoint.from(environment);
  }

  public ApiClient api() {
    return new ApiClient(endpoint(), output, time);
  }

  public Deadline deadline(@Nullable Duration limit) {
    return Deadline.after(limit, time);
  }

  @Override
  public String toString() {
    return "Session";
  }
}
