export type Env = Readonly<Record<string, string | undefined>>;

// A hook inherits these, and with them git run in any other checkout would act on the author's.
const gitLocal =
  /^GIT_(DIR|WORK_TREE|IMPLICIT_WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|INTERNAL_SUPER_PREFIX|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|CONFIG|CONFIG_PARAMETERS|GRAFT_FILE|SHALLOW_FILE|REPLACE_REF_BASE|NO_REPLACE_OBJECTS|REFLOG_ACTION|EDITOR|DIFF_OPTS|\w+_PATHSPECS)$/;

export function withoutGitLocals(env: Env): Env {
  return omitEnv(env, (name) => gitLocal.test(name));
}

export function omitEnv(env: Env, isDropped: (name: string) => boolean): Env {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !isDropped(name)));
}
