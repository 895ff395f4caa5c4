import { byId } from "../common/database.mjs";

const touchesOnly = (changes, ...fields) =>
  Object.keys(changes).every((key) => key === "_id" || fields.includes(key));
const owns = (user, source) => (source?.ownership?.[user._id] ?? source?.ownership?.default) === 3;

/** Whether a user may make one change to `source`, which lies inside `parents`. */
export function permits(world, user, { action, type, parents, source, changes }) {
  if (user.role >= 3) return true;
  const ownsActor = ({ actorId }) => owns(user, byId(world.actors, actorId));
  const updating = action === "update";
  switch (type) {
    case "User":
      return (
        updating && source._id === user._id && touchesOnly(changes, "flags", "character", "color")
      );
    case "ChatMessage":
      return source.author === user._id && (changes.author ?? user._id) === user._id;
    case "Token":
      return updating && ownsActor(source);
    case "Wall":
      return (
        updating &&
        source.door === 1 &&
        touchesOnly(changes, "ds") &&
        source.ds !== 2 &&
        changes.ds !== 2
      );
    case "Combat":
      return updating && touchesOnly(changes, "round", "turn") && source.combatants.some(ownsActor);
    case "Combatant":
      return (
        ownsActor(source) &&
        (!updating || touchesOnly(changes, "initiative", "flags", "defeated", "system"))
      );
    default: {
      const holder =
        parents.find((parent) => parent.type === "Actor") ?? (type === "Actor" ? null : parents[0]);
      if (holder) return owns(user, holder.source);
      return updating && owns(user, source) && !("ownership" in changes);
    }
  }
}
