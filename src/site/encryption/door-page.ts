// A door is what a browser without the key gets in place of a page. All doors are alike.

/** `scriptSource` is the policy's permission for an inline `script`. */
export function doorPage(script: string, scriptSource: string = ''): string {
  const policy = `default-src 'none'; script-src 'self' ${scriptSource}; style-src 'self'; img-src data:; connect-src 'self'; worker-src 'self'; form-action 'none'; base-uri 'none'`;
  return [
    '<!doctype html><html lang="en"><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<meta name="referrer" content="no-referrer"><meta name="robots" content="noindex">',
    '<title>Sessionbook</title><link rel="icon" href="data:,">',
    '<body><noscript>This site is encrypted, and needs JavaScript to open.</noscript>',
    `${script}</body></html>\n`,
  ].join('');
}
