import { startFiles } from '../../ui/files/client/start.tsx';

startFiles();
