import { expect, test } from "vitest";
import { createTeam, eventually } from "../support/team.js";
import { agreement, draft, objection, stateOf, turns } from "./support.js";

const stable = ({ prompt }) => prompt.replace(/\b[0-9a-f]{40}\b/g, "<commit>").replace(/\b[cde]-\w{8,12}\b/g, "<id>");

test("what the architect, the challenger and a slice's builder are sent", async () => {
  const { person, ada, bob } = await createTeam();
  await person.ok("decide", "Files are plain modules", "--reason", "there is no bundler");
  ada.script("plan", draft("First try", ["a"]), { ...draft("Second try"), message: "It is split now." });
  bob.script("debate", objection("app.js:1 needs b too"), agreement);
  bob.script("build", { write: { "a.js": "a\n" } }, { write: { "b.js": "b\n" } });
  await person.gitcollab("plan", "Add two files");
  await person.gitcollab("resume", "-m", "No new dependencies");
  await person.ok("accept", "--yes");
  await expect(stable(turns(ada, "plan")[0])).toMatchFileSnapshot("prompts/architect-first.txt");
  await expect(stable(turns(ada, "plan")[1])).toMatchFileSnapshot("prompts/architect-revising.txt");
  await expect(stable(turns(bob, "debate")[1])).toMatchFileSnapshot("prompts/challenger.txt");
  const { task } = (await person.json("status")).changes[1];
  expect(turns(bob, "build")[1].prompt).toContain(task);
  await expect(task).toMatchFileSnapshot("prompts/slice.txt");
});

test("what a mentioned agent is sent", async () => {
  const { person, ada, bob } = await createTeam();
  await person.ok("decide", "Uploads retry twice");
  await person.ok("say", "The gateway is slow today.");
  await ada.ok("say", "@bob does this retry?\n```js\nsend();\n```");
  await expect(stable(await bob.called())).toMatchFileSnapshot("prompts/chat.txt");
});

test("what a helper is told of its task", async () => {
  const team = await createTeam();
  const { ada, bob } = team;
  bob.script("build", { write: { "src/b.js": "b\n" } });
  const terms = ["--paths", "src", "--example", "HEAD", "--ruled-out", "a codemod"];
  const { id } = await ada.json("task", "add", "Move the handlers\n\nKeep their names.", ...terms);
  await ada.ok("task", "note", "h7 needs no lock");
  await ada.ok("task", "give", "--to", "bob");
  await eventually(async () => expect(await stateOf(team, id)).toBe("awaiting-acceptance"));
  const [{ task }] = await team.changes();
  expect(turns(bob, "build")[0].prompt).toContain(task);
  await expect(stable({ prompt: task })).toMatchFileSnapshot("prompts/helper.txt");
});
