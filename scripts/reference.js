// Writes docs/commands.md from the commands' definitions.
import { writeFileSync } from "node:fs";
import { loadSource } from "./load-source.js";

const { referenceText } = await loadSource("scripts/reference-text.js");
writeFileSync(new URL("../docs/commands.md", import.meta.url), referenceText());
