import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { describeSandbox } from "../../src/workspace/sandbox/detect.ts";
import { freshProject, has } from "./project.js";

/** What every sandbox tool must do. `install` puts the tool on a world's PATH. */
export function testSandbox(tool, { extraTools = [], install = () => {} }) {
  async function confined(options = {}) {
    const fresh = await freshProject({ ...options, extraTools });
    install(fresh.world);
    const run = async (command) => {
      fresh.project.config.checks = { command };
      return (await fresh.check())[0];
    };
    return { ...fresh, run, home: fresh.world.at("home") };
  }

  test("the sandbox is found and tried", async () => {
    const { project, person } = await confined();
    expect(await describeSandbox(project)).toEqual({ tool, text: expect.stringContaining(`in a sandbox (${tool})`) });
    expect(has(person, "../project.collab")).toBe(false);
  });

  test("a check cannot write outside its checkout", async () => {
    const { run, world, person, addAgent } = await confined();
    const agent = await addAgent();
    const places = [world.root, world.home, world.bin, person.path, agent.path, `${person.path}.collab/pool`];
    const targets = [...places, join(person.path, ".git/hooks")].map((folder) => join(folder, "escaped"));
    const attempts = targets.map((path) => `touch "${path}"`).join("; ");
    const result = await run(`${attempts}; git branch escaped; echo > .git; touch inside && git rev-parse HEAD`);
    expect(result).toMatchObject({
      exitCode: 0,
      output: expect.stringContaining(await person.git("rev-parse", "HEAD")),
    });
    expect(targets.filter((path) => has(world.at("/"), path))).toEqual([]);
    expect(await person.git("branch", "--list", "escaped")).toBe("");
  });

  test("credential stores and unlisted variables are out of reach, until the config grants them", async () => {
    const { run, home, project } = await confined({ env: { MY_SETTING: "mine", SSH_AUTH_SOCK: "/none" } });
    const stores = [
      ".ssh/id",
      ".codex/auth.json",
      ".cargo/credentials.toml",
      ".local/share/keyrings/a",
      ".some-new-tool",
    ];
    home.write(Object.fromEntries(stores.map((file) => [file, `<${file}>`])));
    home.write({ ".cargo/bin/cargo": "#!/bin/sh\n", ".local/bin/tool": "#!/bin/sh\n", "out/keep": "" });
    project.repo.env = {
      ...project.repo.env,
      PATH: `${project.repo.env.PATH}:${home.path}/.cargo/bin:${home.path}/.local/bin`,
    };
    const reads = stores.map((file) => `~/${file} ${home.path}/${file}`).join(" ");
    const look = `cargo && tool && { cat ${reads}; touch ~/out/made; } 2>/dev/null; echo "[$MY_SETTING$SSH_AUTH_SOCK]"`;
    expect([(await run(look)).output, has(home, "out/made")]).toEqual(["[]", false]);
    project.config.sandbox = { enabled: true, env: ["MY_SETTING"], read: ["~/.some-new-tool"], write: ["~/out"] };
    expect([(await run(look)).output, has(home, "out/made")]).toEqual(["<.some-new-tool><.some-new-tool>[mine]", true]);
  });

  test("a toolchain under the home folder runs, and cannot be changed", async () => {
    const { run, home, project } = await confined();
    const prefix = ".nvm/versions/node/v22";
    home.write({
      [`${prefix}/bin/tool`]: '#!/bin/sh\ncat "$(dirname "$0")/../lib/data" ~/.rustup/settings.toml\n',
      [`${prefix}/lib/data`]: "node ",
      ".rustup/settings.toml": "rust",
    });
    project.repo.env = { ...project.repo.env, PATH: `${home.path}/${prefix}/bin:${project.repo.env.PATH}` };
    expect((await run(`touch ~/${prefix}/lib/planted 2>/dev/null; tool`)).output).toBe("node rust");
    expect(has(home, `${prefix}/lib/planted`)).toBe(false);
  });

  test("tests can spawn, use git, make temporary files and listen on loopback", async () => {
    const script = `const { execSync } = require("node:child_process");
      execSync('cd "$(mktemp -d)" && git init -q && git commit -qm Test --allow-empty');
      const server = require("node:http").createServer((_, reply) => reply.end(execSync("git log -1 --format=%s")));
      server.listen(0, "127.0.0.1", async () => {
        console.log(await (await fetch("http://127.0.0.1:" + server.address().port)).text());
        process.exit();
      });`;
    const { run } = await confined({ files: { "test.cjs": script } });
    expect(await run("node test.cjs")).toMatchObject({ exitCode: 0, output: "Start" });
  });

  test("npm uses the user's registry and a cache of its own, without the user's token", async () => {
    const { run, home } = await confined();
    const requests = [];
    const registry = createServer((request, reply) => {
      requests.push(request.headers.authorization);
      reply.end(
        JSON.stringify({ name: "dep", "dist-tags": { latest: "1.2.3" }, versions: { "1.2.3": { version: "1.2.3" } } }),
      );
    });
    await new Promise((resolve) => registry.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => registry.close());
    const address = `//127.0.0.1:${registry.address().port}/`;
    home.write({
      ".npmrc": `registry=http:${address}\r\n${address}:_authToken=dummy\r\nupdate-notifier=false\r\ncafile=${home.path}/ca.pem\r\n`,
      "ca.pem": "",
    });
    expect((await run(`test -f ${home.path}/ca.pem && npm view dep version`)).output).toBe("1.2.3");
    expect([requests, has(home, ".npm")]).toEqual([[undefined], false]);
    expect((await run("test -d ~/.npm/_cacache && touch ~/note")).exitCode).toBe(0);
    expect((await run("test -f ~/note")).exitCode).toBe(1);
  });
}
