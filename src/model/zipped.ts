/** Ends the path of a site's file that is stored gzipped. With `.gz`, some hosts would unzip it and others not. */
export const ZIPPED = '.bin';
