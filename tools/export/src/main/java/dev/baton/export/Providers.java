package dev.baton.export;

import dev.baton.shared.Refusal;
import dev.baton.shared.plane.CarriedItem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Notes what a file has at Fly and at Google, which a stand-in on either side cannot take over. */
final class Providers implements ExportFile.Visitor {
  private final List<Provider> all =
      List.of(
          new Provider("fly", "Fly", "claim#fly/", "machines", new ArrayList<>()),
          new Provider(
              "google", "Google", "claim#capacity/", "requests and VMs", new ArrayList<>()));
  private final Set<Provider> used = Collections.newSetFromMap(new IdentityHashMap<>());

  private record Provider(
      String id, String name, String claims, String things, List<String> inFlight) {}

  @Override
  public void item(CarriedItem item) {
    for (Provider provider : all) {
      if (item.partition().startsWith(provider.claims())) {
        used.add(provider);
        item.running().ifPresent(run -> provider.inFlight().add(run.id()));
      }
    }
  }

  /**
   * Returns what to tell the user.
   *
   * @param consent to go on where the target would misjudge what it cannot see
   */
  List<String> judge(List<String> sourceStandIns, List<String> targetStandIns, boolean consent) {
    List<String> notes = new ArrayList<>();
    for (Provider it : all.stream().filter(used::contains).toList()) {
      if (sourceStandIns.contains(it.id())) {
        String note =
            "The source used its built-in stand-in for %s. The %s of that stay behind, and mean nothing here."
                .formatted(it.name(), it.things());
        if (!it.inFlight().isEmpty() && !consent) {
          throw refusal(
              note + " " + it.inFlight().get(0) + " is in flight on them: let it end there");
        }
        notes.add(note);
      } else if (targetStandIns.contains(it.id())) {
        String note =
            "The source used %s, and this plane has only a stand-in, to which those %s look gone while they go on billing."
                .formatted(it.name(), it.things());
        if (!consent) {
          throw refusal(note + " Start `baton dev` with credentials for " + it.name());
        }
        notes.add(note);
      }
    }
    notes.add(
        "Providers' credentials are not in an export. On AWS, run `baton credential set fly"
            + " --stdin`, and the same for google, before you resume.");
    return notes;
  }

  private static Refusal refusal(String problem) {
    return Refusal.conflict("provider_switch", problem + ", or give --switch-provider.");
  }
}
