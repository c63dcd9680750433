# Every setting is optional. See docs/reference/settings.md in the sessionbook package.
title: Our sessions

# language: zh
# accent: '#2b50c8'
# logo: logo.svg

# Show several folders or repositories as one project:
# projects:
#   shop: [shop-web, shop-api]

# Projects that `--local` takes on every teammate's machine:
# include:
#   projects: [acme/shop]

# Keep sessions out of the store and the site. Private names belong in your personal settings:
# exclude:
#   projects: [acme/payroll]

# Mask more than the built-in rules do:
# redact:
#   words: [internal.example.com]
#   omit: [images]
