// The languages that are highlighted, with the other names and file endings that mean them.
const ALIASES = {
  c: 'h',
  cpp: 'c++ cc cxx hpp hh',
  csharp: 'cs c#',
  css: '',
  dart: '',
  diff: 'patch',
  docker: 'dockerfile',
  elixir: 'ex exs',
  go: 'golang',
  graphql: 'gql',
  haskell: 'hs',
  hcl: 'tf terraform',
  html: 'htm vue svelte astro',
  ini: 'cfg conf properties env',
  java: '',
  json: 'jsonc jsonl json5 ipynb',
  kotlin: 'kt kts',
  lua: '',
  make: 'makefile mk',
  markdown: 'md mdx',
  nix: '',
  perl: 'pl pm',
  php: '',
  powershell: 'ps1 pwsh',
  proto: 'protobuf',
  python: 'py pyi python3',
  r: '',
  ruby: 'rb gemfile rakefile',
  rust: 'rs',
  scala: '',
  scss: 'less',
  shellscript: 'sh bash zsh shell console',
  sql: '',
  swift: '',
  toml: '',
  tsx: 'jsx',
  typescript: 'ts mts cts js mjs cjs javascript',
  xml: 'svg plist csproj',
  yaml: 'yml',
  zig: '',
};

export type CodeLanguage = keyof typeof ALIASES;

const BY_NAME = new Map(
  Object.entries(ALIASES).flatMap(([language, aliases]) =>
    `${language} ${aliases}`
      .trim()
      .split(' ')
      .map((name) => [name, language as CodeLanguage] as const),
  ),
);

export const languageNamed = (name: string): CodeLanguage | undefined => BY_NAME.get(name.toLowerCase());

export const languageOfFile = (path: string): CodeLanguage | undefined =>
  languageNamed(path.split(/[./\\]/).at(-1) ?? '');
