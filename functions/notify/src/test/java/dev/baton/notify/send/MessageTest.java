package dev.baton.notify.send;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.notify.contract.Credential;
import dev.baton.shared.attention.Concern;
import dev.baton.shared.attention.Topic;
import org.junit.jupiter.api.Test;

class MessageTest {
  @Test
  void theSignatureIsThatOfTheStandardWebhooksTestVector() {
    byte[] key = new Credential("", "whsec_" + "MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw").key();
    assertThat(
            Message.signature(
                key, "msg_p5jXN8AQM9LWM0D4loKWxJek", 1614265330, "{\"test\": 2432232314}"))
        .isEqualTo("v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
  }

  @Test
  void aUsersTextCanNeitherMentionNorLinkNorAddALine() {
    String reason =
        "<!channel> <@U1> @here #general <https://a.example|x> www.b.example mailto:c"
            + " [d](//e) &lt;\nNext: rm";
    String text = SlackText.of(Concern.of(Topic.APP_FROZEN, "shop", reason, "baton unfreeze shop"));

    assertThat(text)
        .doesNotContain("<", ">", "@here", "@U1", "#general", "://", "www.b", ".example")
        .doesNotContain("mailto:c", "](")
        .contains("&lt;!channel&gt;", "&amp;lt;")
        .endsWith("\nNext: baton unfreeze shop")
        .hasLineCount(2);
    assertThat(text.replace("\u200b", "")).contains("@here #general", "www.b.example");
  }

  @Test
  void aCommandWithAHostNameIsNoLinkAndStillWorksInAShell() {
    Concern down =
        Concern.of(Topic.INSTANCE_DOWN, "db.example", "Down.", "baton instance show db.example");
    assertThat(SlackText.of(down.in("shop")))
        .isEqualTo("Baton, shop: Down.\nNext: baton instance show db\\.example");
  }
}
