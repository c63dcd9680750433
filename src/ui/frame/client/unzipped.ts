export const unzipped = ({ body }: Response): Response =>
  new Response(body?.pipeThrough(new DecompressionStream('gzip')));
