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
  let frames = [], waiting = false, moved = 0;
  const changed = () => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => { waiting = false; });
    painted().then((time) => frames.push(time));
  };
  new MutationObserver((edits) => {
    if (edits.some((edit) => !within(edit.target, ".widget-slider, .lr-busy, .lr-buttons"))) changed();
  }).observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  root.addEventListener("load", changed, true);
  const drawImage = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (...given) {
    if (root.contains(this.canvas)) changed();
    return drawImage.apply(this, given);
  };
  const { kernel } = window.jupyterapp.shell.currentWidget.sessionContext.session;
  const slider = (k) => root.querySelectorAll(".noUi-target")[k].noUiSlider;
  const quiet = async (ms) => {
    for (let seen = -1; seen !== frames.length; await sleep(ms)) seen = frames.length;
  };

  return {
    range: (k) => ({ ...slider(k).options.range, step: slider(k).options.step, at: +slider(k).get() }),

    quiet,

    // From each move to the first and last changes that it causes, for the moves that start within `ms`.
    async moves(k, values, patience, ms) {
      const delays = [], end = performance.now() + ms;
      for (const value of values) {
        // The wait for the next paint depends on when a move is made, so spread them evenly.
        await painted();
        await sleep(16.7 * ((0.618 * moved++) % 1));
        frames = [];
        const start = performance.now();
        if (start > end) break;
        slider(k).set(value);
        // Two neighbouring values can give the very same frame, and then nothing is sent.
        while (!frames.length && (performance.now() < start + 2000 || kernel.status === "busy")) await sleep(10);
        while (root.querySelector("style[data-frame]")) await sleep(10).then(painted); // more is to come
        await quiet(patience);
        if (frames.length) delays.push([frames[0] - start, frames.at(-1) - start]);
      }
      return delays;
    },

    // Changed frames a second, while the slider moves at every animation frame.
    async drag(k, low, high) {
      frames = [];
      const start = performance.now();
      for (let t = 0; t < 1; t = (performance.now() - start) / 2500) {
        slider(k).set(low + (high - low) * Math.abs(((4 * t) % 2) - 1));
        await new Promise(requestAnimationFrame);
      }
      const rate = (1000 * frames.length) / (performance.now() - start);
      await quiet(300);
      return rate;
    },
    async play(button) {
      button.click();
      await sleep(500);
      frames = [];
      const start = performance.now();
      await sleep(2000);
      const rate = (1000 * frames.length) / (performance.now() - start);
      button.click();
      await quiet(300);
      return rate;
    },
  };
}
