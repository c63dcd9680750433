// How the service worker and its tabs talk. Keys travel as hexadecimal text.

export type Message =
  | { type: 'key?' }
  /** To the worker: the key to use from now on, or none. */
  | { type: 'key'; key: string | undefined }
  /** To a tab: why a file that it asked for did not come. */
  | { type: 'locked' | 'damaged' };

interface Receiver {
  postMessage(message: Message, transfer: Transferable[]): void;
}

/** Resolves to the key that the receiver has, once it has dealt with the message. */
export function send(receiver: Receiver, message: Message): Promise<string | undefined> {
  const { port1, port2 } = new MessageChannel();
  receiver.postMessage(message, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

export function receive(
  source: EventTarget,
  handle: (message: Message) => Promise<string | undefined>,
): void {
  source.addEventListener('message', async (event) => {
    const { data, ports } = event as MessageEvent<Message>;
    ports[0]?.postMessage(await handle(data));
  });
}
