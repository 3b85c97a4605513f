import { h } from "preact";
import { link, Meta, prose } from "./layout.js";
import { loaded } from "./loaded.js";
import { useSteps } from "./timeline.js";

const STAGES = ["Prepare", "Copy while serving", "Pause and copy the rest", "Start at the target"];

/** @param {Step[]} steps */
function stageOf(steps) {
  const reached = steps.map(({ step }) => step);
  if (steps.at(-1)?.phase === "committed") return 3;
  if (reached.includes("seal") || reached.includes("restore")) return 2;
  return reached.includes("pre-copy") ? 1 : 0;
}

/** @param {{id: string, to: string}} props */
export function MoveProgress({ id, to }) {
  return loaded(useSteps(id), ({ steps }) => {
    const undoing = steps.at(-1)?.phase === "undoing";
    const stage = stageOf(steps);
    const latest = steps.flatMap(({ events }) => events).at(-1);
    const stages = STAGES.map((name, index) =>
      h(
        "li",
        {
          class: index < stage ? "passed" : undefined,
          "aria-current": index === stage ? "step" : undefined,
        },
        name,
      ),
    );
    return h(
      "div",
      { class: "stack" },
      !undoing && h("ol", { class: "stages", "aria-label": `The move to ${to}` }, stages),
      latest && h("p", null, prose(latest.message)),
      h(Meta, {
        facts: [
          link("operations", id, undoing ? "The move is being undone" : `Follow the move to ${to}`),
        ],
      }),
    );
  });
}
