/** Draws tokens. A side has a shape as well as a colour. */

import { sentence, t, words } from "../../scripts/text.mjs";
import { svg } from "../../scripts/ui/dom.mjs";
import { CELL } from "./geometry.mjs";

/** @import { Encounter, Piece } from "../types.js" */
/** @import { Geometry } from "./geometry.mjs" */

const SHAPES = {
  party: "M50 7a39 39 0 1 0 .01 0z",
  foes: "M33 8h34l22 22v33L67 85H33L11 63V30z",
  other: "M25 9h50q12 0 12 12v50q0 12-12 12H25q-12 0-12-12V21q0-12 12-12z",
};
const DOWN = ["dead", "unconscious", "torpor", "dying"];
const NAME = { size: 19, width: 90, letters: 13 };
const STATUSES_SHOWN = 3;

// Measuring a name where it is drawn would lay the whole map out for each token.
const gauge = document.createElement("canvas").getContext("2d");
if (gauge) gauge.font = `${NAME.size}px ${getComputedStyle(document.body).fontFamily}`;

/**
 * @param {Piece} piece
 * @param {Encounter} encounter
 */
export function drawFace(piece, { game, grid }) {
  const { name = "", side, elevation, sheet } = piece;
  const kind = side === "party" || side === "foes" ? side : "other";
  const statuses = (piece.statuses ?? []).map((id) => sentence(`${game}.status.${id}`) ?? id);
  const units = sentence(`core.units.${grid.units}`) ?? grid.units;
  const height = elevation ? t("core.length", { distance: elevation, units }) : "";
  const facts = [
    name,
    sheet?.max_hp && t("table.token.hp", { hp: sheet.hp, most: sheet.max_hp }),
    ...statuses,
    height && t("table.token.at_height", { height }),
    piece.hidden && t("table.token.is_hidden"),
  ];
  const label = words(facts.filter(Boolean));
  const look = {
    class: `face ${kind}`,
    transform: `scale(${Math.min(piece.width ?? 1, piece.height ?? 1)})`,
    "data-hidden": !!piece.hidden,
    "data-down": isDown(piece),
  };
  const face = svg(
    "g",
    look,
    svg("path", { class: "body", d: SHAPES[kind] }),
    svg("text", { class: "initials", x: 50, y: 43 }, initialsOf(name)),
    piece.statuses?.includes("dead") &&
      svg("path", { class: "cross", d: "M27 23l46 46m0-46L27 69" }),
    sheet?.max_hp > 0 && drawHealth(sheet?.hp / sheet?.max_hp),
    drawName(name),
    // The World of Darkness rules mark their states themselves.
    game === "dnd5e" && statuses.slice(0, STATUSES_SHOWN).flatMap(drawStatus),
    height && svg("text", { class: "height", x: 50, y: 16 }, `↕${height}`),
  );
  return { face, label };
}

/** @param {Piece} piece */
function isDown({ statuses = [] }) {
  return DOWN.some((status) => statuses.includes(status));
}

/** @param {string} name */
function initialsOf(name) {
  const [first = "", ...others] = name.match(/[\p{L}\p{N}]+/gu) ?? [name];
  const last = others.at(-1);
  if (!last) return [...first].slice(0, 2).join("");
  return [...first][0] + (/^\d{1,2}$/.test(last) ? last : [...last][0].toUpperCase());
}

/** @param {number} share */
function drawHealth(share) {
  const width = 44 * Math.max(0, Math.min(1, share || 0));
  return svg(
    "g",
    { class: "health", "data-low": share <= 0.5 },
    svg("rect", { x: 26, y: 62, width: 48, height: 10, rx: 4 }),
    svg("rect", { x: 28, y: 64, width, height: 6, rx: 3 }),
  );
}

/** @param {string} name */
function drawName(name) {
  const letters = [...name];
  const shown =
    letters.length > NAME.letters ? `${letters.slice(0, NAME.letters - 1).join("")}…` : name;
  const isWide = (gauge?.measureText(shown).width ?? 0) > NAME.width;
  const squeeze = isWide && { textLength: NAME.width, lengthAdjust: "spacingAndGlyphs" };
  return svg("text", { class: "name", x: 50, y: 86, "font-size": NAME.size, ...squeeze }, shown);
}

/** @type {(name: string, n: number) => SVGElement[]} */
function drawStatus(name, n) {
  const y = 4 + n * 23;
  return [
    svg("rect", { class: "status", x: 1, y, width: 28, height: 21, rx: 6 }),
    svg("text", { class: "status", x: 15, y: y + 11 }, [...name].slice(0, 2).join("")),
  ];
}

/** Keeps one element for each token, and redraws only those that have changed. */
export class TokenLayer {
  /** The fallen and the large lie under the rest, so that whoever stands on them can be picked up. */
  #under = svg("g");
  #over = svg("g");
  element = svg("g", {}, this.#under, this.#over);
  /** @type {Map<string, {piece: Piece | null, element: SVGGElement}>} */
  #drawn = new Map();

  /** Every token is redrawn next time. */
  forget() {
    for (const drawn of this.#drawn.values()) drawn.piece = null;
  }

  /** @param {string} id */
  piece(id) {
    return this.#drawn.get(id)?.piece;
  }

  /**
   * @param {Piece[]} pieces
   * @param {Encounter} encounter
   * @param {Geometry} geometry
   */
  draw(pieces, encounter, geometry) {
    const gone = new Set(this.#drawn.keys());
    for (const piece of pieces.filter(({ away }) => !away)) {
      gone.delete(piece.id);
      const drawn = this.#drawn.get(piece.id) ?? this.#add(piece.id);
      if (drawn.piece === piece) continue;
      drawn.piece = piece;
      redraw(drawn.element, piece, encounter, geometry);
      const layer = isDown(piece) || (piece.width ?? 1) > 1 ? this.#under : this.#over;
      if (drawn.element.parentNode !== layer) layer.append(drawn.element);
    }
    for (const id of gone) {
      this.#drawn.get(id)?.element.remove();
      this.#drawn.delete(id);
    }
  }

  /**
   * @param {string[]} selected
   * @param {string | null | undefined} current  Whose turn it is.
   */
  single(selected, current) {
    const chosen = new Set(selected);
    for (const [id, { element }] of this.#drawn) {
      const pressed = String(chosen.has(id));
      if (element.ariaPressed !== pressed) element.ariaPressed = pressed;
      element.toggleAttribute("data-current", id === current);
    }
  }

  /** @param {string} id */
  #add(id) {
    const element = svg("g", { "data-token": id, role: "button", tabindex: 0 });
    /** @type {{piece: Piece | null, element: SVGGElement}} */
    const drawn = { piece: null, element };
    this.#drawn.set(id, drawn);
    return drawn;
  }
}

/** @type {(element: SVGGElement, piece: Piece, encounter: Encounter, geometry: Geometry) => void} */
function redraw(element, piece, encounter, geometry) {
  const { x, y, width, height } = geometry.box(piece);
  const { face, label } = drawFace(piece, encounter);
  element.setAttribute("transform", `translate(${x} ${y})`);
  element.ariaLabel = label;
  const space = svg("rect", { class: "space", width, height, rx: CELL / 8 });
  element.replaceChildren(svg("title", {}, label), space, face);
}
