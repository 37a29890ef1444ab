import { faultySplit, firstFiles, mendedSplit } from "../../flows/demo/project.ts";
import type { Stage } from "../../flows/demo/stage.ts";
import { showNote } from "../../git/plain.ts";
import { Exit } from "../../system/errors.ts";
import { editText, type Step, withoutAdvice } from "../../views/demo.ts";
import type { Cast } from "./cast.ts";

/** One change from its first handoff to the base branch. Each step is told once it has happened. */
export async function* tour({ person, author }: Cast, { project, env }: Stage): AsyncGenerator<Step> {
  const commit = (subject: string) => `git commit -am "${subject}" --trailer "Collab-Status: read-only"`;
  await person.run("init", { yes: true, local: true });

  const subject = "Split a bill";
  await author.handOff(faultySplit, subject);
  yield {
    story: "scripted-a writes a function in its own worktree. One trailer hands it off.",
    edit: editText("split.js", firstFiles, faultySplit),
    typed: [commit(subject)],
  };
  yield {
    story: "The git hook runs the tests, which pass, and wakes scripted-b, which finds a bug.",
    typed: ["gitcollab wait"],
    output: withoutAdvice((await author.run("wait", {}, Exit.changesRequested)).text),
  };

  const fix = "Lose no cent";
  await author.handOff(mendedSplit, fix);
  yield {
    story: "scripted-a fixes it, adds a test, and hands off again.",
    edit: editText("split.js", faultySplit, mendedSplit),
    typed: [commit(fix), "gitcollab wait"],
    output: withoutAdvice((await author.run("wait")).text),
  };

  await person.run("accept", { yes: true });
  yield {
    story: "You have the last word: an approved change lands when you accept it.",
    typed: ["gitcollab accept --yes", "gitcollab log"],
    output: (await person.run("log")).text,
  };
  yield {
    story: "The record is in git itself. Each verdict is a note on the commit that it judges.",
    typed: ["git notes --ref=collab show main | head -3"],
    output: (await showNote({ cwd: project, env }, "main")).split("\n").slice(0, 3).join("\n"),
  };
}
