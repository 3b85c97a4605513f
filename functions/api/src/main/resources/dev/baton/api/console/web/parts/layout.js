import { h } from "preact";
import { useEffect } from "preact/hooks";
import { focusHeading } from "../lib/place.js";
import { Moment } from "./when.js";

/** @param {{title: string, above?: Children, badge?: Children, children?: Children}} props */
export function Page({ title, above, badge, children }) {
  useEffect(() => {
    document.title = `${title} · Baton`;
  }, [title]);
  useEffect(() => {
    scrollTo(0, 0);
    focusHeading();
  }, []);
  return h(
    "main",
    null,
    above && h("p", { class: "above" }, above),
    h(
      "div",
      { class: "title" },
      h("h1", { tabIndex: -1 }, title),
      h("div", { role: "status" }, badge),
    ),
    children,
  );
}

/** @param {{title: string, children?: Children}} props */
export function Section({ title, children }) {
  return h("section", { "aria-label": title }, h("h2", null, title), children);
}

/**
 * A line of a list. Its facts that are absent are left out.
 * @param {{title: Children, badge?: Children, facts?: Children[], aside?: Children, tone?: Tone, children?: Children}} props
 */
export function Row({ title, badge, facts = [], aside, tone, children }) {
  return h(
    "li",
    { class: tone },
    h(
      "div",
      { class: "body" },
      h("div", { class: "head" }, h("strong", null, title), badge),
      h(Meta, { facts }),
      children,
    ),
    aside && h("div", { class: "aside" }, aside),
  );
}

/** @param {{facts: Children[]}} props */
export function Meta({ facts }) {
  const known = facts.filter(Boolean);
  return known.length > 0
    ? h(
        "p",
        { class: "meta" },
        known.map((fact) => h("span", null, fact)),
      )
    : null;
}

/**
 * @param {Children[]} items
 * @param {string} [empty] what to say if there are none
 */
export function rows(items, empty = "") {
  return items.length > 0
    ? h("ul", { class: "rows" }, items)
    : h("p", { class: "empty" }, prose(empty));
}

/** @param {{of: Record<string, Children>}} props */
export function Facts({ of }) {
  const known = Object.entries(of).filter(([, value]) => value);
  return h(
    "dl",
    { class: "facts" },
    known.map(([name, value]) =>
      h("div", { key: name }, h("dt", null, name), h("dd", null, value)),
    ),
  );
}

/** @param {{tone: Tone, title: string, children?: Children}} props */
export function Notice({ tone, title, children }) {
  return h("div", { class: `notice ${tone}` }, h("strong", null, title), children);
}

/**
 * A time, an id or a flag is not broken at its hyphens.
 * @param {string} text
 */
function unbroken(text) {
  return text
    .split(/(\b\d{4}-\d\d-\d\dT[\d:.]{8,12}Z|\bop-[0-9a-f]{20,24}\b|--[a-z-]{2,24})/)
    .map((part, index) => (index % 2 ? h("span", { class: "whole" }, part) : part));
}

/**
 * Tells how far off each time is.
 * @param {string} text
 */
export function timely(text) {
  return text.split(/(\b\d{4}-\d\d-\d\dT[\d:.]{8,12}Z)/).map((part, index) => {
    const time = index % 2 ? Date.parse(part) : Number.NaN;
    return Number.isNaN(time) ? unbroken(part) : h(Moment, { time });
  });
}

/**
 * Text in which a `command` is set as one.
 * @param {string} text
 * @param {(text: string) => Children} [set] for the rest
 */
export function prose(text, set = unbroken) {
  return text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? h("code", null, unbroken(part)) : set(part)));
}

/** @param {string} text */
export function command(text) {
  return h("code", { class: "command" }, unbroken(text));
}

/**
 * @param {"apps" | "boxes" | "instances" | "operations"} sort
 * @param {string} name
 * @param {string} [label]
 */
export function link(sort, name, label = name) {
  return h("a", { href: `#/${sort}/${encodeURIComponent(name)}` }, label);
}
