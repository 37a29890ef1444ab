import fc from "fast-check";
import { expect, test } from "vitest";
import { redactorFor, secretsInEnvironment } from "../../src/model/redact.ts";
import { clip, tailOf } from "../../src/model/text.ts";
import { createRedactor } from "../../src/workspace/secrets.ts";
import { freshProject } from "./project.js";

const filler = (length) => "a1B2".repeat(length).slice(0, length);

test.each([
  `sk-ant-api03-${filler(40)}`,
  `sk-${filler(48)}`,
  `ghp_${filler(36)}`,
  `npm_${filler(36)}`,
  `AKIA${filler(16).toUpperCase()}`,
  `xoxb-1${filler(30)}`,
  `eyJ${filler(12)}.eyJ${filler(12)}.${filler(12)}`,
  ["-----BEGIN RSA PRIVATE", ` KEY-----\r\n${filler(64)}\r\nab==\r\n-----END RSA PRIVATE KEY-----`].join(""),
])("a well-known token is removed: %s", (token) => {
  expect(redactorFor([])(`got "${token}", then stopped`)).toBe('got "[redacted]", then stopped');
});

test("passwords in URLs and headers are removed", () => {
  const text = `postgres://app:hunter2@db/app Authorization: Bearer ${filler(30)}`;
  expect(redactorFor([])(text)).toBe("postgres://app:[redacted]@db/app Authorization: Bearer [redacted]");
});

test("ordinary text stays as it is", () => {
  const env = {
    PWD: "/home/Me/project",
    GIT_AUTHOR_NAME: "Tester",
    SSH_AUTH_SOCK: "/run/user/1000/Agent",
    MAX_OUTPUT_TOKENS: "32000000",
    TOKEN_FILE: "token.txt",
    DB_PASSWORD: "postgres",
    USE_AUTH: "true",
    GIT_CONFIG_KEY_0: "safe.directory",
  };
  const text = `${Object.values(env).join(" ")} f-91ad ${"4be91d0a".repeat(5)} src/task-${filler(30)}.ts
    sk-learn-compatible-estimator-wrapper http://localhost:3000/@scope/a git@example.com:a/b Bearer authentication`;
  expect(redactorFor(secretsInEnvironment(env))(text)).toBe(text);
});

test("a secret of any characters is removed, also as JSON", () => {
  const secrets = fc.string({ minLength: 8 }).map((text) => `Q${text}7`);
  const property = fc.property(secrets, fc.string(), (secret, around) => {
    const redact = redactorFor(secretsInEnvironment({ MY_API_KEY: secret }));
    expect(redact(`${around}${secret}${around}`)).not.toContain(secret);
    expect(redact(JSON.stringify(secret))).toBe('"[redacted]"');
  });
  fc.assert(property, { seed: 8 });
});

test("wherever text is cut, inside a word too, no piece of a secret is left", () => {
  const redact = redactorFor(["Zq8!Wx7#Vk6$Jm5%", "Zq8x Wx7k Vk6j Jm5z"]);
  for (const secret of ["Zq8!Wx7#Vk6$Jm5%", "Zq8x Wx7k Vk6j Jm5z", `ghp_${filler(36)}`]) {
    const text = `${"-".repeat(300)}=${secret}&${"-".repeat(300)}`;
    const pieces = Array.from({ length: secret.length - 3 }, (_, at) => secret.slice(at, at + 4));
    for (let length = 295; length < 350; length++) {
      const kept = [clip(text, length), tailOf(text, length)].map(redact).join();
      expect(pieces.filter((piece) => kept.includes(piece))).toEqual([]);
    }
  }
  expect(redact("Wait… for Zq8x and so on…")).toBe("Wait… for Zq8x and so on…");
});

test("values of included .env files are removed, however the file was saved and whenever it was included", async () => {
  const { project, person, lease, prepare } = await freshProject({ files: { ".gitignore": ".env*\n" } });
  const redact = createRedactor(project);
  expect(redact("first#Value9")).toBe("first#Value9");
  const settings = ["development", "3000", "http://localhost:3000/api", "us-east-1", "https://api.example.com"];
  const lines = ['\ufeffA="first#Value9"', "", "# note", "export B=Zk29dkw0Pq # why", "DB_PASSWORD='swordfish'"];
  const env = [...lines, ...settings.map((value, n) => `S${n}=${value}`)].join("\r\n");
  person.write({ ".worktreeinclude": ".env*\n", "web/.env.local": env });
  await lease("HEAD", prepare);
  expect(redact("first#Value9 Zk29dkw0Pq swordfish")).toBe("[redacted] [redacted] [redacted]");
  expect(redact(settings.join(" "))).toBe(settings.join(" "));
});
