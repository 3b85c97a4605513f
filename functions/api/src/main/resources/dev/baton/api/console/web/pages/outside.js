import { h } from "preact";
import { session } from "../lib/api.js";
import { sentence } from "../lib/words.js";
import { command, Notice, Page, prose } from "../parts/layout.js";

/** @import { Standing } from "../lib/sign-in.js" */

/**
 * What is shown while nobody is signed in.
 * @param {Standing} standing
 */
export function OutsidePage({ out, failure }) {
  if (failure) {
    return h(
      Page,
      { title: "Baton cannot be reached" },
      h(
        Notice,
        { tone: "bad", title: sentence(failure.message) },
        h("p", null, prose("Check your connection, or run `baton doctor`.")),
      ),
      h(
        "div",
        { class: "buttons" },
        h("button", { type: "button", onClick: () => location.reload() }, "Try again"),
      ),
    );
  }
  if (out === undefined) return h(Page, { title: "Signing in…" });
  return h(
    Page,
    { title: "Sign in" },
    out && h("p", { class: "notice warn", role: "alert" }, h("span", null, prose(sentence(out)))),
    session.token() &&
      h(
        "div",
        { class: "card stack" },
        h("p", null, "This browser already has a session, which the link has not replaced."),
        h(
          "button",
          { type: "button", class: "primary", onClick: () => location.reload() },
          "Go on with it",
        ),
      ),
    h(
      "div",
      { class: "card stack" },
      h("p", null, "Run this where you use Baton, and open the link that it prints:"),
      command("baton console"),
      h(
        "p",
        null,
        "The link works once, within two minutes, and brings you back to the page that you asked for. For a phone, add ",
        prose("`--no-open`"),
        " and send the link there.",
      ),
    ),
  );
}

export function NotFoundPage() {
  return h(
    Page,
    { title: "No such page" },
    h("p", { class: "empty" }, "Check the link, or begin at ", h("a", { href: "#/" }, "Home"), "."),
  );
}
