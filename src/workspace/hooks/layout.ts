// The names of what the hooks consist of, all under <common git dir>/collab/. hooks/hook.sh knows some of them too.

/** Included by the repository's config. */
export const INCLUDE_FILE = "hooks.gitconfig";
/** Included by that file, for as long as the repository stays where it is. */
export const HOOKS_PATH_FILE = "hooks-path.gitconfig";
export const SCRIPT_FILE = "hook.sh";
export const STUB_FILE = "stub.sh";
export const STUBS_FOLDER = "hooks";
export const CACHE_FOLDER = "hooks-cache";

/** Our folder hides the user's from git, so each of these has a stub that passes the call on. */
export const forwardedHooks = `applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit
  prepare-commit-msg commit-msg post-commit pre-rebase post-checkout post-merge pre-push pre-receive update
  post-receive post-update pre-auto-gc post-rewrite sendemail-validate`.split(/\s+/);

/** These run very often, or change what git does by being there. They have a stub only where the user has the hook. */
export const hooksForwardedOnDemand = `reference-transaction post-index-change push-to-checkout proc-receive
  p4-changelist p4-prepare-changelist p4-post-changelist p4-pre-submit`.split(/\s+/);
