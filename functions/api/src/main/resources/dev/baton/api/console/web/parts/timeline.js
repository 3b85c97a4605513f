import { Fragment, h } from "preact";
import { useState } from "preact/hooks";
import { url } from "../lib/api.js";
import { LIVE_MS, ONCE, usePoll } from "../lib/poll.js";
import { abridged, count } from "../lib/words.js";
import { badge } from "./badge.js";
import { prose } from "./layout.js";
import { loaded } from "./loaded.js";
import { lasted } from "./when.js";

/** @import { Polled } from "../lib/poll.js" */

const BRIEF_MS = 1000;

/**
 * @param {string} id
 * @returns {Polled<Steps>}
 */
export function useSteps(id) {
  return usePoll(url`/operations/${id}/steps`, (/** @type {Steps} */ { steps }) =>
    steps.at(-1)?.endedAt ? ONCE : LIVE_MS,
  );
}

/**
 * Most operations pass several steps that have nothing to do.
 * @param {Step} step
 */
function isIdle({ events, retries, commit, startedAt, endedAt }) {
  const brief = endedAt !== undefined && Date.parse(endedAt) - Date.parse(startedAt) < BRIEF_MS;
  return brief && events.length === 0 && retries === 0 && !commit;
}

/**
 * @param {Tone} tone
 * @param {string} title
 * @param {string} meaning
 */
function marker(tone, title, meaning) {
  return h("li", { class: `marker ${tone}` }, h("strong", null, title), " ", meaning);
}

/**
 * With its date, unless that is the day on which the operation began.
 * @param {string} at
 * @param {string} began
 */
function clock(at, began) {
  return at.slice(at.startsWith(began.slice(0, 10)) ? 11 : 0, 19).replace("T", " ");
}

/** @param {{step: Step, state: string | false, began: string}} props */
function StepItem({ step, state, began }) {
  const { startedAt, endedAt, retries, events, earlierEvents } = step;
  return h(
    "li",
    { class: `step ${state || "passed"}`, "aria-current": endedAt ? undefined : "step" },
    h(
      "div",
      { class: "head" },
      h("strong", null, step.step),
      state && badge(state),
      retries > 0 && badge(retries === 1 ? "1 retry" : `${retries} retries`, "warn"),
      h("span", { class: "took" }, lasted(startedAt, endedAt)),
    ),
    earlierEvents > 0 &&
      h(
        "p",
        { class: "meta" },
        prose(`${count(earlierEvents, "earlier line")}: see \`baton op show\`.`),
      ),
    events.map(({ sequence, at, message }) =>
      h(
        "p",
        { key: sequence, class: "line" },
        h("time", { dateTime: at }, clock(at, began)),
        h("span", null, prose(abridged(message))),
      ),
    ),
  );
}

/** @param {{operation: Operation}} props */
export function Timeline({ operation }) {
  const [all, setAll] = useState(false);
  return loaded(useSteps(operation.id), ({ steps, cut }) => {
    const last = steps.at(-1);
    const undo = steps.find(({ phase }) => phase === "undoing");
    // How it ended is told at the step that stopped it, and not at the last of its undoing.
    const stopped = steps.filter(({ phase }) => phase !== "undoing").at(-1);
    const telling = operation.endedAt ? stopped : last;
    const idle = steps.filter((step) => step !== last && step !== telling && isIdle(step));
    /** @param {Step} step */
    const stateOf = (step) => step === telling && operation.state;
    const items = steps.map((step, index) =>
      h(
        Fragment,
        { key: index },
        step === undo &&
          marker("bad", "Undoing.", "From here it takes back what can be taken back."),
        cut &&
          step === last &&
          marker("quiet", "Steps are left out.", "The timeline is too long for this page."),
        (all || !idle.includes(step)) &&
          h(StepItem, { step, state: stateOf(step), began: operation.requestedAt }),
        step.commit && marker("busy", "Commit point.", "From here it only goes forward."),
      ),
    );
    const open = last?.phase === "forward" && !last.endedAt;
    return h(
      "div",
      { class: "card" },
      h(
        "ol",
        { class: "timeline" },
        items,
        open && marker("quiet", "Not committed.", "An abort can still stop it."),
      ),
      idle.length > 0 &&
        h(
          "button",
          { type: "button", class: "plain", onClick: () => setAll(!all) },
          `${all ? "Hide" : "Show"} ${count(idle.length, "brief step")}`,
        ),
    );
  });
}
