import { createContext } from "preact";
import { useContext } from "preact/hooks";

export const SelfContext = createContext(/** @type {Self} */ ({ name: "", scopes: [] }));

/**
 * Whether to offer an action. The API decides whether to allow it.
 * @param {string} verb
 * @param {string} app
 */
export function useMay(verb, app) {
  const enough = [`${app}:${verb}`, `${app}:admin`, `*:${verb}`, "*:admin"];
  return useContext(SelfContext).scopes.some((scope) => enough.includes(scope));
}
