// The page's clock, as the tests control it. Playwright's own would stay with the browser context,
// which the tests share.
{
  const LOOK_MS = 2000;
  const real = { setTimeout, clearTimeout, now: performance.now.bind(performance) };
  const heldTimers = new Map();
  let lastId = 1e9; // above those of real timers
  let ahead = 0;
  let stoppedAt = null;

  const hold = (run, ms, repeats) => {
    heldTimers.set(++lastId, { run, ms, left: ms, repeats });
    return lastId;
  };

  window.testClock = {
    /** The player looks at the page for a while. No timer fires for that. */
    look: () => (ahead += LOOK_MS),

    /** From now on, time moves only by `pass` and `look`. */
    stop() {
      stoppedAt = real.now();
      ahead += LOOK_MS;
      window.setTimeout = (run, ms = 0) => hold(run, ms, false);
      window.setInterval = (run, ms) => hold(run, ms, true);
      window.clearTimeout = window.clearInterval = (id) => {
        heldTimers.delete(id);
        real.clearTimeout.call(window, id);
      };
    },

    /** Each timer that falls due fires once. */
    pass(ms) {
      ahead += ms;
      for (const [id, timer] of [...heldTimers]) {
        timer.left -= ms;
        if (timer.left > 0 || !heldTimers.has(id)) continue;
        if (timer.repeats) timer.left = timer.ms;
        else heldTimers.delete(id);
        timer.run();
      }
    },

    async passUntil(selector) {
      while (!document.querySelector(selector)) {
        testClock.pass(1000);
        await new Promise((wake) => real.setTimeout.call(window, wake));
      }
    },
  };
  performance.now = () => (stoppedAt ?? real.now()) + ahead;
  for (const kind of ["keydown", "click"]) {
    addEventListener(kind, () => stoppedAt === null && testClock.look(), true);
  }

  // The page gives up on a slow reply. A busy machine must not make it.
  AbortSignal.timeout = () => new AbortController().signal;
}
