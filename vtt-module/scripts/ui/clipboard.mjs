/** Copies a text area's text. */

/**
 * @param {HTMLTextAreaElement} area
 * @returns {Promise<boolean>} Whether the browser allowed it.
 */
export async function copyFrom(area) {
  area.select();
  try {
    await navigator.clipboard.writeText(area.value);
    return true;
  } catch {
    // Plain http has no clipboard API.
    return document.execCommand("copy");
  }
}
