/** How a GM learns that an update of Foundry or of the game system has broken something. */

import { explain, t } from "../../scripts/text.mjs";
import { copyFrom } from "../../scripts/ui/clipboard.mjs";
import { button, el } from "../../scripts/ui/dom.mjs";
import { openPanel } from "../../scripts/ui/panel.mjs";
import { notify } from "../notices.mjs";
import { probes } from "./probes.mjs";

const SIGNS = { pass: "✓", fail: "✗", skipped: "–" };

/** @param {import("./probes.mjs").Probe} probe */
async function tried({ label, run }) {
  const faults = await Promise.resolve()
    .then(run)
    .catch((error) => [explain(error)]);
  /** @type {keyof SIGNS} */
  const verdict = !faults ? "skipped" : faults.length ? "fail" : "pass";
  const line = `${SIGNS[verdict]} ${label}: ${t(`foundry.check.${verdict}`)}`;
  return { verdict, line, faults: faults ?? [] };
}

export async function openSelfCheck() {
  const list = el("ul", { class: "pyrules-findings", "aria-busy": "true" });
  const report = el("textarea", {
    readonly: true,
    rows: 4,
    "aria-label": t("foundry.check.report"),
  });
  const copy = async () => {
    const copied = await copyFrom(report);
    notify(t(copied ? "ui.copied" : "ui.not_copied"), copied ? "info" : "warn");
  };
  openPanel(
    { title: t("foundry.setting.self_check.name"), kind: "wide" },
    el("div", { class: "pyrules-body" }, list, report),
    el("footer", {}, button(t("ui.copy"), copy, { class: "pyrules-primary" })),
  );
  const lines = [
    `pyrules ${game.modules.get("pyrules").version}, Foundry ${game.version}`,
    `${game.system.id} ${game.system.version}`,
    navigator.userAgent,
  ];
  for (const probe of probes()) {
    const { verdict, line, faults } = await tried(probe);
    const details = faults.map((fault) => el("small", {}, fault));
    list.append(el("li", { "data-verdict": verdict }, line, details));
    lines.push(line, ...faults.map((fault) => `    ${fault}`));
    report.value = lines.join("\n");
  }
  list.ariaBusy = "false";
}
