import { svg } from "../apps/dom.mjs";

const RINGS = { "-2": "#a65cd6", "-1": "#e0564a", 0: "#e3c44f", 1: "#4fb8c9" };

/** The parts of a token's picture. `.body` is the only one that the mouse can touch. */
export function paintToken(token, body, trim) {
  const { w, h, document, actor } = token;
  const ring = {
    cx: w / 2,
    cy: h / 2,
    rx: w / 2 - 6,
    ry: h / 2 - 6,
    stroke: RINGS[document.disposition],
    class: "body",
  };
  for (const [key, value] of Object.entries(ring)) body.setAttribute(key, value);
  const parts = [
    svg(
      "text",
      { x: w / 2, y: h / 2, class: "initials", "font-size": Math.min(w, h) * 0.36 },
      document.name.slice(0, 2),
    ),
    svg("text", { x: w / 2, y: h - 6, class: "nameplate" }, document.name),
    svg("text", { x: w / 2, y: 10, class: "statuses" }, [...(actor?.statuses ?? [])].join(" ")),
  ];
  if (token.controlled || token.hover)
    parts.push(
      svg("rect", {
        width: w,
        height: h,
        rx: 6,
        class: token.controlled ? "border controlled" : "border",
      }),
    );
  if (token.targeted.size)
    parts.push(
      svg("rect", { x: 3, y: 3, width: w - 6, height: h - 6, pathLength: 40, class: "reticle" }),
    );
  trim.replaceChildren(...parts);
}
