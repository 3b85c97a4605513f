import { Fragment, h, render } from "preact";
import { usePlace } from "./lib/place.js";
import { SelfContext } from "./lib/self.js";
import { useStanding } from "./lib/sign-in.js";
import { AppPage } from "./pages/app.js";
import { AuditPage } from "./pages/audit.js";
import { BoxPage } from "./pages/box.js";
import { BoxesPage } from "./pages/boxes.js";
import { BundlePage } from "./pages/bundle.js";
import { CapacityPage } from "./pages/capacity.js";
import { HomePage } from "./pages/home.js";
import { InstancePage } from "./pages/instance.js";
import { OperationPage } from "./pages/operation.js";
import { OperationsPage } from "./pages/operations.js";
import { NotFoundPage, OutsidePage } from "./pages/outside.js";
import { RunsPage } from "./pages/runs.js";
import { Header } from "./parts/header.js";

/** @type {[RegExp, (names: string[]) => Children][]} */
const PAGES = [
  [/^$/, () => h(HomePage, null)],
  [/^operations$/, () => h(OperationsPage, null)],
  [/^operations\/([\w-]+)$/, ([id = ""]) => h(OperationPage, { id })],
  [/^apps\/([\w-]+)$/, ([name = ""]) => h(AppPage, { name })],
  [/^boxes$/, () => h(BoxesPage, null)],
  [/^boxes\/([\w-]+)$/, ([name = ""]) => h(BoxPage, { name })],
  [
    /^boxes\/([\w-]+)\/bundles\/(\w[\w.-]*)$/,
    ([box = "", name = ""]) => h(BundlePage, { box, name }),
  ],
  [/^instances\/(\w[\w.-]*)$/, ([name = ""]) => h(InstancePage, { name })],
  [/^runs$/, () => h(RunsPage, null)],
  [/^capacity$/, () => h(CapacityPage, null)],
  [/^audit$/, () => h(AuditPage, null)],
];

/** @param {string} path */
function pageAt(path) {
  const found = PAGES.find(([pattern]) => pattern.test(path));
  return found ? found[1](found[0].exec(path)?.slice(1) ?? []) : h(NotFoundPage, null);
}

function Console() {
  const standing = useStanding();
  const { path } = usePlace();
  const { self } = standing;
  return h(
    Fragment,
    null,
    h(Header, { self, path }),
    self
      ? h(SelfContext.Provider, { value: self, key: path }, pageAt(path))
      : h(OutsidePage, standing),
  );
}

render(h(Console, null), document.body);
