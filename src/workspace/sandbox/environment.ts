import type { Project } from "../../git/repo.ts";
import { isSecretName } from "../../model/redact.ts";
import { type Env, omitEnv, withoutGitLocals } from "../../system/env.ts";

const allowed = patternOf(`PATH USER LOGNAME SHELL TERM COLORTERM NO_COLOR FORCE_COLOR LANG LANGUAGE LC_* TZ CI
  *_PROXY SSL_CERT_* *_CA_BUNDLE GIT_SSL_CAINFO GIT_SSL_CAPATH GIT_AUTHOR_* GIT_COMMITTER_* GIT_CONFIG_NOSYSTEM
  NODE_* NPM_CONFIG_* YARN_* PNPM_HOME COREPACK_* NVM_* FNM_* VOLTA_HOME BUN_CONFIG_* PLAYWRIGHT_BROWSERS_PATH
  PIP_* UV_* PYTHON* PYENV_* CONDA_* CARGO_* RUST* GOROOT GOPROXY GOFLAGS GOPRIVATE GONOSUMDB GONOPROXY GOSUMDB
  GOTOOLCHAIN CGO_* JAVA_HOME JAVA_TOOL_OPTIONS MAVEN_OPTS GRADLE_OPTS ANDROID_HOME SDKMAN_DIR DOTNET_ROOT RBENV_*
  ASDF_* MISE_* CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CPATH LIBRARY_PATH LD_LIBRARY_PATH PKG_CONFIG_PATH SDKROOT
  DEVELOPER_DIR NIX_* HUSKY LEFTHOOK`);

// These name places outside that a tool would write to, or that hold its credentials.
const redirecting = patternOf(`*CACHE *CACHE_DIR *CACHE_FOLDER *STORE_DIR NPM_CONFIG_USERCONFIG NPM_CONFIG_PREFIX
  NPM_CONFIG_LOCAL_PREFIX CARGO_HOME CARGO_TARGET_DIR COREPACK_HOME NODE_CHANNEL_* NODE_TEST_CONTEXT`);

const modelVendor = patternOf(`ANTHROPIC_* CLAUDE* OPENAI_* AZURE_OPENAI_* CODEX_* GEMINI_* GOOGLE_API_KEY GOOGLE_GEN*
  GOOGLE_APPLICATION_CREDENTIALS AWS_BEARER_TOKEN_BEDROCK KIMI_* MOONSHOT_* OPENCODE* OPENROUTER_* DEEPSEEK_* GROQ_*
  MISTRAL_* XAI_* TOGETHER_* FIREWORKS_* CEREBRAS_* COHERE_* PERPLEXITY_* DASHSCOPE_* ZHIPU_* GITCOLLAB_*`);

/** What a command in the sandbox gets: the settings of toolchains and networks, and what `sandbox.env` names. */
export function allowedEnvironment(project: Project): Env {
  const granted = patternOf(project.config.sandbox.env.join(" "));
  const isHarmless = (name: string) => allowed.test(name) && !redirecting.test(name) && !isSecretName(name);
  return omitEnv(withoutModelKeys(project), (name) => !granted.test(name) && !isHarmless(name));
}

/** Only its exact name in `sandbox.env` lets a vendor's variable through; a pattern does not. */
export function withoutModelKeys({ repo, config }: Project): Env {
  const withheld = config.agents.flatMap((agent) => agent.withholdEnv);
  const isModelKey = (name: string) => modelVendor.test(name) || withheld.includes(name);
  return omitEnv(withoutGitLocals(repo.env), (name) => isModelKey(name) && !config.sandbox.env.includes(name));
}

function patternOf(names: string): RegExp {
  const choices = names.split(/\s+/).map((name) => name.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*"));
  return new RegExp(`^(${choices.join("|")})$`, "i");
}
