import { h } from "preact";
import { signOut } from "../lib/sign-in.js";

const SECTIONS = {
  "": "Home",
  operations: "Operations",
  boxes: "Boxes",
  runs: "Runs",
  capacity: "Capacity",
  audit: "Audit",
};

/** @param {{self: Self | undefined, path: string}} props */
export function Header({ self, path }) {
  const section = path.split("/")[0];
  const links = Object.entries(SECTIONS).map(([to, label]) =>
    h("a", { href: `#/${to}`, "aria-current": to === section ? "page" : undefined }, label),
  );
  return h(
    "header",
    null,
    h("span", { class: "brand" }, "Baton"),
    self && h("nav", { "aria-label": "Sections" }, links),
    self &&
      h(
        "div",
        { class: "self" },
        h("span", { title: self.scopes.join(", ") }, self.name),
        h("button", { type: "button", class: "plain", onClick: signOut }, "Sign out"),
      ),
  );
}
