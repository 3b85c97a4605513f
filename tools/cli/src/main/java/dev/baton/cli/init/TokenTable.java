package dev.baton.cli.init;

import static java.util.Objects.requireNonNullElse;

import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Unreadable;
import dev.baton.shared.access.AdminToken;
import dev.baton.shared.aws.DynamoStore;
import dev.baton.shared.store.StoreException;
import java.security.SecureRandom;
import java.util.function.Supplier;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** A stack's table, as far as its admin token goes. */
final class TokenTable implements AutoCloseable {
  private final DynamoDbClient dynamo;
  private final BatonStack stack;
  private final AdminToken admin;

  /** A new token, and whether it has ended one that worked. */
  record Made(String name, String token, boolean replaced) {
    @Override
    public String toString() {
      return name;
    }
  }

  TokenTable(AwsLogin aws, BatonStack stack, Session session) {
    this.dynamo = aws.client(DynamoDbClient.builder(), "DYNAMODB");
    this.stack = stack;
    this.admin =
        new AdminToken(
            new DynamoStore(dynamo, stack.table()),
            session.time()::instant,
            new SecureRandom(),
            (level, message) -> session.output().warn(message));
  }

  boolean hasAdmin() {
    return call("dynamodb:GetItem", admin::exists);
  }

  Made issue(boolean replace) {
    AdminToken.Issued issued =
        call("dynamodb:PutItem", replace ? admin::issue : admin::issueAnother);
    return new Made(issued.bearer().name(), issued.bearer().text(), issued.replaced());
  }

  @Override
  public void close() {
    dynamo.close();
  }

  private <T> T call(String action, Supplier<T> call) {
    try {
      return call.get();
    } catch (Unreadable e) {
      throw new Failure(Exit.FAILED, "unreadable", String.valueOf(e.getMessage()));
    } catch (StoreException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      if (AwsFaults.code(cause).equals("ResourceNotFoundException")) {
        throw new Failure(
            Exit.REFUSED,
            "unknown_table",
            "the table %s of the stack %s is gone: restore it from a backup"
                .formatted(stack.table(), stack.name()));
      }
      throw AwsFaults.of(cause, action, "the table " + stack.table());
    }
  }
}
