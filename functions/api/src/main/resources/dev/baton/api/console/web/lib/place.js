import { useEffect, useState } from "preact/hooks";

/** The page that the address names: `#/apps/shop?cursor=…`. */
export function place() {
  const [path = "", query] = location.hash.replace(/^#\/?/, "").split("?");
  return { path, query: new URLSearchParams(query) };
}

export function usePlace() {
  const [, setHash] = useState(location.hash);
  useEffect(() => {
    const moved = () => setHash(location.hash);
    addEventListener("hashchange", moved);
    return () => removeEventListener("hashchange", moved);
  }, []);
  return place();
}

/** Tells a keyboard and a screen reader where they now are. */
export function focusHeading() {
  document.querySelector("h1")?.focus({ preventScroll: true });
}
