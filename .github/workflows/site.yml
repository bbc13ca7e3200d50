# Publishes the site that a release built. Pages accepts only the default branch until it is told otherwise, and a
# workflow that follows another runs on that branch, whereas the release runs on its tag.
name: Site

on:
  workflow_run:
    workflows: [Release]
    types: [completed]

permissions:
  actions: read
  pages: write
  id-token: write

jobs:
  publish:
    # A pull request could bring its own workflow named Release, but it cannot push.
    if: github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push'
    runs-on: ubuntu-latest
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: site
          path: site
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: pages
        uses: actions/deploy-pages@v5
