import { h } from "preact";

/** @type {[Tone, string[]][]} */
const TONES = [
  ["good", ["succeeded", "active", "serving", "ready", "granted", "current", "healthy", "owned"]],
  ["busy", ["running", "moving", "queued", "adopting", "stopping", "retiring", "draining"]],
  ["warn", ["waiting", "frozen", "unknown", "billing", "locked"]],
  ["bad", ["failed", "down", "silent", "fenced", "untrusted", "unhealthy", "refused"]],
  ["bad", ["crashed", "unreachable"]],
];

/**
 * A state, told by a word and a shape as well as by a colour.
 * @param {string} word
 * @param {Tone} [tone]
 */
export function badge(
  word,
  tone = TONES.find(([, words]) => words.includes(word))?.[0] ?? "quiet",
) {
  return h("span", { class: `badge ${tone}` }, word);
}
