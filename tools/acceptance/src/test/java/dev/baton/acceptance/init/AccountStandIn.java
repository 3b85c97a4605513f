package dev.baton.acceptance.init;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.baton.acceptance.support.ScriptedServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A stand-in for CloudFormation's DescribeStacks, STS's AssumeRole and the SSO portal, written from
 * their documentation. It checks no signature, and notes who signed for which region.
 */
final class AccountStandIn implements HttpHandler {
  private static final Pattern SIGNER = Pattern.compile("Credential=([^/]+)/\\d+/([^/]+)/");

  final Map<String, String> outputs = new TreeMap<>();
  final List<String> signers = new CopyOnWriteArrayList<>();
  volatile String status = "CREATE_COMPLETE";
  volatile String adminTokenSha256 = "";
  volatile String errorCode;

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    String form = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    if (exchange.getRequestURI().getPath().equals("/federation/credentials")) {
      ScriptedServer.reply(
          exchange,
          200,
          """
          {"roleCredentials": {"accessKeyId": "FROM-SSO", "secretAccessKey": "s",
           "sessionToken": "t", "expiration": 4102444800000}}\
          """);
      return;
    }
    Matcher signer = SIGNER.matcher(exchange.getRequestHeaders().getFirst("Authorization"));
    signers.add(signer.find() ? signer.group(1) + " " + signer.group(2) : "nobody");
    if (errorCode != null) {
      error(exchange, 403, errorCode, "it is not allowed");
    } else if (form.contains("Action=AssumeRole")) {
      result(
          exchange,
          "AssumeRole",
          """
          <Credentials><AccessKeyId>FROM-ROLE</AccessKeyId><SecretAccessKey>s</SecretAccessKey>
          <SessionToken>t</SessionToken><Expiration>2100-01-01T00:00:00Z</Expiration></Credentials>
          <AssumedRoleUser><Arn>arn:aws:sts::111122223333:assumed-role/ops/me</Arn></AssumedRoleUser>\
          """);
    } else if (form.matches(".*StackName=baton(&.*)?")) {
      result(exchange, "DescribeStacks", stack());
    } else {
      error(exchange, 400, "ValidationError", "Stack with id other does not exist");
    }
  }

  private String stack() {
    String members =
        outputs.entrySet().stream()
            .map(
                it ->
                    "<member><OutputKey>%s</OutputKey><OutputValue>%s</OutputValue></member>"
                        .formatted(it.getKey(), it.getValue()))
            .collect(joining());
    return """
    <Stacks><member><StackName>baton</StackName><StackStatus>%s</StackStatus><Outputs>%s</Outputs>
    <Parameters><member><ParameterKey>AdminTokenSha256</ParameterKey>
    <ParameterValue>%s</ParameterValue></member></Parameters></member></Stacks>
    """
        .formatted(status, members, adminTokenSha256);
  }

  private static void result(HttpExchange exchange, String action, String xml) throws IOException {
    reply(
        exchange,
        200,
        "<%1$sResponse><%1$sResult>%2$s</%1$sResult></%1$sResponse>".formatted(action, xml));
  }

  private static void error(HttpExchange exchange, int status, String code, String message)
      throws IOException {
    reply(
        exchange,
        status,
        "<ErrorResponse><Error><Type>Sender</Type><Code>%s</Code><Message>%s</Message></Error></ErrorResponse>"
            .formatted(code, message));
  }

  private static void reply(HttpExchange exchange, int status, String xml) throws IOException {
    try (exchange) {
      byte[] body = xml.getBytes(UTF_8);
      exchange.getResponseHeaders().add("Content-Type", "text/xml");
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
