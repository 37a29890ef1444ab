# Fails a pull request that has content which no approval covers. Copy it to .github/workflows/.
# docs/verify.md says what a pass proves, and what it does not.
name: Reviewed

on:
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # The base, so that none of the pull request's files are checked out or run.
          ref: ${{ github.event.pull_request.base.sha }}
          fetch-depth: 0

      - uses: actions/setup-node@v4
        with:
          node-version: 22

      # Set the repository variable GITCOLLAB_TARBALL to the URL of a tarball that `npm pack` made of gitcollab.
      - name: Install gitcollab
        env:
          TARBALL: ${{ vars.GITCOLLAB_TARBALL }}
        run: npm install --global "${TARBALL:?set the repository variable GITCOLLAB_TARBALL}"

      - name: Verify
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
          HEAD: ${{ github.event.pull_request.head.sha }}
        run: |
          git fetch --no-tags origin "$HEAD"
          gitcollab sync --pull
          gitcollab verify "$BASE..$HEAD"
