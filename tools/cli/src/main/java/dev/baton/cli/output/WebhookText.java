package dev.baton.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Plural;

/** Webhooks, for people. */
public final class WebhookText {
  private WebhookText() {}

  /** Such as "hook-3f9a1c0b7d2e (hooks.slack.com)". */
  public static String name(JsonNode webhook) {
    return "%s (%s)".formatted(Text.of(webhook, "id"), Text.of(webhook, "host"));
  }

  public static String added(JsonNode webhook) {
    return interest(new Text().line("Added " + name(webhook) + "."), webhook)
        .field("secret", Text.of(webhook, "secret"))
        .heading("The secret is not shown again. Slack needs none; a receiver of your own checks")
        .line("signatures with it. Next: baton notify test " + Text.of(webhook, "id"))
        .toString();
  }

  public static String listing(JsonNode webhooks) {
    Text text = new Text();
    if (webhooks.isEmpty()) {
      text.line("No webhooks. Add one with `baton notify add URL`.");
    }
    for (JsonNode webhook : webhooks) {
      interest(text.heading(name(webhook)), webhook)
          .field("last", last(webhook.path("last")))
          .field("fails since", Text.time(webhook, "failingSince"))
          .field("pending", unlessZero(webhook, "pending"))
          .field("next try", Text.time(webhook, "retryAt"))
          .field("dropped", unlessZero(webhook, "dropped"));
    }
    return text.toString();
  }

  private static Text interest(Text text, JsonNode webhook) {
    return text.field("app", webhook.has("app") ? Text.of(webhook, "app") : "all")
        .field(
            "on",
            webhook.path("on").isEmpty() ? "all but reminders" : Text.list(webhook.path("on")));
  }

  private static String last(JsonNode result) {
    return result.isEmpty()
        ? "nothing has been sent"
        : "%s %s at %s: %s"
            .formatted(
                Text.of(result, "type"),
                result.path("delivered").asBoolean() ? "delivered" : "not delivered",
                Text.time(result, "at"),
                Text.of(result, "detail"));
  }

  private static String unlessZero(JsonNode webhook, String count) {
    long notices = webhook.path(count).asLong();
    return notices == 0 ? "" : Plural.of(notices, "notice");
  }
}
