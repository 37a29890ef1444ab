// The server remembers what it has found in the journal, and searches only what is new.
import { expect, onTestFinished, test } from "vitest";
import { createTeam } from "../support/team.js";
import { servePage } from "./serve.js";

async function serving() {
  const { person } = await createTeam();
  const { ask, stop } = await servePage(person);
  onTestFinished(stop);
  return { person, read: async (path) => (await ask(`/api/${path}`)).body };
}

test("the chat follows new messages, a larger limit, and a journal whose end was replaced", async () => {
  const { person, read } = await serving();
  const chat = async (limit) => (await read(`chat?limit=${limit}`)).map(({ text }) => text).join(" ");
  for (const text of ["a", "b", "c"]) await person.ok("say", text);
  expect(await chat(2)).toBe("b c");
  await person.ok("say", "d");
  expect([await chat(2), await chat(2), await chat(9), await chat(1)]).toEqual(["c d", "c d", "a b c d", "d"]);
  await person.git("update-ref", "refs/collab/journal", "refs/collab/journal~");
  await chat(9);
  await person.git("update-ref", "refs/collab/journal", "refs/collab/journal~");
  await person.ok("say", "e");
  expect(await chat(9)).toBe("a b e");
});

test("closed tasks are listed by when they closed, the last first", async () => {
  const { person, read } = await serving();
  const finished = async () => (await read("finished?limit=9")).map(({ task }) => task.title);
  const [one, two] = [await person.json("task", "add", "One"), await person.json("task", "add", "Two")];
  expect(await finished()).toEqual([]);
  await person.ok("reject", two.id, "--yes");
  expect(await finished()).toEqual(["Two"]);
  await person.ok("reject", one.id, "--yes");
  expect(await finished()).toEqual(["One", "Two"]);
});
