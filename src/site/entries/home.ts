import { startHome } from '../../ui/home/client/start.tsx';

startHome();
