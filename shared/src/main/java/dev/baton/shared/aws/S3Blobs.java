package dev.baton.shared.aws;

import dev.baton.shared.Page;
import dev.baton.shared.blob.BlobException;
import dev.baton.shared.blob.BlobKeys;
import dev.baton.shared.blob.Blobs;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.presigner.PresignedRequest;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3Configuration;
import software.amazon.awssdk.services.s3.S3ServiceClientConfiguration;
import software.amazon.awssdk.services.s3.model.DeleteObjectsResponse;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.NoSuchBucketException;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Object;
import software.amazon.awssdk.services.s3.presigner.S3Presigner;

/**
 * Blobs in an S3 bucket. A role that reads needs {@code s3:ListBucket} too, without which S3
 * answers 403 for a missing key.
 *
 * <p>The S3 client is an optional dependency, so no other class may refer to it.
 */
public final class S3Blobs implements Blobs {
  /** A listing or a deletion of many keys takes S3 longer than a call to the table does. */
  private static final Duration HOLD = Duration.ofSeconds(3);

  private final S3Client s3;
  private final S3Presigner presigner;
  private final String bucket;

  private S3Blobs(S3Client s3, S3Presigner presigner, String bucket) {
    this.s3 = s3;
    this.presigner = presigner;
    this.bucket = bucket;
  }

  /** Works through a client of its own. With an overridden endpoint the bucket goes in the path. */
  public static S3Blobs from(AwsClients clients, String bucket) {
    S3Configuration style =
        S3Configuration.builder().pathStyleAccessEnabled(clients.isOverridden("S3")).build();
    S3Client s3 = clients.build(S3Client.builder().serviceConfiguration(style), "S3", HOLD);
    S3ServiceClientConfiguration settings = s3.serviceClientConfiguration();
    S3Presigner.Builder presigner =
        S3Presigner.builder()
            .region(settings.region())
            .credentialsProvider(settings.credentialsProvider())
            .serviceConfiguration(style);
    settings.endpointOverride().ifPresent(presigner::endpointOverride);
    return new S3Blobs(s3, presigner.build(), bucket);
  }

  /** Creates the bucket if it is missing, as a local server needs. On AWS the template does. */
  public void ensureBucket() {
    call(
        "begin keeping blobs",
        () -> {
          try {
            return s3.headBucket(it -> it.bucket(bucket));
          } catch (NoSuchBucketException e) {
            return s3.createBucket(it -> it.bucket(bucket));
          }
        });
  }

  @Override
  public URI uploadUrl(String key, Duration life) {
    return signed(
        key,
        () ->
            presigner.presignPutObject(
                it ->
                    it.signatureDuration(life)
                        .putObjectRequest(put -> put.bucket(bucket).key(key))));
  }

  @Override
  public URI downloadUrl(String key, Duration life) {
    return signed(
        key,
        () ->
            presigner.presignGetObject(
                it ->
                    it.signatureDuration(life)
                        .getObjectRequest(get -> get.bucket(bucket).key(key))));
  }

  private URI signed(String key, Supplier<PresignedRequest> sign) {
    BlobKeys.check(key);
    return call("sign a URL for " + key, () -> URI.create(sign.get().url().toString()));
  }

  @Override
  public Optional<byte[]> read(String key, int maxBytes) {
    BlobKeys.check(key);
    return call("read " + key, () -> download(key, maxBytes));
  }

  @Override
  public void write(String key, byte[] bytes) {
    BlobKeys.check(key);
    call(
        "write " + key,
        () -> s3.putObject(put -> put.bucket(bucket).key(key), RequestBody.fromBytes(bytes)));
  }

  private Optional<byte[]> download(String key, int maxBytes) {
    try (ResponseInputStream<GetObjectResponse> body =
        s3.getObject(get -> get.bucket(bucket).key(key))) {
      long length = body.response().contentLength();
      if (length > maxBytes) {
        body.abort();
        throw BlobKeys.tooLarge(key, maxBytes);
      }
      byte[] bytes = body.readNBytes((int) length);
      if (bytes.length < length) {
        throw new EOFException();
      }
      return Optional.of(bytes);
    } catch (NoSuchKeyException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Page<String> list(String prefix, @Nullable String after, int limit) {
    BlobKeys.checkListing(prefix, limit);
    ListObjectsV2Response page =
        call(
            "list " + prefix,
            () ->
                s3.listObjectsV2(
                    it -> it.bucket(bucket).prefix(prefix).startAfter(after).maxKeys(limit)));
    List<String> keys = page.contents().stream().map(S3Object::key).toList();
    if (!Boolean.TRUE.equals(page.isTruncated())) {
      return new Page<>(keys, null);
    }
    if (keys.isEmpty()) {
      throw failure("list " + prefix, "it gave an empty page that is not the last");
    }
    return new Page<>(keys, keys.get(keys.size() - 1));
  }

  @Override
  public void delete(List<String> keys) {
    List<ObjectIdentifier> all =
        keys.stream()
            .map(key -> ObjectIdentifier.builder().key(BlobKeys.check(key)).build())
            .toList();
    for (int from = 0; from < all.size(); from += MAX_PAGE) {
      List<ObjectIdentifier> some = all.subList(from, Math.min(all.size(), from + MAX_PAGE));
      DeleteObjectsResponse response =
          call(
              "delete blobs",
              () ->
                  s3.deleteObjects(
                      it -> it.bucket(bucket).delete(delete -> delete.objects(some).quiet(true))));
      if (!response.errors().isEmpty()) {
        throw failure("delete " + response.errors().get(0).key(), response.errors().get(0).code());
      }
    }
  }

  /** Reports only the error's code: S3's own message can quote a signature. */
  private <T> T call(String doing, Supplier<T> action) {
    try {
      return action.get();
    } catch (AwsServiceException e) {
      String code = e.awsErrorDetails() == null ? null : e.awsErrorDetails().errorCode();
      throw failure(doing, "it answered " + e.statusCode() + (code == null ? "" : " " + code));
    } catch (SdkException | UncheckedIOException e) {
      throw failure(doing, "it did not answer");
    }
  }

  private BlobException failure(String doing, String reason) {
    return new BlobException("could not " + doing + " in the S3 bucket " + bucket + ": " + reason);
  }
}
