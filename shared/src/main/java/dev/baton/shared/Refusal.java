package dev.baton.shared;

import static java.util.Objects.requireNonNull;

/** A request that was turned down with nothing changed. The message is written for the user. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Why, in the terms that a client acts on. */
  public enum Reason {
    INVALID(400),
    UNAUTHENTICATED(401),
    FORBIDDEN(403),
    UNKNOWN(404),
    WRONG_METHOD(405),
    CONFLICT(409),
    STALE(412),
    TOO_LARGE(413),
    /** Something of Baton's own is in the way and will be gone in a moment. */
    NOT_YET(429);

    private final int status;

    Reason(int status) {
      this.status = status;
    }

    public int httpStatus() {
      return status;
    }
  }

  private final Reason reason;
  private final String code;

  public Refusal(Reason reason, String code, String message) {
    super(message, null, false, false);
    this.reason = reason;
    this.code = code;
  }

  public static Refusal invalid(String code, String message) {
    return new Refusal(Reason.INVALID, code, message);
  }

  public static Refusal unknown(String code, String message) {
    return new Refusal(Reason.UNKNOWN, code, message);
  }

  public static Refusal conflict(String code, String message) {
    return new Refusal(Reason.CONFLICT, code, message);
  }

  /** For a request that a client is simply to send again. */
  public static Refusal notYet(String message) {
    return new Refusal(Reason.NOT_YET, "busy", message);
  }

  public static Refusal unauthenticated(String message) {
    return new Refusal(Reason.UNAUTHENTICATED, "unauthenticated", message);
  }

  public static Refusal forbidden(String message) {
    return new Refusal(Reason.FORBIDDEN, "forbidden", message);
  }

  public static Refusal tooLarge(String message) {
    return new Refusal(Reason.TOO_LARGE, "too_large", message);
  }

  public Reason reason() {
    return reason;
  }

  /** A stable name in snake case, for scripts. */
  public String code() {
    return code;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
