// The little that only the browser can do. `this` is the lab's <style> element.
const lab = this.closest(".lr-lab");
if (!lab || lab.dataset.ready) return;
lab.dataset.ready = true;
const ENTER = 13;

// A slider reads a typed value only as far as the first character that it does not expect, and so
// takes 1,483 for 1 and 0,05 for 0. Give it the number that was meant, or nothing.
function tidy({ target, keyCode }) {
  if (!target.matches(".widget-readout") || keyCode !== ENTER) return;
  const whole = target.closest(".lr-whole");
  let text = target.textContent.replace("−", "-").trim();
  if (/^[-+]?[1-9]\d{0,2}([,.\s]\d{3})+$/.test(text) && whole) text = text.replace(/[,.\s]/g, "");
  else if (!/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text)) text = text.replace(",", ".");
  const value = text ? Number(text) : NaN;
  target.textContent = (whole ? Number.isSafeInteger : Number.isFinite)(value) ? value : "";
}
lab.addEventListener("keydown", tidy, true);

// It also ignores a value that is typed and then left, while still showing it. Press Enter for the
// user, out of the notebook's hearing.
function enter({ target }) {
  target.parentNode.addEventListener("keydown", (event) => event.stopPropagation(), { once: true });
  target.dispatchEvent(new KeyboardEvent("keydown", { keyCode: ENTER, bubbles: true }));
}
lab.addEventListener("input", ({ target }) => {
  if (target.matches(".widget-readout")) target.addEventListener("blur", enter, { once: true });
});

// Pressing or dragging on the picture: send the place, in widths of the picture, and the time,
// which makes a second press on the same spot count.
function point(event) {
  const picture = event.target;
  if (!picture.matches(".lr-pointer img") || event.buttons !== 1) return;
  if (event.type === "pointerdown") picture.setPointerCapture(event.pointerId);
  else if (!picture.hasPointerCapture(event.pointerId)) return;
  event.preventDefault();
  const { left, top, width } = picture.getBoundingClientRect();
  const box = lab.querySelector(".lr-place input");
  box.value = `${(event.clientX - left) / width} ${(event.clientY - top) / width} ${event.timeStamp}`;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}
for (const type of ["pointerdown", "pointermove"]) lab.addEventListener(type, point);
lab.addEventListener("dragstart", (event) => event.target.matches?.("img") && event.preventDefault());

// A slider's handle has no name for a screen reader. Give it its label's, which may change.
function nameHandles() {
  for (const handle of lab.querySelectorAll(".noUi-handle:not([aria-labelledby])")) {
    const label = handle.closest(".widget-slider").querySelector(".widget-label");
    handle.setAttribute("aria-labelledby", (label.id ||= `lr-label-${Math.random()}`));
  }
}
new MutationObserver(nameHandles).observe(lab, { subtree: true, childList: true });
nameHandles();

// See player.py.
new MutationObserver((changes) => {
  for (const { target, oldValue } of changes) {
    if (target.matches(".lr-start") && !oldValue.includes("lr-start")) target.querySelector("button").click();
  }
}).observe(lab, { subtree: true, attributeFilter: ["class"], attributeOldValue: true });

// Shift+Enter scrolls to the next cell, which would leave the controls above the window.
const justRun = () => lab.closest(".jp-Cell")?.nextElementSibling?.matches(".jp-mod-active");
setTimeout(() => justRun() && lab.scrollIntoView({ block: "start" }), 100);
