import { loadSource } from "../../scripts/load-source.js";
import { APPROVAL, answering, ENDLESS, exits, inSmallAndLarge, OBJECTION } from "../scene.js";
import { sample, untimed } from "../timing.js";

const { commands } = await loadSource("src/commands/registry.ts");

/** These run until they are ended, so they have no time of their own. */
const servers = ["mcp", "watch", "ui", "open"];

export default (sizes) => inSmallAndLarge(sizes, everyCommand);

async function* everyCommand(scene, rounds, size) {
  const { person, ada } = scene;
  const { names, ms, row } = await sample(person, rounds, async (time) => {
    /** `typed` is the command's name and `exit` its code when all goes well. Gives its `--json`. */
    const as =
      (shell) =>
      async (typed, args = [], exit = 0) => {
        let output;
        await time(typed, async () => {
          output = await exits(exit, shell.gitcollab(...typed.split(" "), "--json", ...args));
        });
        return output && JSON.parse(output);
      };
    for (const part of [reviewing, building, sharing, settingUp]) await part(scene, as(person), as(ada));
  });
  for (const name of names) yield row(`${size}: ${name}`, ms(name));
  yield* untimed(
    commands.map(({ name }) => name),
    [...names, ...servers],
  );
}

async function reviewing({ ada, person, script, edit, idle, landedFile }, asPerson, asAda) {
  script("review", ENDLESS);
  await edit();
  await asAda("handoff", ["-m", "Edit"]);
  await asAda("withdraw");
  await idle();
  await edit();
  await ada.ok("handoff", "-m", "Edit");
  await asPerson("stop");
  await idle();
  script("review", answering(OBJECTION));
  await asPerson("resume", [], 3);
  await idle();
  const [{ id }] = (await asAda("wait", [], 3)).findings;
  await asAda("status");
  await asAda("show");
  await asAda("log", ["-n", "20"]);
  await asAda("reply", [id, "-m", "It does not"]);
  await asPerson("rule", [id, "--for", "driver"]);
  await asPerson("reopen", ["It still counts twice"]);
  await asPerson("reject", ["--yes"]);

  script("review", ENDLESS);
  await edit();
  await ada.ok("handoff", "-m", "Edit");
  await asPerson("verdict", ["approve"]);
  await idle();
  const before = await person.git("rev-parse", "main");
  await asPerson("accept", ["--yes"]);
  await asPerson("verify", [`${before}..main`]);
  await asPerson("why", [`${landedFile}:1`]);
}

async function building({ person, script, idle }, asPerson) {
  script("review", answering(APPROVAL));
  script("build", "echo $$ >built.txt; echo Done");
  await asPerson("run", ["Build it"]);
  await person.ok("accept", "--yes");
  await asPerson("review", ["main~1..main"]);
  script("plan", "echo 'Edit one file.'");
  script("debate", answering({ agrees: true, objections: [] }));
  const { id } = await asPerson("plan", ["Plan it"], 4);
  await person.ok("reject", id, "--yes");
  await idle();
}

async function sharing({ person, ada, idle }, asPerson, asAda) {
  await asAda("say", ["Hello"]);
  await asAda("decide", ["Keep it small"]);
  await asAda("brief");
  const { id } = await asAda("task add", ["Tidy up"]);
  await asAda("task list");
  await asAda("task claim", [id]);
  await asAda("task note", [id, "Begun"]);
  await asAda("task block", [id, "No access"]);
  await ada.ok("task", "block", id, "--clear");
  await asAda("task release", [id]);
  await ada.ok("task", "claim", id);
  await asAda("task done", [id]);
  await person.ok("accept", id, "--yes");
  const given = await person.json("task", "add", "Build more");
  await asPerson("task give", [given.id, "--to", "bob"]);
  await idle();
  await person.ok("accept", given.id, "--yes");
  await asPerson("sync", ["--yes"]);
}

async function settingUp({ person }, asPerson, asAda) {
  await asPerson("config");
  await asPerson("config show");
  await asPerson("config set", ["maxRounds", "4"]);
  await asPerson("config unset", ["maxRounds"]);
  await asPerson("config trust");
  const { id } = await asAda("agent propose", ["cy", "--", "true"]);
  await person.ok("reject", id, "--yes");
  await asPerson("agent add", ["cy", "--role", "reviewer", "--", "true"]);
  await asAda("agent promote", ["cy"]);
  await asPerson("agent list");
  await asPerson("agent remove", ["cy"]);
  await asPerson("path", ["ada"]);
  await asPerson("doctor");
  await asPerson("demo");
  await asPerson("uninstall");
  await asPerson("init", ["--yes", "--local"]);
}
