package dev.baton.cli.init;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.client.Endpoint;
import dev.baton.cli.client.LoginFile;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.Text;
import dev.baton.cli.setup.Logins;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code baton init}. */
@Command(
    name = "init",
    description = {
      "Make an admin token for a deployed stack, with your AWS credentials, and log in.",
      "Run again, it makes another and leaves the first good, unless you give --replace."
    },
    footer = "  baton init --stack baton --region eu-west-1")
public final class InitCommand implements Callable<Integer> {
  private static final String NEXT =
      """
      Next:
        fly tokens create org | baton credential set fly --stdin
        baton doctor
        baton token create ci --scope APP:deploy\
      """;

  private final Session session;

  @Option(
      names = "--stack",
      required = true,
      paramLabel = "NAME",
      description = "The stack that `sam deploy` made.")
  String name = "";

  @Option(
      names = "--region",
      paramLabel = "R",
      description = "Its region (default: AWS_REGION, else the profile's).")
  @Nullable String region;

  @Option(
      names = "--profile",
      paramLabel = "P",
      description = "The AWS profile (default: AWS's own variables, else its default profile).")
  @Nullable String profile;

  @Option(
      names = "--replace",
      description = "End the token named admin, as when it has leaked, and make its successor.")
  boolean replace;

  @Option(names = "--dry-run", description = "Check the stack, and make no token.")
  boolean dryRun;

  InitCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    if (!name.matches("[A-Za-z][A-Za-z0-9-]{0,127}")) {
      throw Failure.usage(
          "invalid_name",
          Names.quote(name)
              + " cannot name a stack: use up to 128 letters, digits and hyphens, and begin with a"
              + " letter");
    }
    AwsLogin aws = new AwsLogin(session.environment(), region, profile);
    BatonStack stack = BatonStack.find(aws, name);
    if (stack.lastUpdateFailed()) {
      session.output().warn("the stack's last update failed: it is " + stack.status() + ".");
    }
    if (replace && stack.hasOwnToken()) {
      session
          .output()
          .warn(
              "the admin token that the stack's parameter AdminTokenSha256 stands for goes on"
                  + " working: to end it, empty it in samconfig.toml and run `sam deploy`.");
    }
    requireApi(stack);

    ObjectNode result =
        Json.object().put("stack", name).put("region", aws.region()).put("url", stack.url());
    try (TokenTable table = new TokenTable(aws, stack, session)) {
      boolean exists = table.hasAdmin();
      if (dryRun) {
        result.put("dryRun", true).put("adminExists", exists);
        session.output().result(result, plan(stack, exists));
        return Exit.DONE.code();
      }
      return handOver(stack, table.issue(replace), result).code();
    }
  }

  /** Finds out before anything is written, by the API's refusal of a token that nobody has. */
  private void requireApi(BatonStack stack) {
    try {
      new Logins(session).whoami(new Endpoint(stack.url(), "none"));
    } catch (Failure failure) {
      if (failure.code().equals("unauthenticated")) {
        return;
      }
      if (!failure.code().equals("bad_reply")) {
        throw failure.advising("No token was made.");
      }
    }
    throw BatonStack.notBatons(name, "what answers at " + stack.url() + " is not Baton's API");
  }

  private String plan(BatonStack stack, boolean exists) {
    String effect = replace ? ", and end the one named admin" : ", and leave the earlier ones good";
    return "Would make an admin token for %s%s.".formatted(stack.url(), exists ? effect : "");
  }

  /** The token exists from here on and is stored nowhere else, so it is shown whatever fails. */
  private Exit handOver(BatonStack stack, TokenTable.Made issued, ObjectNode result) {
    Endpoint login = new Endpoint(stack.url(), issued.token());
    String token = issued.name();
    result.put("name", token).put("token", login.token()).put("replaced", issued.replaced());
    Text text =
        new Text()
            .line(
                "Made the token %s for %s. Keep it safe: it is not shown again."
                    .formatted(token, login))
            .line("  " + login.token());
    if (issued.replaced()) {
      text.line("The earlier token named admin no longer works.");
    } else if (!token.equals("admin")) {
      text.line(
          "The token named admin still works. If it is lost, run `baton token revoke admin`.");
    }

    Logins logins = new Logins(session);
    try {
      logins.whoami(login);
    } catch (Failure failure) {
      String message = "the API did not take the new token: " + failure.getMessage();
      session
          .output()
          .note("baton: " + message + "\nOnce it does, run `baton login " + login + "`.");
      result.putObject("error").put("code", failure.code()).put("message", message);
      session.output().result(result, text.toString());
      return failure.exit() == Exit.UNREACHABLE ? Exit.UNREACHABLE : Exit.FAILED;
    }
    try {
      LoginFile file = LoginFile.required(session.environment());
      logins.keep(file, login, false);
      result.put("file", file.path().toString());
      text.line("You are logged in with it, in " + file.path() + ".");
    } catch (Failure failure) {
      session.output().warn("you are not logged in: " + failure.getMessage());
    }
    session.output().result(result, text.heading(NEXT).toString());
    return Exit.DONE;
  }
}
