import { offerAdvice } from '../../ui/insights/client/advice.ts';
import { startInsights } from '../../ui/insights/client/start.ts';

startInsights();
offerAdvice();
