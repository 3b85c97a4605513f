import { useEffect, useState } from "preact/hooks";
import { call, Failure } from "./api.js";
import { now } from "./time.js";

export const LIVE_MS = 2000;
export const CALM_MS = 10_000;
export const ONCE = 0;

const REFRESH = "baton:refresh";

/**
 * @template T
 * @typedef {{data?: T, at?: number, failure?: Failure}} Polled
 */

/** Has everything on the page read again now. */
export function refresh() {
  dispatchEvent(new Event(REFRESH));
}

/**
 * Reads a path again and again while the tab can be seen. A failure keeps the last good reply.
 * @template T
 * @param {string} path
 * @param {number | ((data: T) => number)} [every] the pause after each reply
 * @param {string} [method]
 * @returns {Polled<T>}
 */
export function usePoll(path, every = CALM_MS, method = "GET") {
  const [state, setState] = useState(/** @type {Polled<T> & {path?: string}} */ ({}));

  useEffect(() => {
    let timer = 0;
    let turn = 0;

    async function read() {
      clearTimeout(timer);
      if (document.hidden) return;
      const mine = ++turn;
      let pause = CALM_MS;
      try {
        /** @type {T} */
        const data = await call(method, path);
        if (mine !== turn) return;
        setState({ path, data, at: now() });
        pause = typeof every === "number" ? every : every(data);
      } catch (thrown) {
        if (mine !== turn) return;
        setState((old) => ({ ...(old.path === path && old), path, failure: Failure.of(thrown) }));
      }
      if (pause !== ONCE) timer = setTimeout(read, pause);
    }

    read();
    document.addEventListener("visibilitychange", read);
    addEventListener(REFRESH, read);
    return () => {
      turn++;
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", read);
      removeEventListener(REFRESH, read);
    };
  }, [path]);

  return state.path === path ? state : {};
}
