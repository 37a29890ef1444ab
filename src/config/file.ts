import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { defaultLoadersSync, type LoaderSync } from "cosmiconfig";
import { ExplorerSync } from "cosmiconfig/dist/ExplorerSync.js";
import { messageOf, usageError } from "../system/errors.ts";
import { listFolder } from "../system/folders.ts";
import type { Settings } from "./schema.ts";
import { parseSettings } from "./validate.ts";

export const DEFAULT_FILE = ".gitcollabrc.json";

export interface ConfigFile {
  path: string;
  text: string;
  settings: Settings;
}

const endings = ["", ".json", ".yaml", ".yml"];
const searchPlaces = [
  ...endings.map((ending) => `.gitcollabrc${ending}`),
  ...endings.map((ending) => `.config/gitcollabrc${ending}`),
  "package.json",
];

const lookalike = /^(\.?gitcollabrc|\.?gitcollab\.config)(\.(jsonc?|ya?ml|toml|[cm]?[jt]s))?$/i;

/** The config in this folder, validated. */
export function findConfigFile(folder: string): ConfigFile | undefined {
  const found = createExplorer().search(folder);
  if (!found) return refuseLookalike(folder);
  const settings = parseSettings(found.config ?? {}, basename(found.filepath));
  return { path: found.filepath, text: readFileSync(found.filepath, "utf8"), settings };
}

/** Passing over a file that was meant as the config would quietly put the defaults in its place. */
function refuseLookalike(folder: string): undefined {
  const name = listFolder(folder).find((file) => lookalike.test(file));
  if (!name) return undefined;
  throw usageError(
    `${name} is not read: the config is JSON or YAML, under a name in lower case`,
    `use ${DEFAULT_FILE} or .gitcollabrc.yaml`,
  );
}

/** Not `cosmiconfigSync()`: that runs any `.config/config.js` in the working directory, to read options of its own. */
function createExplorer(): InstanceType<typeof ExplorerSync> {
  const json = naming(defaultLoadersSync[".json"]);
  const yaml = naming(defaultLoadersSync[".yaml"]);
  return new ExplorerSync({
    moduleName: "gitcollab",
    searchPlaces,
    searchStrategy: "none",
    loaders: { ".json": json, ".yaml": yaml, ".yml": yaml, noExt: yaml, default: refuseCode },
    ignoreEmptySearchPlaces: false,
    transform: (result) => result,
    cache: false,
    metaConfigFilePath: null,
    mergeImportArrays: true,
  });
}

function naming(load: LoaderSync): LoaderSync {
  return (path, content) => {
    const text = new TextDecoder().decode(Buffer.from(content));
    // Somebody else's broken package.json is no reason to refuse.
    if (basename(path) === "package.json" && !text.includes('"gitcollab"')) return {};
    try {
      return load(path, text) ?? {};
    } catch (error) {
      // The JSON loader prints its excerpt of the file twice.
      const parts = messageOf(error)
        .split(/\s*\n\n/)
        .map((part) => part.trimEnd());
      throw usageError([...new Set(parts)].join("\n"), `mend ${basename(path)}, and save it as UTF-8`);
    }
  };
}

function refuseCode(path: string): never {
  throw usageError(`${path} is not JSON or YAML, and config is never run as code`);
}
