# Builds the encrypted site from content/ on every push, and deploys it to Cloudflare Pages.
# It needs the secrets SESSIONBOOK_PASSPHRASE, CLOUDFLARE_API_TOKEN and CLOUDFLARE_ACCOUNT_ID.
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
      - run: npx --no sessionbook build --encrypt --strict
        env:
          SESSIONBOOK_PASSPHRASE: ${{ secrets.SESSIONBOOK_PASSPHRASE }}
      # Creating the project fails once it exists. `main` is only Cloudflare's name for production.
      - run: |
          npx --yes wrangler@4 pages project create "$PROJECT" --production-branch main || true
          npx --yes wrangler@4 pages deploy dist --project-name "$PROJECT" --branch main --commit-message Sessionbook
        env:
          PROJECT: ${{ vars.CLOUDFLARE_PROJECT || 'sessionbook' }}
          CLOUDFLARE_API_TOKEN: ${{ secrets.CLOUDFLARE_API_TOKEN }}
          CLOUDFLARE_ACCOUNT_ID: ${{ secrets.CLOUDFLARE_ACCOUNT_ID }}
