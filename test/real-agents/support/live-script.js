import { blocker } from "../../support/team.js";

export const isWakeUp = ({ prompt }) => prompt.includes("gitcollab has news for you");
export const value = (number) => ({ "app.js": `export const value = ${number};\n` });

/** A reviewer's turn: it objects, or approves with every earlier finding fixed. */
export function review({ prompt }, objects) {
  const earlier = [...new Set(prompt.match(/\bf-[0-9a-z]{6}\b/g))].map((id) => ({ id, state: "fixed", note: "" }));
  const [status, findings] = objects ? ["CHANGES_REQUESTED", [blocker("The value must be two")]] : ["APPROVED", []];
  return { answer: { status, summary: "Read it.", findings, earlier: objects ? [] : earlier, commands: [] } };
}

/** A promise that the test settles with `open()`. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return Object.assign(opened, { open });
}
