# Copy this file to .github/workflows/burnish.yml, and edit the lines marked EDIT.
# Then turn on "Allow GitHub Actions to create and approve pull requests" under
# Settings > Actions > General, unless you use a GitHub App.
name: Burnish

on:
  # Works on the code that changed since the last run.
  push:
    branches: [main] # EDIT: your default branch
  # Works through the backlog.
  schedule:
    - cron: "23 3 * * 1-5"
  workflow_dispatch:
  # A `/refactor` comment on a pull request.
  issue_comment:
    types: [created]

permissions: {}

jobs:
  burnish:
    # This only saves starting a runner. Burnish itself checks the command and who wrote it.
    if: >-
      github.event_name != 'issue_comment' ||
      (github.event.issue.pull_request &&
      github.event.sender.type != 'Bot' &&
      contains(github.event.comment.body, '/refactor'))
    runs-on: ubuntu-latest
    # The time limit, plus room to build Burnish and to publish.
    timeout-minutes: 80
    permissions:
      contents: write
      pull-requests: write
    # A group holds one waiting run, and a newer one replaces it. That suits pushes, since the
    # newer run covers both. A request must never be replaced, so each has a group of its own.
    concurrency:
      group: burnish-${{ github.event.comment.id || github.ref }}
      cancel-in-progress: false
    steps:
      # No checkout: Burnish fetches the repository itself.
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "21" # EDIT: the JDK that your build needs
          # Keeps the Maven mirror and proxy settings of a self-hosted runner.
          overwrite-settings: false

      # The sandbox for your build. Prepare a self-hosted runner once instead: see docs/sandbox.md.
      - name: Install bubblewrap
        if: runner.environment == 'github-hosted'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qq bubblewrap
          sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0

      - uses: your-org/burnish@main # EDIT: where you keep Burnish, and a commit to pin
        with:
          time-limit: 50
          # To build through a mirror or proxy:
          # maven-settings: ~/.m2/settings.xml
          # To name a model server other than Ollama on the runner:
          # model-url: http://models.internal:8000/v1
          # To act as a GitHub App, whose pull requests start your CI without approval:
          # app-id: ${{ vars.BURNISH_APP_ID }}
          # app-key: ${{ secrets.BURNISH_APP_KEY }}
