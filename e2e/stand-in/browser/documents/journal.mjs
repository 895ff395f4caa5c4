import { JournalEntrySheet } from "../apps/sheets.mjs";
import { Document } from "./document.mjs";

export class JournalEntry extends Document {
  static documentName = "JournalEntry";

  get sheet() {
    return (this.$sheet ??= new JournalEntrySheet({ document: this }));
  }
}

export class JournalEntryPage extends Document {
  static documentName = "JournalEntryPage";

  static slugifyHeading(heading) {
    const text = typeof heading === "string" ? heading : heading.textContent;
    return text.trim().toLowerCase().replace(/\s+/g, "-").slice(0, 64);
  }
}
