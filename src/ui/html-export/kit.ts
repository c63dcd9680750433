// What a single-file export takes from outside its session.
import type { Site } from '../frame/site-context.ts';

/** Made when the program is compiled. */
export interface Kit {
  css: string;
  script: string;
  /** Hashed ahead, since a site on plain HTTP has no `crypto.subtle`. */
  scriptHash: string;
}

export type Look = Pick<Site, 'language' | 'accent' | 'stylesheet' | 'pauseCeiling'>;

/** From the site root. */
export const KIT_PATH = 'assets/standalone.json';
export const LOOK_PATH = 'look.json';

/** The element that holds the replay's data. */
export const DATA_ID = 'session-data';

/** What an export in a frame posts to have that frame closed. */
export const CLOSE_MESSAGE = 'sessionbook:close';

export const lookOf = ({ language, accent, stylesheet, pauseCeiling }: Site): Look => ({
  language,
  accent,
  stylesheet,
  pauseCeiling,
});
