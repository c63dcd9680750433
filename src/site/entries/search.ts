import { startSearchPage } from '../../ui/search/page.tsx';

startSearchPage();
