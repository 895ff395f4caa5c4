import type { RuleFile } from "../scripts/own-rules.mjs";

declare global {
  interface SettingConfig {
    "pyrules.written": { format: number; rules?: RuleFile[]; saved?: number };
  }
}
