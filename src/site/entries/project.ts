import { offerAdvice } from '../../ui/insights/client/advice.ts';

offerAdvice();
