// Drag, pinch, wheel, tap and double tap.

const SLOP = 8; // pixels that a tap may stray
const DOUBLE = 240; // ms. A tap waits this long, so that zooming in never gives an order.

export function watchGestures(frame, camera, { tapped, hint }) {
  const fingers = new Map();
  let press, waiting;
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

  function pixelOf(event) {
    const box = frame.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  function grip() {
    const [a, b = a] = fingers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: apart(a, b) };
  }

  function tap({ pixel, target }) {
    if (waiting) {
      const first = waiting;
      clearTimeout(first.timer);
      waiting = null;
      if (apart(first.pixel, pixel) < 3 * SLOP) return camera.zoom(2, pixel);
      first.act();
    }
    const point = camera.onMap(pixel);
    const act = () => {
      waiting = null;
      tapped(target, point);
    };
    waiting = { pixel, act, timer: setTimeout(act, DOUBLE) };
  }

  frame.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    const pixel = pixelOf(event);
    fingers.set(event.pointerId, pixel);
    press = fingers.size === 1 ? { pixel, target: event.target } : null;
    frame.setPointerCapture(event.pointerId);
    camera.hold(true);
  });

  frame.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const pixel = pixelOf(event);
    if (press && apart(press.pixel, pixel) < SLOP) return;
    press = null;
    const before = grip();
    fingers.set(event.pointerId, pixel);
    const after = grip();
    camera.pan(after.x - before.x, after.y - before.y);
    if (before.spread && after.spread) camera.zoom(after.spread / before.spread, after);
  });

  for (const end of ["pointerup", "pointercancel"]) {
    frame.addEventListener(end, (event) => {
      if (!fingers.delete(event.pointerId)) return;
      if (!fingers.size) camera.hold(false);
      if (press && end === "pointerup") tap(press);
      press = null;
    });
  }

  // The wheel scrolls the page past a map that is not in use, or that can zoom no further.
  let hinting;
  const wheel = (event) => {
    if (!event.ctrlKey && !frame.parentNode.matches(":focus-within")) {
      hint.hidden = false;
      clearTimeout(hinting);
      hinting = setTimeout(() => (hint.hidden = true), 1200);
      return;
    }
    const { scale } = camera.view;
    const pixels = Math.max(-120, Math.min(120, event.deltaY * (event.deltaMode ? 30 : 1)));
    camera.zoom(Math.exp(-pixels / (event.ctrlKey ? 150 : 400)), pixelOf(event));
    if (event.ctrlKey || camera.view.scale !== scale) event.preventDefault();
  };
  frame.addEventListener("wheel", wheel, { passive: false });
}
