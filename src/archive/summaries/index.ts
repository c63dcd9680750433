export { readSummaries } from './read.ts';
export { summarySettingsSchema } from './settings.ts';
export { updateSummaries } from './update.ts';
