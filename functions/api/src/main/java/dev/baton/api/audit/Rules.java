package dev.baton.api.audit;

import static dev.baton.api.audit.Rule.change;
import static dev.baton.api.audit.Rule.handOut;

import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What the audit says of each of the operators' routes. */
public final class Rules {
  /** By method and path. */
  public static final Map<String, Rule> NAMED = Collections.unmodifiableMap(named());

  private Rules() {}

  /** A route that nobody has named is audited all the same, unless it is a {@code GET}. */
  public static Rule of(String method, String path) {
    Rule unnamed = method.equals("GET") ? Rule.NONE : change(method.toLowerCase(Locale.ROOT), path);
    return NAMED.getOrDefault(method + " " + path, unnamed);
  }

  private static Map<String, Rule> named() {
    Map<String, Rule> rules = new HashMap<>();
    rules.put(
        "PUT /v1/apps/{app}/freeze",
        change("freeze", "app/{app}", "until").replying("freeze.until"));
    rules.put("DELETE /v1/apps/{app}/freeze", change("unfreeze", "app/{app}"));
    rules.put("PUT /v1/apps/*/freeze", change("freeze", "app/*", "until").replying("freeze.until"));
    rules.put("DELETE /v1/apps/*/freeze", change("unfreeze", "app/*"));
    rules.put("PUT /v1/apps/{app}/secrets/{name}", change("secret-set", "secret/{name}"));
    rules.put("POST /v1/boxes", change("box-add", "box/{name}", "region"));
    rules.put("POST /v1/boxes/{box}/fence", change("fence", "box/{box}"));
    rules.put("DELETE /v1/boxes/{box}", change("box-remove", "box/{box}"));
    rules.put("DELETE /v1/boxes/{box}/drain", change("undrain", "box/{box}"));
    rules.put(
        "POST /v1/runs/{name}/extensions",
        change("run-extend", "run/{name}", "by").replying("expiresAt"));
    rules.put("GET /v1/runs/{name}/state", handOut("run-pull", "run/{name}", "version"));
    rules.put("GET /v1/runs/{name}/backends/{id}/state", handOut("run-pull", "run/{name}"));
    rules.put("POST /v1/runs/{name}/backends/{id}/state", change("run-save", "run/{name}"));
    rules.put(
        "POST /v1/tokens", change("token-create", "token/{name}", "scopes").replying("expiresAt"));
    rules.put("POST /v1/console/links", change("console-link", "console"));
    rules.put("POST /v1/console/session", change("console-sign-in", "console"));
    rules.put("DELETE /v1/console/session", change("console-sign-out", "console"));
    rules.put("DELETE /v1/tokens/{name}", change("token-revoke", "token/{name}"));
    rules.put(
        "PUT /v1/apps/{app}/policy", change("policy-set", "policy/{app}", "requireSecondPerson"));
    rules.put("PUT /v1/credentials/{provider}", change("credential-set", "credential/{provider}"));
    rules.put(
        "POST /v1/webhooks", change("webhook-add", "webhook", "app", "on").replying("id", "host"));
    rules.put("DELETE /v1/webhooks/{id}", change("webhook-remove", "webhook/{id}"));
    rules.put("POST /v1/webhooks/{id}/tests", change("webhook-test", "webhook/{id}"));
    rules.put("POST /v1/plane/export", change("export-halt", "plane").replying("state"));
    rules.put("POST /v1/plane/halts/{halt}/exported", change("export", "plane", "checksum"));
    rules.put(
        "POST /v1/plane/halts/{halt}/secret-values",
        handOut("export-secrets", "halt/{halt}", "names"));
    rules.put(
        "POST /v1/plane/import", change("import-halt", "plane", "checksum").replying("state"));
    rules.put("POST /v1/plane/halts/{halt}/imported", change("import", "plane", "checksum"));
    rules.put("POST /v1/plane/clear", change("import-clear", "plane").replying("state"));
    rules.put(
        "POST /v1/plane/resume",
        change("resume", "plane", "restored", "discardExport").replying("state"));
    byTheEngine().forEach(route -> rules.put(route, Rule.ENGINE));
    noActs().forEach(route -> rules.put(route, Rule.NONE));
    return rules;
  }

  private static Stream<String> byTheEngine() {
    return Stream.of(
        "POST /v1/operations/{id}/abort",
        "POST /v1/operations/{id}/approve",
        "POST /v1/operations/{id}/retry",
        "POST /v1/operations/{id}/resolve",
        "POST /v1/deploys",
        "POST /v1/apps/{app}/rollbacks",
        "POST /v1/boxes/{box}/applies",
        "POST /v1/boxes/{box}/retirements",
        "POST /v1/boxes/{box}/drain",
        "POST /v1/instances",
        "PUT /v1/instances/{name}",
        "DELETE /v1/instances/{name}",
        "POST /v1/instances/{name}/snapshots",
        "POST /v1/instances/{name}/restores",
        "POST /v1/instances/{name}/moves",
        "POST /v1/instances/{name}/failovers",
        "POST /v1/runs/{name}/adoptions",
        "POST /v1/runs/{name}/updates",
        "POST /v1/runs/{name}/pushes",
        "POST /v1/runs/{name}/confirmation",
        "POST /v1/runs/{name}/checks",
        "POST /v1/runs/{name}/downs",
        "POST /v1/runs/{name}/unlock",
        "POST /v1/runs/{name}/backends/{id}/lock",
        "DELETE /v1/runs/{name}/backends/{id}/lock",
        "POST /v1/reaps",
        "POST /v1/capacity",
        "POST /v1/capacity/{name}/release");
  }

  private static Stream<String> noActs() {
    return Stream.of(
        "POST /v1/operations/{id}/explanation",
        "POST /v1/deploys/plan",
        "POST /v1/apps/{app}/rollbacks/plan",
        "POST /v1/apps/{app}/observation",
        "POST /v1/apps/{app}/machines",
        "POST /v1/boxes/{box}/plans",
        "POST /v1/boxes/{box}/proofs",
        "POST /v1/runs/{name}/uploads",
        "POST /v1/probes",
        "PUT /v1/plane/halts/{halt}/items",
        "PUT /v1/plane/halts/{halt}/secrets",
        "POST /v1/plane/halts/{halt}/links",
        "POST /v1/capacity-surveys");
  }
}
