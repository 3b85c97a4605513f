package dev.baton.shared.aws;

import dev.baton.shared.Refusal;
import dev.baton.shared.TransientFailure;
import dev.baton.shared.secrets.SecretStore;
import dev.baton.shared.secrets.SecretsException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.ssm.SsmClient;
import software.amazon.awssdk.services.ssm.model.ParameterAlreadyExistsException;
import software.amazon.awssdk.services.ssm.model.ParameterNotFoundException;
import software.amazon.awssdk.services.ssm.model.ParameterType;
import software.amazon.awssdk.services.ssm.model.SsmException;

/**
 * Secure strings in Parameter Store, each named by a prefix and its own name. Nothing is cached.
 *
 * <p>The SSM client is an optional dependency, so no other class may refer to it.
 */
public final class SsmSecretStore implements SecretStore {
  private final SsmClient ssm;
  private final String prefix;

  private SsmSecretStore(SsmClient ssm, String prefix) {
    this.ssm = ssm;
    this.prefix = prefix;
  }

  /** Works through a client of its own, made like the others of {@code clients}. */
  public static SsmSecretStore from(AwsClients clients, String prefix) {
    return new SsmSecretStore(clients.build(SsmClient.builder(), "SSM", Duration.ZERO), prefix);
  }

  @Override
  public Optional<String> get(String name) {
    try {
      return Optional.of(
          ssm.getParameter(request -> request.name(prefix + name).withDecryption(true))
              .parameter()
              .value());
    } catch (ParameterNotFoundException e) {
      return Optional.empty();
    } catch (SdkException | UncheckedIOException e) {
      throw new SecretsException("could not read the SSM parameter " + prefix + name, e);
    }
  }

  @Override
  public void put(String name, String value) {
    write(name, value, true);
  }

  @Override
  public String putIfAbsent(String name, String value) {
    if (write(name, value, false)) {
      return value;
    }
    return get(name)
        .orElseThrow(
            () ->
                new TransientFailure(
                    "the SSM parameter " + prefix + name + " exists but cannot be read yet"));
  }

  @Override
  public List<String> list(String folder) {
    String path = prefix + folder.substring(0, folder.length() - 1);
    try {
      return ssm
          .getParametersByPathPaginator(request -> request.path(path).recursive(true))
          .stream()
          .flatMap(page -> page.parameters().stream())
          .map(parameter -> parameter.name().substring(prefix.length()))
          .sorted()
          .toList();
    } catch (SdkException | UncheckedIOException e) {
      throw new SecretsException("could not list the SSM parameters under " + path, e);
    }
  }

  @Override
  public void delete(String name) {
    try {
      ssm.deleteParameter(request -> request.name(prefix + name));
    } catch (ParameterNotFoundException e) {
      // It is gone, perhaps by an attempt whose answer was lost.
    } catch (SdkException | UncheckedIOException e) {
      throw new SecretsException("could not delete the SSM parameter " + prefix + name, e);
    }
  }

  /** Returns false if there is a value that may not be overwritten. */
  private boolean write(String name, String value, boolean overwrite) {
    try {
      ssm.putParameter(
          request ->
              request
                  .name(prefix + name)
                  .value(value)
                  .type(ParameterType.SECURE_STRING)
                  .overwrite(overwrite));
      return true;
    } catch (ParameterAlreadyExistsException e) {
      return false;
    } catch (SdkException | UncheckedIOException e) {
      if (e instanceof SsmException refused
          && "ValidationException".equals(refused.awsErrorDetails().errorCode())) {
        // SSM's own message may quote the value.
        throw Refusal.invalid(
            "invalid_secret",
            "Parameter Store refuses this value for "
                + prefix
                + name
                + "; it takes none that holds {{ and }}");
      }
      throw new SecretsException("could not write the SSM parameter " + prefix + name, e);
    }
  }
}
