import { expect } from "vitest";
import { approves, blocker, objects } from "../support/team.js";

export const app = (value) => ({ "app.js": `export const value = ${value};\n` });

/** A driver's turn that gives app.js this value, and says that every open finding is fixed. */
export const sets = (value, more = {}) => ({
  write: app(value),
  subject: `Set ${value}`,
  summary: "Done.",
  replies: "fixed",
  ...more,
});

/** Runs a command with --json, and gives its document with the exit code as `code`. */
export async function outcome(shell, ...args) {
  const { code, stdout, stderr } = await shell.gitcollab(...args, "--json");
  return { ...JSON.parse(stdout || JSON.stringify({ error: stderr })), code };
}

export async function refused(running, code, text) {
  expect(await running).toMatchObject({ code, stderr: expect.stringMatching(text) });
}

/** A run that ada and bob bring to a stall over one finding. Ada's next turn and bob's next review would end it well. */
export async function stall({ person, ada, bob }) {
  ada.script("build", sets(1), { summary: "No." }, sets(2));
  bob.script("review", objects([blocker("Off by one")]), approves());
  const change = await outcome(person, "run", "Count");
  expect(change).toMatchObject({ code: 4, hold: { reason: "stall" } });
  return change;
}
