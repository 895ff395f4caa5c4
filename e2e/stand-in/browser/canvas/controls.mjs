import { instances } from "../apps/application.mjs";
import { Drag } from "./drag.mjs";
import { Rectangle } from "./shapes.mjs";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let press = null;
let drag = null;
let moving = null;

const tokenUnder = ({ target }) =>
  canvas.tokens.placeables.find((token) => token.$node === target.parentNode) ?? null;
const pointOf = ({ clientX, clientY }) =>
  canvas.canvasCoordinatesFromClient({ x: clientX, y: clientY });

function onPress(event) {
  const token = tokenUnder(event);
  press = {
    token,
    button: event.button,
    point: pointOf(event),
    x: event.clientX,
    y: event.clientY,
    moved: false,
  };
  if (event.button !== 0) return;
  canvas.tokens.hud.close();
  if (!token?.isOwner) return;
  if (token.controlled && event.shiftKey) token.release();
  else if (!token.controlled) token.control({ releaseOthers: !event.shiftKey });
}

function onMove(event) {
  if (!canvas.ready) return;
  const point = pointOf(event);
  canvas.mousePosition.copyFrom(point);
  if (!press) {
    const [was, now] = [canvas.tokens.hover, tokenUnder(event)];
    if (was !== now) was?.$setHover(false);
    if (was !== now) now?.$setHover(true);
    return;
  }
  press.moved ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > 4;
  if (!press.moved) return;
  const { pivot } = canvas.stage;
  if (press.button === 2)
    canvas.pan({ x: pivot.x + press.point.x - point.x, y: pivot.y + press.point.y - point.y });
  else if (press.token?.controlled && !press.token.document.locked)
    (drag ??= new Drag(press.token, press.point)).moveTo(point, !event.shiftKey);
}

function selectBetween(a, b) {
  const box = new Rectangle(
    Math.min(a.x, b.x),
    Math.min(a.y, b.y),
    Math.abs(a.x - b.x),
    Math.abs(a.y - b.y),
  );
  for (const token of canvas.tokens.placeables) {
    if (token.visible && box.contains(token.center.x, token.center.y))
      token.control({ releaseOthers: false });
    else token.release();
  }
}

function onRelease(event) {
  if (!press) return;
  const { token, button, moved } = press;
  if (drag) moving = drag.drop();
  else if (!moved && button === 2 && token?.isOwner) {
    token.control({ releaseOthers: !token.controlled && !event.shiftKey });
    if (token.hasActiveHUD) canvas.tokens.hud.close();
    else canvas.tokens.hud.bind(token);
  } else if (!moved && button === 0 && !token) canvas.tokens.releaseAll();
  else if (button === 0 && !token) selectBetween(press.point, pointOf(event));
  press = drag = null;
}

function escape() {
  const windows = [...instances.values()].filter((app) => app.options.window.frame);
  if (drag) drag.cancel();
  else if (windows.length) windows.forEach((app) => app.close());
  else canvas.tokens.releaseAll();
  press = drag = null;
}

function step([across, down]) {
  moving = Promise.all(
    canvas.tokens.controlled.map(({ document }) => {
      const { x, y } = document._source;
      return document.move(
        document.getSnappedPosition({
          x: x + across * canvas.grid.size,
          y: y + down * canvas.grid.size,
        }),
        { method: "keyboard" },
      );
    }),
  );
}

function onKey(event) {
  const { hover } = canvas.tokens;
  if (event.key === "Escape") escape();
  else if (event.target.closest("input, select, textarea")) return;
  else if (event.code === "KeyF") drag?.addWaypoint();
  else if (event.code in STEPS) step(STEPS[event.code]);
  else if (event.code === "KeyT" && hover)
    hover.setTarget(!hover.isTargeted, { releaseOthers: !event.shiftKey });
  else if (event.code === "KeyT" && !event.shiftKey) canvas.tokens.setTargets([]);
}

export function listenToMouseAndKeys() {
  const board = document.getElementById("board");
  board.addEventListener("pointerdown", onPress);
  board.addEventListener(
    "wheel",
    ({ deltaY }) => canvas.pan({ scale: canvas.stage.scale.x * (deltaY < 0 ? 1.05 : 0.95) }),
    { passive: true },
  );
  board.addEventListener("dblclick", (event) => {
    const actor = tokenUnder(event)?.actor;
    if (actor?.visible) actor.sheet.render({ force: true });
  });
  addEventListener("pointermove", onMove);
  addEventListener("pointerup", onRelease);
  addEventListener("keydown", onKey);
  addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("resize", () => canvas.pan());
}

/** Resolves when the last move is stored and every token is drawn where its source says. */
export async function stillness() {
  await moving;
  await Promise.all(canvas.tokens.placeables.map(({ document }) => document.$journey));
  await Promise.all(canvas.tokens.placeables.map((token) => token.movementAnimationPromise));
  await new Promise(requestAnimationFrame);
}
