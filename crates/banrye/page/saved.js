// The script of a saved report, which holds the texts that its buttons copy. The file has this module joined to those
// that it imports.

import { enliven } from "./report.js";

for (const report of document.querySelectorAll(".report")) {
  enliven(report, async (part) => {
    const kept = [...report.querySelectorAll("template")].find((template) => template.dataset.text === part);
    return kept?.content.textContent ?? "";
  });
}
