import { TokenLayer } from "../canvas/token-layer.mjs";
import { Token } from "../canvas/token.mjs";
import { DND5E, isModern } from "./config.mjs";

const automation = () => game.settings.get("dnd5e", "movementAutomation");
const sizeOf = ({ actor }) => DND5E.actorSizes[actor?.system.traits?.size]?.numerical ?? 2;
const isSolid = ({ actor }) =>
  actor?.system.isCreature && !actor.statuses.intersects(DND5E.neverBlockStatuses);
const allied = (a, b) => a.document.disposition === b.document.disposition;

function occupies({ document }, { i, j, k }) {
  const { _source: source } = document;
  const { size, distance } = canvas.grid;
  const centre = canvas.grid.getCenterPoint({ i, j });
  if (
    Math.abs(centre.x - source.x) > (source.width + 1) * 2 * size ||
    Math.abs(centre.y - source.y) > (source.height + 1) * 2 * size
  )
    return false;
  return (
    Math.floor(source.elevation / distance) === k &&
    document.getOccupiedGridSpaceOffsets(source).some((space) => space.i === i && space.j === j)
  );
}

export class TokenLayer5e extends TokenLayer {
  /** A hook may change `found`. It is a Set, but an empty Array on a gridless scene. */
  #ask(hook, space, mover, { preview = false } = {}, counts) {
    const noticed = (other) =>
      other !== mover &&
      !other.controlled &&
      !other.document.hidden &&
      other.document.disposition !== -2 &&
      (!preview || other.visible);
    const present = () =>
      this.placeables.filter(
        (other) => occupies(other, space) && noticed(other) && other.actor?.system.isCreature,
      );
    const found = canvas.grid.isGridless
      ? []
      : new Set(present().filter((other) => !(isModern() && sizeOf(other) === 0) && counts(other)));
    Hooks.callAll(hook, space, mover, { preview }, found);
    return found.size > 0;
  }

  isOccupiedGridSpaceBlocking(space, mover, options) {
    const slipsUnder = (other) =>
      mover.actor?.getFlag("dnd5e", "halflingNimbleness") && sizeOf(other) > sizeOf(mover);
    const blocks = (other) =>
      isSolid(other) &&
      !allied(mover, other) &&
      !slipsUnder(other) &&
      Math.abs(sizeOf(other) - sizeOf(mover)) < 2;
    return this.#ask("dnd5e.determineOccupiedGridSpaceBlocking", space, mover, options, blocks);
  }

  isOccupiedGridSpaceDifficult(space, mover, options) {
    return this.#ask(
      "dnd5e.determineOccupiedGridSpaceDifficult",
      space,
      mover,
      options,
      (other) => !(isModern() && allied(mover, other)),
    );
  }
}

/** A player's preview leaves out the tokens that they cannot see. */
const asSeen = ({ preview = false } = {}) => ({
  preview: preview && canvas.visibility.tokenVision && !game.user.isGM,
});

export class Token5e extends Token {
  constrainMovementPath(waypoints, options = {}) {
    const [path, walled] = super.constrainMovementPath(waypoints, options);
    if (options.ignoreTokens || automation() !== "full" || !isSolid(this)) return [path, walled];
    const steps = this.document.getCompleteMovementPath(path);
    const blocked = (step) => {
      const k = Math.floor(step.elevation / canvas.grid.distance + 1e-8);
      return this.document
        .getOccupiedGridSpaceOffsets(step)
        .some((space) =>
          this.layer.isOccupiedGridSpaceBlocking({ ...space, k }, this, asSeen(options)),
        );
    };
    const stop = steps.findIndex((step, index) => index > 0 && blocked(step));
    if (stop < 0) return [path, walled];
    return [
      [
        ...steps.slice(0, stop - 1).filter((step) => !step.intermediate),
        { ...steps[stop - 1], intermediate: false },
      ],
      true,
    ];
  }

  _getMovementCostFunction(options) {
    if (automation() === "none") return super._getMovementCostFunction(options);
    return (_from, to, distance) =>
      distance * (this.layer.isOccupiedGridSpaceDifficult(to, this, asSeen(options)) ? 2 : 1);
  }
}
