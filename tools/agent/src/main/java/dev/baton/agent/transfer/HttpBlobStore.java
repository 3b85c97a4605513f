package dev.baton.agent.transfer;

import static java.util.Objects.requireNonNull;

import dev.baton.shared.TransientFailure;
import dev.baton.shared.io.Connections;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Blobs by PUT and GET on short-lived URLs. Make one for each transfer. No error quotes a URL. */
public final class HttpBlobStore implements BlobStore {
  private static final Duration TO_CONNECT = Duration.ofSeconds(5);
  private static final Duration SILENCE = Duration.ofSeconds(20);
  private static final long EXCHANGE_SECONDS = 180;
  private static final long LONGEST_PAUSE_MILLIS = 2_000;
  private static final int CHUNK = 128 << 10;

  /** A socket ignores interrupts, so it is used on a thread that can be left behind. */
  private static final ExecutorService SOCKETS = Executors.newCachedThreadPool(Job::daemon);

  private final Urls uploads;
  private final Urls downloads;
  private final Duration patience;

  /** A URL that has run out is refused too, so a fresh one is tried. */
  private static final class Denied extends TransientFailure {
    private static final long serialVersionUID = 1L;

    Denied(int status) {
      super(
          "the blob store refused access with "
              + status
              + "; check its policy, and any proxy on the way");
    }
  }

  /** A blob that has been failing for {@code patience} ends the transfer. */
  public HttpBlobStore(UrlSource source, Duration patience) {
    this.uploads = new Urls(source, UrlSource.Access.UPLOAD);
    this.downloads = new Urls(source, UrlSource.Access.DOWNLOAD);
    this.patience = patience;
  }

  @Override
  public void put(String name, byte[] bytes) {
    retry(uploads, name, bytes);
  }

  @Override
  public Optional<byte[]> get(String name) {
    return retry(downloads, name, null);
  }

  @Override
  public void willPut(String name) {
    uploads.announce(List.of(name));
  }

  @Override
  public void willGet(List<String> names) {
    downloads.announce(names);
  }

  private Optional<byte[]> retry(Urls urls, String name, byte @Nullable [] body) {
    long start = System.nanoTime();
    try {
      for (long pause = 10; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
        try {
          return attempt(urls, name, body);
        } catch (TransientFailure e) {
          if (System.nanoTime() - start >= patience.toNanos()) {
            throw new TransferException(
                e instanceof Denied
                    ? TransferException.Kind.DENIED
                    : TransferException.Kind.UNREACHABLE,
                "could not %s blob %s in %d s: %s"
                    .formatted(
                        body == null ? "fetch" : "store",
                        name,
                        patience.toSeconds(),
                        e.getMessage()));
          }
          Thread.sleep(pause);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw TransferException.cancelled();
    }
  }

  private static Optional<byte[]> attempt(Urls urls, String name, byte @Nullable [] body)
      throws InterruptedException {
    HttpURLConnection connection = open(urls.take(name));
    Future<Optional<byte[]>> exchange =
        SOCKETS.submit(() -> exchange(connection, urls, name, body));
    boolean ended = false;
    try {
      Optional<byte[]> result = exchange.get(EXCHANGE_SECONDS, TimeUnit.SECONDS);
      ended = true;
      return result;
    } catch (TimeoutException e) {
      throw new TransientFailure("the blob store is too slow");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof TransientFailure || e.getCause() instanceof TransferException) {
        throw (RuntimeException) e.getCause();
      }
      // Only the type: the message may quote the URL.
      throw new TransientFailure(
          "the blob store did not answer ("
              + requireNonNull(e.getCause()).getClass().getSimpleName()
              + ")");
    } finally {
      if (!ended) {
        SOCKETS.execute(connection::disconnect);
      }
    }
  }

  private static HttpURLConnection open(URI url) {
    if (!Connections.isHttp(url)) {
      throw new TransientFailure("the blob's URL is not HTTP");
    }
    try {
      return Connections.open(url, TO_CONNECT, SILENCE);
    } catch (IOException e) {
      throw new TransientFailure("the blob's URL is malformed");
    }
  }

  private static Optional<byte[]> exchange(
      HttpURLConnection connection, Urls urls, String name, byte @Nullable [] body)
      throws IOException {
    if (body != null) {
      try (OutputStream out = Connections.put(connection, body.length)) {
        for (int at = 0; at < body.length; at += CHUNK) {
          out.write(body, at, Math.min(CHUNK, body.length - at));
        }
      }
    }
    int status = connection.getResponseCode();
    if (status == 404 && body == null) {
      connection.disconnect();
      return Optional.empty();
    }
    if (status / 100 != 2) {
      if (status == 400 || status == 401 || status == 403) {
        urls.expire();
      }
      if (status == 401 || status == 403) {
        throw new Denied(status);
      }
      throw new TransientFailure("the blob store answered " + status);
    }
    try (InputStream in = connection.getInputStream()) {
      return Optional.of(read(in, connection.getContentLengthLong(), name));
    }
  }

  private static byte[] read(InputStream in, long length, String name) throws IOException {
    if (length > Limits.BLOB) {
      throw BlobNames.corrupt(name);
    } else if (length < 0) {
      return in.readNBytes(Limits.BLOB + 1);
    }
    byte[] bytes = new byte[(int) length];
    if (in.readNBytes(bytes, 0, bytes.length) < length) {
      throw new EOFException();
    }
    return bytes;
  }
}
