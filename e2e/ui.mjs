/** Locators for the menu, form, prompt and card, which are the same on both hosts. */

/** @param {import("@playwright/test").Page} page */
export function sharedUi(page) {
  const menu = page.locator(".pyrules-menu");
  const form = page.locator(".pyrules-form");
  const prompt = page.locator(".pyrules-prompt");
  const cards = page.locator(".pyrules-card");
  const field = (name, within = form) => within.locator(`[data-field="${name}"]`);
  /** An entry of the open menu, even one in a closed submenu. */
  const item = (name) =>
    menu
      .locator("[role=menuitem]")
      .filter({ has: page.locator("span").and(page.getByText(name, { exact: true })) })
      .first();

  /** An entry, in sight: its submenu is opened if need be. */
  async function find(name) {
    await item(name).waitFor({ state: "attached" });
    if (!(await item(name).isVisible()))
      await item(name).locator("xpath=../preceding-sibling::button[1]").click();
    return item(name);
  }

  return {
    menu,
    form,
    prompt,
    cards,
    item,
    find,
    choose: async (name) => (await find(name)).click(),
    field,
    lastCard: cards.last(),
    /** The sheet, the settings or the digest. */
    panel: page.locator(".pyrules-wide"),
    tracker: page.locator(".pyrules-tracker"),
    /** The marks of one kind: badge, link, pin, caption or track. */
    marks: (kind) => page.locator(`.pyrules-marks .pyrules-${kind}`),
    lit: page.locator(".pyrules-lit"),

    submit: () => form.locator('button[type="submit"]').click(),
    answer: (name) => prompt.getByRole("button", { name }).click(),
    more: () => form.locator("summary").click(),

    /** Types into a field, ticks it, or picks the option with this label. */
    async set(name, value, within = form) {
      const box = field(name, within);
      await box.waitFor();
      if (typeof value === "boolean") return box.getByRole("checkbox").setChecked(value);
      if (await box.locator("select").count()) {
        const labels = await box.locator("option").allTextContents();
        const label = labels.includes(String(value))
          ? String(value)
          : labels.find((each) => each.match(value));
        return box.locator("select").selectOption({ label });
      }
      const options = box.locator(".pyrules-chip, button");
      if (await options.count()) return options.filter({ hasText: value }).first().click();
      return box.getByRole("textbox").fill(String(value));
    },
  };
}
