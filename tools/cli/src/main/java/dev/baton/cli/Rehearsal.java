package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.cli.client.Time;
import dev.baton.cli.command.Session;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Runs a few commands against a canned reply on loopback, so that the launcher learns which classes
 * to archive. It reaches no control plane and changes nothing.
 */
public final class Rehearsal {
  private static final List<String> COMMANDS = List.of("status", "status --json", "op wait op-1");

  /** One document that passes for the reply to each of their calls. */
  private static final String REPLY =
      """
      {"apps": [{"app": "shop", "release": {"number": 1, "machines": ["a"]}, "kept": ["b"],
                 "operations": [{"id": "op-1", "kind": "deploy", "state": "running"}],
                 "instances": [{"name": "db", "state": "serving"}], "runs": [{"name": "lab"}],
                 "capacity": [{"name": "gpus"}]}],
       "boxes": [{"name": "edge", "state": "active", "lastSeen": "2026-01-01T00:00:00.1Z"}],
       "attention": [{"urgent": true}], "events": [],
       "id": "op-1", "kind": "deploy", "state": "succeeded"}
      """;

  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    play(System.out);
    Main.main(new String[] {"--version"});
  }

  /** Returns the commands' exit codes. */
  static List<Integer> play(PrintStream out) throws IOException {
    try (ServerSocket server =
        new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      Thread serving = new Thread(() -> serve(server));
      serving.setDaemon(true);
      serving.start();
      Map<String, String> environment =
          Map.of(
              "BATON_URL", "http://127.0.0.1:" + server.getLocalPort(), "BATON_TOKEN", "rehearsal");
      List<Integer> exits = new ArrayList<>();
      for (String command : COMMANDS) {
        String[] args = command.split(" ", -1);
        var output = Main.output(args, environment, out, out);
        exits.add(
            Main.run(
                new Session(environment, InputStream.nullInputStream(), output, Time.SYSTEM),
                args));
      }
      return exits;
    }
  }

  private static void serve(ServerSocket server) {
    String head = "HTTP/1.1 200 OK\r\nContent-Length: " + REPLY.length() + "\r\n\r\n";
    while (!server.isClosed()) {
      try (Socket client = server.accept()) {
        var request = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
        // The connection stays open between calls, as a control plane's does.
        for (String line = request.readLine(); line != null; line = request.readLine()) {
          if (line.isEmpty()) {
            client.getOutputStream().write((head + REPLY).getBytes(UTF_8));
          }
        }
      } catch (IOException closed) {
        return;
      }
    }
  }
}
