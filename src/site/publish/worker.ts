// The entry point of every thread.
import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { serveTasks } from '../../archive/threads/task.ts';
import * as archiveTasks from '../../archive/threads/tasks.ts';
import * as siteTasks from './tasks.ts';

createBirpc(serveTasks(Object.values({ ...archiveTasks, ...siteTasks })), {
  post: (message) => parentPort!.postMessage(message),
  on: (listen) => parentPort!.on('message', listen),
});
