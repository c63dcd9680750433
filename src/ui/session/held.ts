export interface Held {
  /** The mark, to put once where the HTML belongs. */
  html: string;
  /** In bytes. */
  size: number;
}

/** Takes finished HTML out of a page while the page is put together. */
export interface HtmlHolder {
  hold(html: string): Held;
}
