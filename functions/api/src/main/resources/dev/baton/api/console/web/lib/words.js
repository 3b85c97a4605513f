/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * An error's message, as a sentence.
 * @param {string} text
 */
export function sentence(text) {
  return text.replace(/^(?:the|this|there|that|a|it) /, capital) + (/[.!?]$/.test(text) ? "" : ".");
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Cuts each digest short.
 * @param {string} text
 */
export function abridged(text) {
  return text.replace(/(sha256:[0-9a-f]{12})[0-9a-f]+/g, "$1…");
}

/** @param {Operation} operation */
export function titleOf({ kind, resource }) {
  return `${capital(kind.replaceAll("-", " "))} of ${resource.replace(/^[^/]*\//, "")}`;
}
