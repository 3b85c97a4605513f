import { h } from "preact";
import { url } from "../lib/api.js";
import { CALM_MS, LIVE_MS, usePoll } from "../lib/poll.js";
import { distance, now, useNow } from "../lib/time.js";
import { badge } from "./badge.js";
import { Meta, Notice, prose, Row, rows } from "./layout.js";
import { loaded } from "./loaded.js";
import { when } from "./when.js";

/** @import { Polled } from "../lib/poll.js" */

const STALE_MS = 60_000;

/** What a machine can be to Baton, the older first. */
const PARTS = {
  old: "Old",
  standby: "Old, standing by",
  release: "Current release",
  new: "New",
  kept: "Kept from a failed deploy",
  leftover: "To be removed",
  unrecorded: "Not recorded",
  foreign: "Not Baton's",
};

/** @param {Machine} machine */
function machineRow(machine) {
  const { id, name, region, state, health = state, cordoned, progress, serving, problem } = machine;
  const traffic = serving
    ? badge("gets traffic", "busy")
    : badge(health === "idle" ? "on demand" : "no traffic");
  return h(
    Row,
    {
      key: id,
      title: h("code", { title: name }, id),
      badge: [badge(health), traffic],
      facts: [region, cordoned && "cordoned", progress],
    },
    health === "unhealthy" && h("p", null, problem),
  );
}

/** @param {Machine[]} machines */
function columns(machines) {
  return Object.entries(PARTS).flatMap(([part, title]) => {
    const own = machines.filter((machine) => machine.part === part);
    const serving = own.filter((machine) => machine.serving).length;
    const idle = own.filter((machine) => machine.health === "idle").length;
    const head = h(
      "h3",
      null,
      title,
      " ",
      h(
        "span",
        { class: "meta" },
        `${serving} of ${own.length} serving`,
        idle > 0 && `, ${idle} idle`,
      ),
    );
    return own.length > 0 ? [h("div", { key: part }, head, rows(own.map(machineRow)))] : [];
  });
}

/**
 * The page can be fresh while the function that looks is not running.
 * @param {{at: string}} props
 */
function Staleness({ at }) {
  const age = useNow() - Date.parse(at);
  return age < STALE_MS
    ? null
    : h(
        Notice,
        { tone: "warn", title: `This is how it was ${distance(-age)}` },
        h("p", null, prose("A new look has been asked for. If none comes, run `baton doctor`.")),
      );
}

/**
 * What a provider showed at the latest look.
 * @param {Observation | undefined} observation
 */
export function sight(observation) {
  if (!observation) return h("p", { class: "empty loading" }, "Waiting for a first look…");
  const { machines, unlisted = [], summary = [], runner } = observation.seen ?? {};
  const lines = [summary, runner ? `The runner of ${runner.job} is ${runner.state}.` : []].flat();
  return h(
    "div",
    { class: "stack" },
    h(Staleness, { at: observation.at }),
    observation.problem &&
      h(
        Notice,
        { tone: "bad", title: "The provider could not be read" },
        h("p", null, observation.problem),
        h("p", null, prose("If it lasts, run `baton doctor`.")),
      ),
    machines &&
      (machines.length > 0
        ? h("div", { class: "columns" }, columns(machines))
        : rows([], "Fly lists no machines.")),
    unlisted.length > 0 &&
      h(
        Notice,
        { tone: "warn", title: "Fly did not list these" },
        h("p", null, unlisted.join(", ")),
      ),
    lines.length > 0 &&
      h(
        "div",
        { class: "card stack" },
        lines.map((line) => h("p", null, prose(line))),
      ),
    h(Meta, { facts: [when(observation.at, "Seen")] }),
  );
}

/**
 * Each request asks for a look, whose result the next one brings.
 * @param {{observation?: Observation}} reply
 */
function pace({ observation }) {
  const age = observation ? now() - Date.parse(observation.at) : Number.POSITIVE_INFINITY;
  const changing = observation?.seen?.machines?.some(
    ({ part }) => part === "new" || part === "old",
  );
  return changing || age > 2 * CALM_MS ? LIVE_MS : CALM_MS;
}

/** @param {{app: string}} props */
export function Machines({ app }) {
  /** @type {Polled<{observation?: Observation}>} */
  const polled = usePoll(url`/apps/${app}/machines`, pace, "POST");
  if (polled.failure?.status === 404)
    return rows([], "This app has never been deployed to Fly. `baton deploy` does that.");
  return loaded(polled, ({ observation }) => sight(observation));
}
