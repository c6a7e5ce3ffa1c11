# Publishes the offline site. First choose Settings > Pages > Source > GitHub Actions.
name: Publish the page

on:
  workflow_dispatch:
  push:
    branches: [main]

permissions: {}

# One at a time, and a deployment that has begun is left to finish.
concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  export:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install -c requirements.lock .
      - run: cardsleuth export-page site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  # A job of its own, so that no installed package runs with the right to publish.
  publish:
    needs: export
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
