import { h } from "preact";
import { call, url } from "../lib/api.js";
import { CALM_MS, LIVE_MS, ONCE, usePoll } from "../lib/poll.js";
import { capital, titleOf } from "../lib/words.js";
import { badge } from "../parts/badge.js";
import { Changes } from "../parts/changes.js";
import { Confirm } from "../parts/confirm.js";
import { command, Facts, link, Notice, Page, prose, Section, timely } from "../parts/layout.js";
import { loaded } from "../parts/loaded.js";
import { Machines, sight } from "../parts/machines.js";
import { Timeline } from "../parts/timeline.js";
import { lasted, when } from "../parts/when.js";

/** @import { Polled } from "../lib/poll.js" */

/** @param {Explanation} explanation */
function actionButtons({ operation, actions }) {
  const buttons = actions.map(({ action, consequence }) =>
    h(
      Confirm,
      {
        key: action,
        label: capital(action),
        title: `${titleOf(operation)}: ${action} it?`,
        look: action === "abort" ? "danger" : "primary",
        act: (key) => call("POST", url`/operations/${operation.id}/${action}`, { key }),
      },
      action !== "abort" &&
        operation.waiting &&
        h("p", null, prose(operation.waiting.reason, timely)),
      h("p", null, consequence),
    ),
  );
  return buttons.length > 0 && h("div", { class: "buttons" }, buttons);
}

/** @param {Explanation} explanation */
function notices({ operation, uncertain, next, actions }) {
  const { id, app, state, waiting, error, warnings = [] } = operation;
  const calls = uncertain.map(({ effect, sentAt }) =>
    h("p", null, h("code", null, effect), ", ", when(sentAt, "sent")),
  );
  return [
    waiting &&
      h(
        Notice,
        { tone: "warn", title: "It waits for a person" },
        h("p", null, prose(waiting.reason, timely)),
        waiting.next === `baton op approve ${id}` &&
          !actions.some(({ action }) => action === "approve") &&
          h(
            "p",
            null,
            prose(
              `Your token may not approve it. Send this page to someone whose token has \`${app}:approve\`.`,
            ),
          ),
        command(next),
      ),
    error &&
      h(
        Notice,
        {
          tone: state === "failed" ? "bad" : "quiet",
          title: state === "failed" ? "It failed" : "It was aborted",
        },
        h("p", null, prose(error.message)),
        command(next),
      ),
    waiting &&
      calls.length > 0 &&
      h(Notice, { tone: "warn", title: "These may or may not have happened" }, calls),
    warnings.length > 0 &&
      h(
        Notice,
        { tone: "quiet", title: "Warnings" },
        warnings.map((it) => h("p", null, prose(it))),
      ),
  ];
}

/**
 * Asks for looks at the provider. The page's own polling brings their results.
 * @param {{id: string, observation: Observation | undefined}} props
 */
function Provider({ id, observation }) {
  usePoll(url`/operations/${id}/explanation`, CALM_MS, "POST");
  return observation ? h(Section, { title: "What Baton sees" }, sight(observation)) : null;
}

/** @param {Explanation} explanation */
function body(explanation) {
  const { operation, observation } = explanation;
  const { id, kind, app, resource, requestedBy, requestedAt, committed, endedAt } = operation;
  const proposal = (kind === "deploy" || kind === "rollback") && !committed && !endedAt;
  return [
    h(Facts, {
      of: {
        App: link("apps", app),
        "Asked by": requestedBy,
        Started: when(requestedAt),
        [endedAt ? "Took" : "So far"]: lasted(requestedAt, endedAt),
      },
    }),
    notices(explanation),
    actionButtons(explanation),
    proposal &&
      h(Section, { title: "What it changes" }, h(Changes, { app, of: { operation: id } })),
    !endedAt &&
      (resource.startsWith("fly/")
        ? h(Section, { title: "Machines" }, h(Machines, { app }))
        : h(Provider, { id, observation })),
    h(Section, { title: "Steps" }, h(Timeline, { operation })),
  ];
}

/** @param {{id: string}} props */
export function OperationPage({ id }) {
  /** @type {Polled<Explanation>} */
  const polled = usePoll(url`/operations/${id}/explanation`, (/** @type {Explanation} */ it) =>
    it.operation.endedAt ? ONCE : LIVE_MS,
  );
  const operation = polled.data?.operation;
  return h(
    Page,
    {
      title: operation ? titleOf(operation) : "Operation",
      above: h("code", null, id),
      badge: operation && badge(operation.state),
    },
    loaded(polled, body),
  );
}
