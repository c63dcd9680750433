// The entry point of every thread.
import { serveTasks } from '../../archive/threads/task.ts';
import * as archiveTasks from '../../archive/threads/tasks.ts';
import * as siteTasks from './tasks.ts';

export default serveTasks(Object.values({ ...archiveTasks, ...siteTasks }));
