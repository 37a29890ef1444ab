// Writes dist/LICENCES.txt: the notice of every library that a bundle has code from.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { bundles, libraryBundles, root } from "./bundles.js";

const inspect = (all) => Promise.all(all.map((options) => build({ ...options, write: false, metafile: true })));
const built = [...(await inspect(Object.values(bundles))), ...(await inspect(libraryBundles()))];

const inputs = built.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const folders = inputs.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
const notices = [...new Set(folders.map((folder) => noticeOf(resolve(root, folder))))].sort();
const intro = "The files in dist/ are built with these libraries, each under its own licence.";
writeFileSync(join(root, "dist/LICENCES.txt"), `${[intro, ...notices].join(`\n\n${"=".repeat(80)}\n`)}\n`);

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
  if (texts.length === 0 && !license) throw new Error(`${name} states no licence, so it cannot be shipped`);
  const stated = `The package has no licence file. It names its author as ${author?.name ?? author ?? "unknown"}.`;
  return [`${name} ${version} (${license ?? "see below"})`, ...(texts.length > 0 ? texts : [stated])].join("\n\n");
}
