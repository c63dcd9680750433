# Builds the encrypted site from content/ on every push, and deploys it to GitLab Pages.
# It needs the masked CI/CD variable SESSIONBOOK_PASSPHRASE.
pages:
  image: node:24
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  resource_group: sessionbook
  # Only what changed is built again. Like content/, .sessionbook holds plain text: never deploy it.
  cache:
    key: sessionbook
    paths:
      - .sessionbook
      - public
  script:
    - npm ci --allow-git=root
    - BASE=$(node -p 'new URL(process.env.CI_PAGES_URL).pathname')
    - npx --no sessionbook build --encrypt --strict --out public --base "$BASE"
  artifacts:
    paths:
      - public
    expire_in: 1 day
