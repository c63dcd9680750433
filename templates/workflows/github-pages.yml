# Builds the encrypted site from content/ on every push, and deploys it to GitHub Pages.
# It needs the secret SESSIONBOOK_PASSPHRASE, and "GitHub Actions" as the source under Settings > Pages.
name: Sessionbook

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  publish:
    # The default branch, whatever its name.
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    concurrency: sessionbook
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          check-latest: true
      - run: npm ci --allow-git=root
      # Only what changed is built again. Like content/, .sessionbook holds plain text: never deploy it.
      - uses: actions/cache@v6
        with:
          path: |
            .sessionbook
            dist
          key: sessionbook-${{ github.run_id }}
          restore-keys: sessionbook-
      - uses: actions/configure-pages@v6
        id: pages
      - run: npx --no sessionbook build --encrypt --strict --base "$BASE/"
        env:
          BASE: ${{ steps.pages.outputs.base_path }}
          SESSIONBOOK_PASSPHRASE: ${{ secrets.SESSIONBOOK_PASSPHRASE }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
          retention-days: 1
      - uses: actions/deploy-pages@v5
        id: deploy
