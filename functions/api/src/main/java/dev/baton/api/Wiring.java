package dev.baton.api;

import dev.baton.api.audit.AuditRoutes;
import dev.baton.api.audit.Auditor;
import dev.baton.api.console.SignInRoutes;
import dev.baton.api.console.SignIns;
import dev.baton.api.doctor.DoctorRoutes;
import dev.baton.api.plane.PlaneRoutes;
import dev.baton.api.plane.Site;
import dev.baton.bundle.contract.BundleContract;
import dev.baton.capacity.contract.CapacityContract;
import dev.baton.deploy.contract.DeployContract;
import dev.baton.move.contract.MoveContract;
import dev.baton.notify.contract.Reach;
import dev.baton.notify.contract.WebhookRoutes;
import dev.baton.notify.contract.WebhookWatch;
import dev.baton.shared.Lists;
import dev.baton.shared.Platform;
import dev.baton.shared.attention.Attention;
import dev.baton.shared.attention.Watch;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.box.BlobUrls;
import dev.baton.shared.box.Mailbox;
import dev.baton.shared.box.Registrar;
import dev.baton.shared.box.Roster;
import dev.baton.shared.box.Routers;
import dev.baton.shared.http.Contract;
import dev.baton.shared.http.Route;
import dev.baton.shared.secrets.AppSecrets;
import dev.baton.shared.secrets.Credentials;
import dev.baton.shared.secrets.SecretStore;
import dev.baton.terraform.contract.TerraformContract;
import java.util.ArrayList;
import java.util.List;

/** Builds every route of the API. */
record Wiring(Roster roster, List<Contract> kinds, List<Route> operators, AgentRoutes agents) {

  static Wiring of(
      Platform unwatched,
      SecretStore unwatchedSecrets,
      Blobs blobs,
      Credentials credentials,
      Site site,
      Reach reach) {
    Auditor auditor = new Auditor(unwatched);
    Platform platform = auditor.platform();
    SecretStore secretStore = auditor.secrets(unwatchedSecrets);
    AppSecrets secrets = new AppSecrets(secretStore);
    Roster roster = new Roster(platform, secretStore);
    Registrar registrar = new Registrar(platform, roster, secretStore);
    Mailbox mailbox = new Mailbox(platform, secrets);
    List<Contract> others =
        List.of(
            new DeployContract(platform),
            new BundleContract(platform, roster, secrets),
            new TerraformContract(platform, secrets, blobs),
            new CapacityContract(platform));
    List<Contract> kinds =
        Lists.plus(others, new MoveContract(platform, roster, registrar, secrets, others));

    List<Watch> watches = kinds.stream().flatMap(it -> it.watch().stream()).toList();
    Attention attention =
        new Attention(platform, roster, Lists.plus(watches, new WebhookWatch(platform)));
    List<Route> routes = new ArrayList<>();
    routes.addAll(new OperationRoutes(platform, kinds).routes());
    routes.addAll(new AppRoutes(platform, kinds).routes());
    routes.addAll(new FreezeRoutes(platform).routes());
    routes.addAll(new AuditRoutes(platform).routes());
    routes.addAll(new BoxRoutes(platform, roster, registrar, mailbox, kinds).routes());
    routes.addAll(new AttentionRoutes(platform, attention).routes());
    routes.addAll(new WebhookRoutes(platform, secretStore, reach, attention).routes());
    routes.addAll(new SecretRoutes(secrets).routes());
    routes.addAll(new TokenRoutes(platform).routes());
    routes.addAll(
        new SignInRoutes(new SignIns(platform), it -> Authenticator.presented(it.headers()))
            .routes());
    routes.addAll(new CredentialRoutes(secretStore, credentials).routes());
    routes.addAll(new DoctorRoutes(platform, roster, credentials).routes());
    routes.addAll(new PlaneRoutes(platform, site, secretStore, blobs, kinds).routes());
    kinds.forEach(kind -> routes.addAll(kind.routes()));

    AgentRoutes agents =
        new AgentRoutes(
            registrar, mailbox, new Routers(platform, roster), new BlobUrls(blobs), kinds);
    routes.addAll(new OpenApiRoutes(kinds, () -> endpoints(routes, agents, kinds)).routes());
    return new Wiring(roster, kinds, auditor.audited(routes), agents);
  }

  List<Endpoint> endpoints() {
    return endpoints(operators, agents, kinds);
  }

  private static List<Endpoint> endpoints(
      List<Route> operators, AgentRoutes agents, List<Contract> kinds) {
    List<Endpoint> all = new ArrayList<>();
    operators.forEach(route -> all.add(Endpoint.of(Endpoint.Audience.OPERATOR, route)));
    all.addAll(agents.endpoints());
    kinds.stream()
        .flatMap(kind -> kind.routesOfAnyToken().stream())
        .forEach(route -> all.add(Endpoint.of(Endpoint.Audience.RUNNER, route)));
    return List.copyOf(all);
  }
}
