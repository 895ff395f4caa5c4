/**
 * Puts something in its place, unless that would look the same: a button that is replaced between
 * the press and the release loses its click.
 * @param {Element} slot
 * @param {Element | null} content
 */
export function showIn(slot, content) {
  if (!content) slot.replaceChildren();
  else if (!content.isEqualNode(slot.firstElementChild)) slot.replaceChildren(content);
}
