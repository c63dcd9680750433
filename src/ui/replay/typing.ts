/**
 * Shows the start of a rendered message, in a copy that stands before it and grows.
 * The message itself is never touched, and half-written Markdown never shows.
 */
export class Typing {
  readonly copy: HTMLElement;
  readonly #original: HTMLElement;
  readonly #length: number;
  /** Taken ahead, since the highlighter may rebuild the original meanwhile. */
  readonly #nodes: { node: Node; parent: Node }[] = [];
  readonly #copies = new Map<Node, Node>();
  /** The nodes that are copied whole, and the length of their text. */
  #count = 0;
  #typed = 0;

  constructor(original: HTMLElement) {
    this.#original = original;
    this.#length = original.textContent.length;
    const walker = document.createTreeWalker(original, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode());) this.#nodes.push({ node, parent: node.parentNode! });
    this.copy = document.createElement('div');
    this.copy.className = original.className;
    this.copy.dataset.typing = '';
    this.#restart();
    original.before(this.copy);
  }

  #restart(): void {
    this.copy.replaceChildren();
    this.#copies.clear();
    this.#copies.set(this.#original, this.copy);
    this.#count = this.#typed = 0;
  }

  show(share: number): void {
    const wanted = Math.ceil(share * this.#length);
    if (wanted <= this.#typed) this.#restart();
    for (; this.#typed < wanted && this.#count < this.#nodes.length; this.#count++) {
      const { node, parent } = this.#nodes[this.#count]!;
      const copy = this.#copies.get(node) ?? this.#copies.get(parent)!.appendChild(node.cloneNode());
      this.#copies.set(node, copy);
      // Highlighting would replace the text that is still growing.
      if (copy instanceof HTMLElement) delete copy.dataset.lang;
      if (!(node instanceof Text)) continue;
      const room = wanted - this.#typed;
      copy.nodeValue = node.data.slice(0, room).replace(/[\ud800-\udbff]$/, '');
      if (node.length >= room) return;
      this.#typed += node.length;
    }
  }
}
