package dev.baton.shared.box;

import static java.util.Objects.requireNonNull;

import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.box.wire.BoxToken;
import dev.baton.shared.secrets.SecretStore;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Changes the roster. Each change is one signed, conditional write, and may be asked for twice. */
public final class Registrar {
  private static final Duration TOKEN_LIFE = Duration.ofHours(24);
  private static final int FENCES_KEPT = 20;

  private final Platform platform;
  private final Table table;
  private final Roster roster;
  private final SecretStore secrets;

  /** A new join token. Only its hash is stored. */
  public record Invited(BoxToken token, Instant expiresAt) {}

  public Registrar(Platform platform, Roster roster, SecretStore secrets) {
    this.platform = platform;
    this.table = new Table(platform);
    this.roster = roster;
    this.secrets = secrets;
  }

  /** Voids any earlier token. A box that is enrolled stays so until the new token is used. */
  public Invited invite(String name, String region) {
    BoxToken token = BoxToken.fresh(BoxToken.Purpose.JOIN, name, platform.random());
    var invitation =
        new Box.Invitation(token.secretSha256(), region, platform.now().plus(TOKEN_LIFE));
    change(
        name,
        found ->
            found
                .filter(box -> box.enrollment() != null)
                .map(box -> box.invited(invitation))
                .orElse(
                    new Box(
                        name,
                        region,
                        Box.State.INVITED,
                        null,
                        invitation,
                        null,
                        found.map(Box::fenced).orElse(List.of()),
                        false)));
    return new Invited(token, invitation.expiresAt());
  }

  /**
   * Spends a join token. The same agent may ask again; no other can use the token.
   *
   * @param replaceable is shown a box that has enrolled before, and refuses by throwing
   */
  public Box join(BoxToken token, String secretSha256, Consumer<Box> replaceable) {
    var fresh =
        new Box.Enrollment(
            "enr-" + platform.newId(), secretSha256, token.secretSha256(), platform.now());
    return change(
        token.box(),
        found -> joined(found.orElseThrow(Registrar::badToken), token, fresh, replaceable));
  }

  private Box joined(Box box, BoxToken token, Box.Enrollment fresh, Consumer<Box> replaceable) {
    Box.Enrollment current = box.enrollment();
    if (current != null
        && Roster.sameHash(current.joinSha256(), token)
        && current.secretSha256().equals(fresh.secretSha256())) {
      return box;
    }
    Box.Invitation invitation = box.invitation();
    if (invitation == null
        || !Roster.sameHash(invitation.tokenSha256(), token)
        || !platform.now().isBefore(invitation.expiresAt())) {
      throw badToken();
    }
    if (current != null) {
      replaceable.accept(box);
    }
    return new Box(
        box.name(), invitation.region(), Box.State.ACTIVE, fresh, null, null, box.fenced(), false);
  }

  /** Fences the enrollment that it finds, and never a later one. The first reason stands. */
  public Box fence(String name, String reason, String by) {
    Box before = roster.get(name);
    if (before.state() == Box.State.FENCED) {
      return before;
    }
    Member member = before.member();
    Box.Fence fence = new Box.Fence(reason, by, platform.now());
    return change(
        name,
        found -> {
          Box box = found.orElseThrow();
          if (box.state() == Box.State.FENCED
              && Objects.equals(box.enrollment(), before.enrollment())) {
            return box;
          }
          box.hasLost(member)
              .ifPresent(
                  why -> {
                    throw Refusal.conflict("stale", why);
                  });
          List<Box.Enrollment> fenced =
              Stream.concat(Stream.ofNullable(box.enrollment()), box.fenced().stream())
                  .limit(FENCES_KEPT)
                  .toList();
          return new Box(
              name, box.region(), Box.State.FENCED, box.enrollment(), null, fence, fenced, false);
        });
  }

  public Box setDraining(String name, boolean draining) {
    return change(
        name,
        found ->
            found.orElseThrow(() -> Roster.unknown(name)).requireActive().withDraining(draining));
  }

  /** Voids the box's credential and token, unless it has changed since it was judged removable. */
  public Box remove(Box judged) {
    Box removed =
        new Box(
            judged.name(),
            judged.region(),
            Box.State.REMOVED,
            null,
            null,
            null,
            judged.fenced(),
            false);
    return change(
        judged.name(),
        found -> {
          if (found.filter(box -> box.equals(judged) || box.equals(removed)).isEmpty()) {
            throw Refusal.conflict(
                "stale", "the box " + judged.name() + " has just changed: look at it first");
          }
          return removed;
        });
  }

  private Box change(String name, Function<Optional<Box>, Box> change) {
    AtomicReference<Optional<Box>> before = new AtomicReference<>(Optional.empty());
    Row<Signed> after =
        table.update(
            () -> {
              Row<Signed> row = Signed.read(table, name);
              before.set(roster.open(row));
              return row;
            },
            stored -> {
              Optional<Box> found = requireNonNull(before.get());
              Box changed = change.apply(found);
              return found.equals(Optional.of(changed))
                  ? stored
                  : RosterKeys.sign(Json.write(changed), secrets, platform.random());
            });
    return Json.read(after.value().entry(), Box.class);
  }

  private static Refusal badToken() {
    return new Refusal(
        Refusal.Reason.UNAUTHENTICATED,
        "invalid_join_token",
        "this join token is unknown, used, replaced or over a day old: get a new one with `baton"
            + " box add`");
  }
}
