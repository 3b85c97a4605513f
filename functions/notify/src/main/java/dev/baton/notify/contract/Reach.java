package dev.baton.notify.contract;

import dev.baton.shared.Log;
import dev.baton.shared.Refusal;
import java.util.Map;

/** Which targets a control plane may send to, and how it finds their addresses. */
public record Reach(AddressPolicy policy, Resolver resolver) {
  /** Judges addresses, and looks no name up. */
  public static final Reach WITHOUT_DNS = new Reach(AddressPolicy.PUBLIC_ONLY, Resolver.NONE);

  /** Refuses an allowance that is mistyped. */
  public static Reach from(Map<String, String> variables) {
    return new Reach(AddressPolicy.from(variables), Resolver.SYSTEM);
  }

  /** A function has other work, so with a mistyped allowance it starts and allows nothing. */
  public static Reach ofFunction(Map<String, String> variables, Log log) {
    try {
      return from(variables);
    } catch (Refusal mistyped) {
      log.write(Log.Level.ERROR, mistyped.getMessage());
      return from(Map.of());
    }
  }
}
