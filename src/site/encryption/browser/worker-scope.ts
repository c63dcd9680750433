// The little that is used of a service worker's globals. TypeScript's own types for them clash with the DOM's.
import type { Message } from './messages.ts';

export interface FetchEvent extends Event {
  request: Request;
  clientId: string;
  respondWith(response: Promise<Response>): void;
}

interface Client {
  url: string;
  postMessage(message: Message, transfer: Transferable[]): void;
}

interface WorkerScope extends EventTarget {
  registration: ServiceWorkerRegistration;
  clients: { get(id: string): Promise<Client | undefined>; matchAll(): Promise<Client[]> };
  skipWaiting(): Promise<void>;
}

export const scope = globalThis as unknown as WorkerScope;
export const root = scope.registration.scope;
