package dev.baton.export;

/** An export or import that stopped half-way, with the plane still halted. It can be run again. */
public final class Unfinished extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String code;

  Unfinished(String code, String message) {
    super(message, null, false, false);
    this.code = code;
  }

  public String code() {
    return code;
  }
}
