import { useEffect, useState } from "preact/hooks";

let skew = 0;

/**
 * Times are told by the control plane's clock, whatever this device's says.
 * @param {string} time
 */
export function setClock(time) {
  skew = Date.parse(time) - Date.now();
}

export function now() {
  return Date.now() + skew;
}

/** The time, for a component that is drawn again each second. */
export function useNow() {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setTick((tick) => tick + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  return now();
}

/**
 * A length of time in its two largest units.
 * @param {number} ms
 */
export function span(ms) {
  const seconds = Math.max(0, ms) / 1000;
  /** @type {(size: number, unit: string, smallSize: number, small: string) => string} */
  const pair = (size, unit, smallSize, small) => {
    const rest = Math.floor((seconds % size) / smallSize);
    return `${Math.floor(seconds / size)}${unit}${rest ? ` ${rest}${small}` : ""}`;
  };
  if (seconds >= 86_400) return pair(86_400, "d", 3600, "h");
  if (seconds >= 3600) return pair(3600, "h", 60, "m");
  if (seconds >= 60) return pair(60, "m", 1, "s");
  return `${seconds < 10 ? Number(seconds.toFixed(1)) : Math.floor(seconds)}s`;
}

/**
 * How far a time is from now, to the minute.
 * @param {number} ms positive for the future
 */
export function distance(ms) {
  const minutes = Math.floor(Math.abs(ms) / 60_000);
  if (minutes === 0) return ms > 5000 ? "in under a minute" : "just now";
  return ms > 0 ? `in ${span(minutes * 60_000)}` : `${span(minutes * 60_000)} ago`;
}

/**
 * In UTC, like Baton's messages and logs. Today's date is left out.
 * @param {number} ms
 */
export function exact(ms) {
  const text = new Date(ms).toISOString();
  const today = new Date(now()).toISOString().slice(0, 10);
  return text.startsWith(today)
    ? `${text.slice(11, 19)} UTC`
    : `${text.slice(0, 10)} ${text.slice(11, 16)} UTC`;
}
