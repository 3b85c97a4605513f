import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call, Failure, url } from "../lib/api.js";
import { useMay } from "../lib/self.js";
import { count } from "../lib/words.js";
import { badge } from "./badge.js";
import { Changes, changeList } from "./changes.js";
import { Confirm } from "./confirm.js";
import { link, Notice, prose, Row } from "./layout.js";
import { loaded } from "./loaded.js";
import { when } from "./when.js";

/** @import { Polled } from "../lib/poll.js" */
/** @typedef {{app: App, release: Release}} Props */

/** @param {Props & {onShown: (shown: boolean) => void}} props */
function RollbackPlan({ app, release, onShown }) {
  const [plan, setPlan] = useState(/** @type {Polled<Plan>} */ ({}));
  useEffect(() => {
    /** @type {Promise<Plan>} */
    const asked = call("POST", url`/apps/${app.app}/rollbacks/plan`, {
      body: { to: release.number },
    });
    asked.then(
      (data) => setPlan({ data }),
      (thrown) => setPlan({ failure: Failure.of(thrown) }),
    );
  }, []);
  useEffect(() => {
    onShown(plan.data !== undefined);
    return () => onShown(false);
  }, [plan]);

  if (plan.failure) {
    return h(
      Notice,
      { tone: "bad", title: "There is no plan: cancel, and try again" },
      h("p", null, prose(plan.failure.message)),
    );
  }
  const waiting = app.operations.find(
    (it) => it.resource === `fly/${app.app}` && it.waiting && !it.committed,
  );
  return loaded(plan, ({ changes, warnings = [] }) => [
    changeList(changes),
    waiting &&
      h(Notice, {
        tone: "warn",
        title: `The ${waiting.kind} that is waiting is aborted to make way.`,
      }),
    warnings
      .filter((warning) => !(waiting && warning.includes(waiting.id)))
      .map((warning) => h("p", { class: "notice warn" }, h("span", null, prose(warning)))),
  ]);
}

/** @param {Props} props */
function Rollback({ app, release }) {
  const [shown, onShown] = useState(false);
  /** @param {string} key */
  async function act(key) {
    /** @type {Operation} */
    const started = await call("POST", url`/apps/${app.app}/rollbacks`, {
      body: { to: release.number },
      key,
    });
    location.hash = url`#/operations/${started.id}`;
  }
  return h(
    Confirm,
    {
      label: "Roll back",
      title: `Roll ${app.app} back to release ${release.number}?`,
      act,
      blocked: !shown,
    },
    h(
      "p",
      null,
      "Its image and configuration become a new release, with today's secrets. The present machines go once the others are proved; one with a volume is restarted in place. Data and migrations are not rolled back, and a freeze does not stop it.",
    ),
    h(RollbackPlan, { app, release, onShown }),
  );
}

/** @param {Props} props */
export function ReleaseRow({ app, release }) {
  const { number, operation, image, committedAt, machines, requestedBy, current, rollbackOf } =
    release;
  const [open, setOpen] = useState(false);
  // A deploy that failed after routing never committed, so the way back is the current release.
  const mayRollBack = useMay("deploy", app.app) && (!current || app.kept !== undefined);
  return h(
    Row,
    {
      title: link("operations", operation, `Release ${number}`),
      badge: [current && badge("current"), release.standbyUntil && badge("standing by")],
      facts: [
        image && h("code", null, image),
        rollbackOf !== undefined && `rollback to ${rollbackOf}`,
        count(machines.length, "machine"),
        `by ${requestedBy}`,
        when(committedAt),
      ],
      aside: mayRollBack && h(Rollback, { app, release }),
    },
    h(
      "details",
      {
        onToggle: (/** @type {{currentTarget: HTMLDetailsElement}} */ event) =>
          setOpen(event.currentTarget.open),
      },
      h("summary", null, "What changed"),
      open && h(Changes, { app: app.app, of: { to: String(number) } }),
    ),
  );
}
