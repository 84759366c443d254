// Times a widget from inside the page. A change is any DOM edit, image load or canvas draw outside
// the controls, and it counts once the browser has painted the frame that holds it.
(root) => {
  const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
  const painted = () => new Promise((done) => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => done(performance.now());
    channel.port2.postMessage(0);
  }));
  const within = (node, selector) => (node.closest ? node : node.parentElement)?.closest(selector);
  let frames = [], waiting = false, busy = false;
  const changed = () => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => { waiting = false; });
    painted().then((time) => frames.push(time));
  };
  new MutationObserver((edits) => {
    busy ||= edits.some((edit) => within(edit.target, ".lr-busy"));
    if (edits.some((edit) => !within(edit.target, ".widget-slider, .lr-busy, .lr-buttons"))) changed();
  }).observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  root.addEventListener("load", changed, true);
  const drawImage = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (...given) {
    if (root.contains(this.canvas)) changed();
    return drawImage.apply(this, given);
  };
  const slider = (k) => root.querySelectorAll(".noUi-target")[k].noUiSlider;
  const quiet = async (ms) => {
    for (let seen = -1; seen !== frames.length; await sleep(ms)) seen = frames.length;
  };

  return {
    range: (k) => ({ ...slider(k).options.range, step: slider(k).options.step, at: +slider(k).get() }),

    // From each move to the last change that it causes, and whether the lab said it was working.
    async moves(k, values, patience) {
      const results = [];
      for (const value of values) {
        await sleep(17 * Math.random());
        frames = [];
        busy = false;
        const start = performance.now();
        slider(k).set(value);
        while (!frames.length && performance.now() < start + 20000) await sleep(10);
        await quiet(patience);
        results.push([frames.at(-1) - start, busy]);
      }
      return results;
    },

    // Changed frames a second while `act` runs at every animation frame, and the lag at the end.
    async during(act, ms) {
      frames = [];
      const start = performance.now();
      while (performance.now() < start + ms) {
        act((performance.now() - start) / ms);
        await new Promise(requestAnimationFrame);
      }
      const end = performance.now(), count = frames.length;
      await quiet(ms / 2);
      return [(1000 * count) / (end - start), Math.max(0, frames.at(-1) - end)];
    },
    drag(k, low, high) {
      return this.during((t) => slider(k).set(low + (high - low) * Math.abs(((4 * t) % 2) - 1)), 2500);
    },
    async play(button) {
      button.click();
      await sleep(1500);
      frames = [];
      await sleep(3000);
      const count = frames.length;
      button.click();
      await quiet(300);
      return count / 3;
    },
  };
}
