// Keeps what the player has entered through a reload. Each tab has its own store, and each link its own part of that.

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function stored(name, otherwise) {
  try {
    return JSON.parse(sessionStorage.getItem(location.pathname + name) ?? "null") ?? otherwise;
  } catch {
    return otherwise; // The browser has been told to store nothing.
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function store(name, value) {
  try {
    sessionStorage.setItem(location.pathname + name, JSON.stringify(value));
  } catch {
    // The page still plays, and only a reload loses anything.
  }
}
