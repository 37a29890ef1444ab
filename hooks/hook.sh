# Every stub in <common git dir>/collab/hooks sources this file. Four of them run in each commit, so the usual path
# uses shell builtins alone. `gitcollab init` puts these settings above it:
#   node, launcher, bundle   the install
#   setsid                   that program, where the machine has it
#   base                     the base branch

hook=${0##*/}
stubs=${0%/*}
collab=${stubs%/*}
common=${collab%/*}
newline='
'
gitdir=${GIT_DIR:-.git}
[ -d "$gitdir" ] || gitdir=$(git rev-parse --git-dir </dev/null)
marker=$gitdir/collab-handoff
slip=$marker-$$
ticket=$gitdir/collab-ticket

warn() {
  printf 'gitcollab: warning: %s\n' "$1" >&2
}

# The one condition on which a commit pays for starting node before it is made.
is_guarded() {
  [ -e "$marker" ] || [ -e "$collab/guarded" ]
}

pre_commit() {
  is_guarded && is_installed || return 0
  "$node" "$launcher" hook pre-commit </dev/null
  case $? in
    0) ;;
    75) exit 1 ;;
    *) warn 'this commit could not be checked; run `gitcollab doctor`' ;;
  esac
}

# Node takes longer to start than git takes to finish the commit, so a likely handoff gives it a head start. Whoever
# removes the ticket first settles what follows: after post_commit, that worker goes on; otherwise it exits, and
# post_commit starts another.
prepare_commit_msg() {
  [ ! -e "$ticket" ] || command -p rm -f "$ticket"
  [ "${2-}" = message ] && [ -x "$setsid" ] && [ -f "$node" ] && ! is_rebasing || return
  read_draft && mentions_trailer "$commit" "$newline" || return
  true 2>/dev/null >"$ticket" || return
  start_worker post-commit-early 2>/dev/null || command -p rm -f "$ticket"
}

post_commit() {
  if is_rebasing; then
    # A rebase that picks nothing ends with no hook, so a commit that was typed in it starts the worker that waits.
    [ -n "${GIT_AUTHOR_DATE-}" ] && { read_draft || commit=$(git cat-file commit HEAD); } || return
    mentions_trailer "$commit" || return
    read -r head 2>/dev/null <"$gitdir/rebase-merge/head-name"
    case ${head-} in
      refs/*) head="ref: $head" && mark_handoff ;;
      *) write_marker "$marker" ;;
    esac
    start_worker post-rewrite
    return
  fi
  read_draft || commit=$(git cat-file commit HEAD)
  if mentions_trailer "$commit"; then
    read_head
    if mentions_trailer "$commit" "$newline" && [ "$head" = "ref: refs/heads/$base" ]; then
      warn "nothing is reviewed on $base, the base branch; to move this commit to a branch: git switch -c <name> && git branch -f $base HEAD~ && git commit --amend --no-edit"
      return
    fi
    mark_handoff
  elif [ ! -e "$marker" ]; then
    return
  fi
  [ -e "$ticket" ] && command -p rm "$ticket" </dev/null 2>/dev/null || start_worker post-commit || return
  [ -f "$gitdir/commondir" ] && [ ! -f "$gitdir/collab-owner" ] && until_recorded
}

# A worktree that the user has added may be removed by the very next command, and the slip with it. A worker removes
# the slip once the handoff is in the journal.
until_recorded() {
  for pause in 0.03 0.01 0.01 0.01 0.02 0.02 0.05 0.05 0.1 0.1 0.2 0.2 0.2; do
    [ -e "$slip" ] && command -p sleep $pause 2>/dev/null || return
  done
}

# Spares a git process where the message is short. Only `git commit` itself exports the author's date, and only then is
# that file sure to be of this commit.
read_draft() {
  commit=
  [ -n "${GIT_AUTHOR_DATE-}" ] && [ -r "$gitdir/COMMIT_EDITMSG" ] || return
  while IFS= read -r line || [ -n "$line" ]; do
    commit=$commit$newline$line
    [ ${#commit} -lt 2000 ] || return
  done <"$gitdir/COMMIT_EDITMSG"
}

post_rewrite() {
  [ "$1" = rebase ] || return
  [ -e "$marker" ] || mentions_trailer "$(git rev-list -50 --format=%B HEAD -- </dev/null)" || return
  read_head
  mark_handoff
  start_worker post-rewrite
}

is_rebasing() {
  [ -d "$gitdir/rebase-merge" ] || [ -d "$gitdir/rebase-apply" ]
}

# Whether the text $1 has the trailer's key, right after $2 if that is given.
mentions_trailer() {
  case $1 in *"${2-}"[Cc][Oo][Ll][Ll][Aa][Bb]-[Ss][Tt][Aa][Tt][Uu][Ss]*) return 0 ;; esac
  return 1
}

read_head() {
  read -r head <"$gitdir/HEAD"
  # With reftable, that file is a placeholder.
  [ "$head" = 'ref: refs/heads/.invalid' ] || return 0
  head="ref: $(git symbolic-ref --quiet HEAD)"
}

# The slip says where the handoff is, since HEAD can be elsewhere by the time that a worker looks.
mark_handoff() {
  write_marker "$marker"
  { read -r tip <"$common/${head#ref: }"; } 2>/dev/null || tip=$(git rev-parse HEAD)
  write_marker "$slip" "TIP=$tip${newline}HEAD=$head$newline"
}

# Says who committed, for a worker that starts later and in another environment.
write_marker() {
  printf '%s' "${GITCOLLAB_AGENT:+GITCOLLAB_AGENT=$GITCOLLAB_AGENT$newline}${CLAUDECODE:+CLAUDECODE=1$newline}${CODEX_THREAD_ID:+CODEX_THREAD_ID=1$newline}${GEMINI_CLI:+GEMINI_CLI=1$newline}${OPENCODE:+OPENCODE=1$newline}${2-}" >"$1"
}

# The worker has left the caller's process group before the hook ends, and holds none of the caller's pipes.
start_worker() {
  is_installed || return
  log=$collab/worker.log
  true 2>/dev/null >>"$log" || log=/dev/null
  if [ -x "$setsid" ]; then
    "$setsid" /bin/sh -c '"$@" &' sh "$node" "$launcher" hook "$1"
  else
    "$node" -e 'const [node, ...args] = process.argv;
      require("child_process").spawn(node, args, { detached: true, stdio: "inherit" }).unref()' "$launcher" hook "$1"
  fi </dev/null >>"$log" 2>&1 && return
  warn 'the review could not be started; run `gitcollab doctor`'
  return 1
}

is_installed() {
  for needed in "$launcher" "$bundle" "$node"; do
    [ -f "$needed" ] && continue
    if [ "$needed" = "$node" ] && node=$(command -v node); then
      warn "$needed is gone, so $node runs in its place; run \`gitcollab init\`"
    else
      warn "$needed is gone, so handoffs are not picked up; run \`gitcollab init\`"
      return 1
    fi
  done
}

# Sets $theirs to the folder that git would take hooks from without gitcollab. Git's answer is kept for as long as it
# is newer than every config file.
find_their_hooks() {
  cache=$collab/hooks-cache/${gitdir##*/}
  [ -f "$cache" ] && read_cache <"$cache" || ask_git </dev/null
  theirs=${theirs:-$common/hooks}
  # husky generates its folder, so a new worktree has none until its packages are installed.
  case $theirs in
    /* | ?:*) ;;
    *) [ ! -d "$theirs" ] && [ -f "$gitdir/collab-owner" ] && theirs=${common%/.git}/$theirs ;;
  esac
}

read_cache() {
  IFS= read -r theirs && IFS= read -r file && [ "$file" = "$config_env" ] || return
  while IFS= read -r file; do
    [ ! -e "$file" ] || [ "$cache" -nt "$file" ] || return
  done
}

ask_git() {
  # Weakest first. The last is ours, or this hook would not be running.
  theirs=$(git config --type=path --get-all core.hooksPath | {
    while IFS= read -r folder; do [ "$folder" -ef "$stubs" ] || last=$folder; done
    printf '%s' "${last-}"
  })
  {
    printf '%s\n' "$theirs" "$config_env" "$gitdir/HEAD" "$gitdir/config.worktree" \
      "${GIT_CONFIG_GLOBAL:-${HOME-}/.gitconfig}" "${XDG_CONFIG_HOME:-${HOME-}/.config}/git/config"
    git -c core.quotePath=false config --list --show-origin --name-only | while IFS='	' read -r origin _; do
      [ "$origin" = "${last-}" ] || printf '%s\n' "${origin#file:}"
      last=$origin
    done
  } 2>/dev/null >"$cache" || :
}

# lefthook and its like install into the folder that git names, which is ours. Their hook moves to where it would
# have gone, and the stub returns.
adopt_foreign_hooks() {
  for file in "$stubs"/*; do
    [ "$file" -nt "$collab/stub.sh" ] || continue
    name=${file##*/}
    case $name in *.*) continue ;; esac
    is_stub <"$file" && continue
    command -p mkdir -p "$theirs" || return
    if [ -e "$theirs/$name" ] && [ ! -e "$theirs/$name.old" ] && ! command -p cmp -s "$file" "$theirs/$name"; then
      command -p mv "$theirs/$name" "$theirs/$name.old"
    fi
    command -p mv -f "$file" "$theirs/$name" && link_stub "$name" && command -p rm -f "$file.old"
  done
  # These two run several times in each commit, so they have a stub only where there is a hook to run.
  for name in reference-transaction post-index-change; do
    [ -x "$theirs/$name" ] && [ ! -e "$stubs/$name" ] && link_stub "$name"
  done
}

is_stub() {
  read -r line && read -r line && case $line in "# gitcollab's hook"*) ;; *) false ;; esac
}

link_stub() {
  command -p cp -p "$collab/stub.sh" "$stubs/$1"
}

case ${GITCOLLAB_HOOK-}:$hook in
  off:*) ;;
  probe:*)
    is_installed && printf 'gitcollab fired: ' && "$node" "$launcher" --version
    exit
    ;;
  *:pre-commit) pre_commit ;;
  *:prepare-commit-msg) prepare_commit_msg "$@" ;;
  *:post-commit) post_commit ;;
  *:post-rewrite) post_rewrite "$@" ;;
esac

config_env=${HOME-}:${XDG_CONFIG_HOME-}:${GIT_CONFIG_GLOBAL-}:${GIT_CONFIG_SYSTEM-}
find_their_hooks
case $hook in *commit* | post-checkout | post-merge) adopt_foreign_hooks ;; esac
[ -f "$theirs/$hook" ] && [ -x "$theirs/$hook" ] && exec "$theirs/$hook" "$@"
exit 0
