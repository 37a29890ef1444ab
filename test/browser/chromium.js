import { chromium } from "playwright-core";
import which from "which";

const names = ["chromium", "chromium-browser", "google-chrome"];

/** The system's own, or the one that `CHROMIUM` names. */
export function launchChromium() {
  const executablePath = process.env.CHROMIUM ?? names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!executablePath) throw new Error("Chromium was not found: put it on PATH, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
