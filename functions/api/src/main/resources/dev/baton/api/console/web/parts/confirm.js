import { Fragment, h } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Failure } from "../lib/api.js";
import { focusHeading } from "../lib/place.js";
import { refresh } from "../lib/poll.js";
import { sentence } from "../lib/words.js";
import { prose } from "./layout.js";

const TRIES_WHILE_BUSY = 15;

/**
 * @typedef {object} Question
 * @property {string} label of the button that asks, and of the one that confirms
 * @property {string} title
 * @property {(key: string) => Promise<unknown>} act is given the same idempotency key at each try
 * @property {"primary" | "danger"} [look]
 * @property {boolean} [blocked] while the consequence cannot be shown
 * @property {() => void} [onClose]
 * @property {Children} [children] the consequence
 */

function newKey() {
  return `console-${crypto.getRandomValues(new Uint32Array(4)).join("-")}`;
}

/**
 * A 429 means that something is making way.
 * @param {() => Promise<unknown>} request
 */
async function insist(request) {
  for (let tries = 1; ; tries++) {
    try {
      return await request();
    } catch (thrown) {
      if (Failure.of(thrown).status !== 429 || tries === TRIES_WHILE_BUSY) throw thrown;
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
}

/** @param {Question & {onClose: () => void}} props */
function Dialog({ label, title, act, look, blocked, children, onClose }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const id = useId();
  const [key] = useState(newKey);
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState(/** @type {Failure | null} */ (null));
  useLayoutEffect(() => {
    const shown = dialog.current;
    shown?.showModal();
    // Somebody else may act first, which takes the question away.
    return () => void (shown?.open && setTimeout(focusHeading));
  }, []);

  async function confirm() {
    if (busy) return;
    setBusy(true);
    setFailure(null);
    try {
      await insist(() => act(key));
      dialog.current?.close();
      focusHeading();
    } catch (thrown) {
      setFailure(Failure.of(thrown));
    }
    setBusy(false);
    refresh();
  }

  const advice = failure?.passing
    ? "It may have arrived. Confirming again is safe: it counts once."
    : "";
  return h(
    "dialog",
    { ref: dialog, "aria-labelledby": id, "aria-describedby": `${id}-what`, onClose },
    h("h2", { id }, title),
    h("div", { id: `${id}-what`, class: "stack" }, children),
    failure &&
      h(
        "p",
        { class: "notice bad", role: "alert" },
        h("span", null, prose(`${sentence(failure.message)} ${advice}`)),
      ),
    h(
      "div",
      { class: "buttons" },
      h(
        "button",
        { type: "button", autofocus: true, onClick: () => dialog.current?.close() },
        busy ? "Close" : "Cancel",
      ),
      h(
        "button",
        {
          type: "button",
          class: look ?? "primary",
          disabled: blocked,
          "aria-disabled": busy,
          onClick: confirm,
        },
        busy ? "Sending…" : label,
      ),
    ),
  );
}

/**
 * A button whose action is confirmed first.
 * @param {Question} question
 */
export function Confirm(question) {
  const [open, setOpen] = useState(false);
  function onClose() {
    setOpen(false);
    question.onClose?.();
  }
  return h(
    Fragment,
    null,
    h(
      "button",
      {
        type: "button",
        class: question.look,
        "aria-haspopup": "dialog",
        onClick: () => setOpen(true),
      },
      question.label,
    ),
    open && h(Dialog, { ...question, onClose }),
  );
}
