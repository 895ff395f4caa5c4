/** Tells the user whether their work is saved, and what to do when it is not. */

import { explain, t } from "../../scripts/text.mjs";
import { button, el } from "../../scripts/ui/dom.mjs";
import { confirm } from "./dialog.mjs";
import { downloadStore, exportCampaign } from "./files.mjs";
import { tellLosses } from "./losses.mjs";
import { banner, guarded } from "./notices.mjs";

/** @import { Table } from "../table.mjs" */

const SIGNS = { saved: "✓", saving: "…", unsaved: "⚠" };

/** @type {Record<string, ("export" | "retry" | "reload" | "rescue" | "afresh")[]>} */
const REMEDIES = {
  full: ["export", "retry"],
  blocked: ["export", "retry"],
  overtaken: ["export", "reload"],
  newer: ["export"],
  damaged: ["rescue", "afresh"],
};

/**
 * @param {Table} table
 * @returns {HTMLElement} A word on the state of things, for the top bar.
 */
export function reportOn(table) {
  const { saver } = table;
  const element = el("span", { class: "saved" });
  const retry = () => table.isReady && saver.insist();
  const remedies = {
    export: () => exportCampaign(table),
    retry,
    reload: () => location.reload(),
    rescue: () => downloadStore(table),
    afresh: async () => (await confirm(t("table.store.afresh"), t("table.store.sure"))) && retry(),
  };

  function drawLosses() {
    const dismiss = () => {
      saver.losses = [];
      draw();
    };
    return [
      t("store.lost_in_store", { what: tellLosses(saver.losses) }),
      button(t("table.store.rescue"), guarded(remedies.rescue)),
      button("×", dismiss, { class: "pyrules-close", "aria-label": t("ui.close") }),
    ];
  }

  function draw() {
    const { state, trouble, shared } = saver;
    element.dataset.saved = state;
    element.title = t(`table.store.${state}`);
    element.replaceChildren(SIGNS[state], el("span", {}, ` ${element.title}`));
    banner("tabs", shared ? "warn" : undefined, () => [t("table.store.shared")]);
    banner("losses", saver.losses.length ? "warn" : undefined, drawLosses);
    if (!trouble) return banner("store");
    banner("store", "error", () => [
      t(`table.store.${trouble.kind}`, { reason: explain(trouble.error) }),
      ...REMEDIES[trouble.kind].map((name) =>
        button(t(`table.store.${name}`), guarded(remedies[name])),
      ),
    ]);
  }

  saver.onStatus = draw;
  table.on(["language"], draw);
  return element;
}
