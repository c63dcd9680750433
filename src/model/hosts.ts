/** The static hosts that Sessionbook can write a workflow for. */
export const HOSTS = ['github-pages', 'cloudflare', 'gitlab'] as const;
export type Host = (typeof HOSTS)[number];
