/** Tells long synchronous work when to give the event loop a turn, without which Ctrl-C would go unheard. */
export function pacer(turnMs = 100): () => boolean {
  // `performance` would take a millisecond to load, and a clock that is set back only makes this early.
  let last = Date.now();
  return () => {
    if (Math.abs(Date.now() - last) < turnMs) return false;
    last = Date.now();
    return true;
  };
}
