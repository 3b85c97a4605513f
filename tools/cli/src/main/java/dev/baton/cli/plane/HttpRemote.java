package dev.baton.cli.plane;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.ApiClient;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.export.Remote;
import dev.baton.export.Unfinished;
import dev.baton.shared.Refusal;
import dev.baton.shared.io.SignedUrls;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The session's control plane, and its blob store by signed URLs. */
final class HttpRemote implements Remote {

  private final Session session;
  private final ApiClient api;

  /** One for the whole command, so that the audit shows its repeated requests as one act. */
  private final String key = UUID.randomUUID().toString();

  private boolean asked;

  HttpRemote(Session session) {
    this.session = session;
    this.api = session.api();
  }

  /** Runs a command's work. If that stops after it may have halted the plane, says what to do. */
  <T> T advising(String advice, Supplier<T> work) {
    session.output().failOnInterrupt(Failure.interrupted().advising(advice));
    try {
      return work.get();
    } catch (Unfinished stopped) {
      throw new Failure(Exit.FAILED, stopped.code(), String.valueOf(stopped.getMessage()))
          .advising(advice);
    } catch (Refusal refusal) {
      throw asked
          ? new Failure(Exit.FAILED, refusal.code(), refusal.getMessage()).advising(advice)
          : refusal;
    } catch (Failure failure) {
      if (!asked || failure.exit() == Exit.REFUSED) {
        throw failure;
      }
      // Bad input promises that nothing has changed, which is no longer so.
      Exit exit = failure.exit() == Exit.USAGE ? Exit.FAILED : failure.exit();
      throw new Failure(exit, failure.code(), failure.getMessage()).advising(advice);
    }
  }

  @Override
  public JsonNode call(String method, String path, @Nullable JsonNode body, String expected) {
    asked |= body != null && !body.has("dryRun");
    return api.send(new Call(method, path, body, key, expected));
  }

  @Override
  public void download(URI url, OutputStream to) throws IOException {
    SignedUrls.get(url, to);
  }

  @Override
  public void upload(URI url, long bytes, InputStream from) throws IOException {
    SignedUrls.put(url, bytes, from);
  }

  @Override
  public void pause(Duration duration) {
    session.time().sleep(duration);
  }

  @Override
  public void say(String progress) {
    session.output().note(progress);
  }
}
