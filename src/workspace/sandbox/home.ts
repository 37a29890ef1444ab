import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { isSecretName } from "../../model/redact.ts";
import { isWithin, readIfPresent } from "../../system/files.ts";
import { isPresent, realPathOf, removeTree } from "../../system/folders.ts";

const words = (text: string) => text.split(/\s+/);

/** Parts of the real home folder that hold programs and no credentials. */
export const toolchains = words(`.nvm .fnm .volta .nodenv .n .bun/bin .deno/bin .rustup .cargo/bin .cargo/env .pyenv
  .rbenv .rvm .asdf .sdkman .jenv .goenv .ghcup .opam .nix-profile .linuxbrew go/bin sdk .local/bin .local/lib
  .local/pipx .local/share/pipx .local/share/uv/python .local/share/uv/tools .local/share/mise .local/share/fnm
  .local/share/gem .config/mise .tool-versions .config/git/ignore .config/git/attributes .gitignore_global`);

const caches = words(`.cache .npm .yarn .pnpm-store .local/share/pnpm/store .local/share/virtualenvs .bun/install
  .local/share/uv/python .cargo/registry .cargo/git go/pkg .m2/repository .m2/wrapper .gradle .ivy2 .nuget/packages .gem
  .bundle/cache .pub-cache .hex .mix Library/Caches Library/pnpm/store`);

/** Registry, proxy and certificate settings, which are copied without their credentials. */
const settings = words(`.npmrc .yarnrc .yarnrc.yml .config/pnpm/rc .config/pnpm/config.yaml
  .config/pip/pip.conf .pip/pip.conf .config/uv/uv.toml
  .cargo/config.toml .config/go/env .gemrc .bundle/config .gitconfig .config/git/config`);

const additions: Record<string, string> = {
  // The signing key is out of reach, and a test that commits must still work.
  ".gitconfig": "[commit]\ngpgsign = false\n[tag]\ngpgsign = false",
  // pnpm would put its store in the checkout, which is a mount of its own.
  ".config/pnpm/rc": "store-dir=~/.pnpm-store",
  ".config/pnpm/config.yaml": "storeDir: ~/.pnpm-store",
};

/**
 * Lays out a fresh home folder in `folder`, with links to those of `shared` that lie in the real one. Only the package
 * caches outlive a command. Gives the certificate files that the settings name.
 */
export function buildHome(realHome: string, folder: string, shared: string[], userNpmrc?: string) {
  const [home, cacheFolder] = [join(folder, "home"), join(folder, "caches")];
  removeTree(home);
  for (const path of [home, cacheFolder]) mkdirSync(path, { recursive: true });
  const add = (name: string, make: (path: string) => void) => {
    const path = join(home, name);
    // Beneath a link, this would write to the real home folder.
    if (isPresent(path) || realPathOf(dirname(path)) !== dirname(path)) return;
    mkdirSync(dirname(path), { recursive: true });
    make(path);
  };
  for (const path of shared.filter((path) => isWithin(realHome, path) && existsSync(path)).sort()) {
    add(relative(realHome, path), (link) => symlinkSync(path, link));
  }
  for (const name of caches) {
    const cache = join(cacheFolder, name.replaceAll("/", "-"));
    if (!isPresent(cache)) mkdirSync(cache);
    add(name, (link) => symlinkSync(cache, link));
  }
  const certificates: string[] = [];
  for (const name of settings) {
    const text = readIfPresent((name === ".npmrc" && userNpmrc) || join(realHome, name)) ?? "";
    if (!text && !additions[name]) continue;
    add(name, (path) => writeFileSync(path, `${withoutCredentials(text)}\n${additions[name] ?? ""}\n`));
    const named = text.matchAll(/^\s*(?:cafile|cert|cainfo|sslCAInfo|httpsCaFilePath)\s*[=: ]\s*"?(\/[^"\r\n]+)/gim);
    certificates.push(...[...named].map(([, path = ""]) => path.trim()));
  }
  return { home, cacheFolder, certificates };
}

/** Also without cache folders, which the sandbox could not write to. */
function withoutCredentials(text: string): string {
  const isDropped = (line: string) => {
    const key = /^\s*"?([^=\s"[]+)/.exec(line)?.[1]?.replace(/:$/, "") ?? "";
    return (
      /^\s*[#;]/.test(line) ||
      isSecretName(key) ||
      /auth(ident)?$|extraheader|^storeDir|^cache(-?dir|Folder)?$|^BUNDLE_\w+__(COM|IO|ORG|NET)$/i.test(key)
    );
  };
  const lines = text.split("\n").filter((line) => !isDropped(line));
  return lines.map((line) => (/proxy/i.test(line) ? line : line.replace(/(https?:\/\/)[^\s/@]+@/g, "$1"))).join("\n");
}
