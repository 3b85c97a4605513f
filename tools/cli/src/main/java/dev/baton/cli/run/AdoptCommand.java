package dev.baton.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.client.ApiClient;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.Session;
import dev.baton.cli.command.StartOptions;
import dev.baton.cli.folder.Disk;
import dev.baton.cli.folder.Home;
import dev.baton.cli.folder.LocalState;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import dev.baton.shared.Names;
import dev.baton.shared.Plural;
import dev.baton.terraform.contract.model.State;
import dev.baton.terraform.contract.model.StateFacts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code baton run adopt}. */
@Command(
    name = "adopt",
    description = {
      "Take over a deployment's state, module and values, and point its folder at Baton's backend.",
      "If it is interrupted, the same command finishes it."
    },
    footer = "  baton run adopt lab --module infra --var region=eu-west-1 --ttl 3d")
final class AdoptCommand implements Callable<Integer> {
  private final Session session;

  @Parameters(paramLabel = "NAME", description = "The new run.")
  String name = "";

  @Option(names = "--app", paramLabel = "APP", description = "Its app (default: default).")
  String app = "default";

  @Mixin ModuleOptions module = new ModuleOptions();

  @Option(
      names = "--state-from",
      paramLabel = "DIR",
      description = "The folder with terraform.tfstate (default: the module's).")
  @Nullable Path stateFrom;

  @Mixin Terms terms = new Terms();
  @Mixin StartOptions start = new StartOptions();

  AdoptCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    String path = Call.runPath(name) + "/adoptions";
    Call.requireKey(start.key());
    ObjectNode request = terms.request().put("app", Names.app(app)).put("check", !module.noCheck);
    Attempts attempts = new Attempts(session, session.api(), start, start.deadline(session));
    try {
      Home home = Home.of(module.configuration(), stateFrom);
      HandOver handOver = new HandOver(attempts, home, name);
      Optional<Exit> finished = new Resumption(handOver).finishEarlier();
      return finished.isPresent() ? finished.get().code() : adopt(handOver, path, request);
    } catch (IOException e) {
      throw Failure.usage("unreadable_file", Disk.explain(e));
    }
  }

  /** The module is read before the lock is taken, so that no reading can drop it. */
  private int adopt(HandOver handOver, String path, ObjectNode request) throws IOException {
    Home home = handOver.home();
    Attempts attempts = handOver.attempts();
    home.check(session.output()::warn);
    try (Kit kit = module.pack(home, app, session);
        LocalState local = LocalState.lock(home)) {
      LocalState.Print print = local.print();
      State state = new State(print.state(), local.scan());
      terms.settleSlot(request, kit.variables().slot(), session.output());
      request.set("recipe", Json.tree(kit.recipe()));
      request.set("state", Json.tree(state));
      List<Parcel> parcels = Lists.plus(kit.parcels(), new Parcel(print.state(), local::openState));
      if (print.backup() != null) {
        request.set("backup", Json.tree(print.backup()));
        parcels = Lists.plus(parcels, new Parcel(print.backup(), local::openBackup));
      }
      kit.tell(session.output());
      if (start.isDryRun()) {
        return kit.show(session, would(attempts.api(), state.facts()), request);
      }
      JsonNode operation =
          attempts.begin(
              path, request, List.of(app, home.state().toString(), state.facts().lineage()));
      return handOver.from(operation, local, print, parcels).code();
    }
  }

  private String would(ApiClient api, StateFacts facts) {
    if (Lookup.run(api, name).filter(it -> it.has("backend")).isPresent()) {
      throw new Failure(Exit.REFUSED, "adopt_refused", "there is a run " + name + " already");
    }
    return "Would adopt %s as %s.".formatted(Plural.of(facts.resources(), "object"), name);
  }
}
