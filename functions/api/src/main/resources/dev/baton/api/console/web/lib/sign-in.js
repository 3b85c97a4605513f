import { useEffect, useState } from "preact/hooks";
import { call, Failure, session } from "./api.js";
import { setClock } from "./time.js";

const LINK = "#link=";
const WANTED = "baton.wanted";
const WANTED_FOR_MS = 15 * 60_000;

/** @typedef {{self?: Self, out?: string, failure?: Failure}} Standing */

/** Keeps the page that somebody was sent to, for the tab in which they sign in. */
function rememberPage() {
  // A link may have been opened since, and its code is no page.
  if (/^#\/./.test(location.hash)) {
    localStorage.setItem(WANTED, `${Date.now() + WANTED_FOR_MS} ${location.hash}`);
  }
}

function rememberedPage() {
  const [until, page = ""] = (localStorage.getItem(WANTED) ?? "").split(" ");
  localStorage.removeItem(WANTED);
  return Number(until) > Date.now() ? page : "#/";
}

/** The code leaves the address bar and the history before anything else happens. */
async function tradeLink() {
  const token = location.hash.slice(LINK.length);
  history.replaceState(null, "", rememberedPage());
  /** @type {{token: string}} */
  const begun = await call("POST", "/console/session", { token });
  session.begin(begun.token);
}

/** @returns {Promise<Standing>} */
async function standing() {
  try {
    if (location.hash.startsWith(LINK)) await tradeLink();
    if (!session.token()) return { out: "" };
    /** @type {[Self, {time: string}]} */
    const [self, version] = await Promise.all([call("GET", "/whoami"), call("GET", "/version")]);
    setClock(version.time);
    return { self };
  } catch (thrown) {
    const failure = Failure.of(thrown);
    return failure.passing && session.token() ? { failure } : { out: failure.message };
  }
}

/** Who is signed in. It follows links that are opened in this tab, and what other tabs do. */
export function useStanding() {
  const [state, setState] = useState(/** @type {Standing} */ ({}));
  useEffect(() => {
    const check = () => {
      setState({});
      standing().then(setState);
    };
    addEventListener("hashchange", () => location.hash.startsWith(LINK) && check());
    addEventListener("storage", (event) => session.changedBy(event) && check());
    addEventListener("baton:signed-out", (event) =>
      setState({ out: event instanceof CustomEvent ? event.detail : "" }),
    );
    check();
  }, []);
  useEffect(() => {
    if (state.out !== undefined) rememberPage();
  }, [state]);
  return state;
}

/** This browser forgets the session even if Baton cannot be told. */
export async function signOut() {
  const reason = await call("DELETE", "/console/session").then(
    () => "You have signed out",
    () => "This browser has forgotten its session, but Baton could not confirm its end",
  );
  session.end(reason);
}
