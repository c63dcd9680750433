// The archive's tasks. The worker serves everything that is exported here.
import { sizeOfFamily, sizeOfFile, sizeOfLogs } from './sizes.ts';
import { defineTask } from './task.ts';

export const INSPECT = defineTask(
  'inspect',
  async () => (await import('../catalog/inspect.ts')).inspectStored,
  sizeOfFile,
);

export const SURVEY_GROUP = defineTask(
  'surveyGroup',
  async () => (await import('../projects/survey-group.ts')).surveyGroup,
);

export const PREPARE_GROUP = defineTask(
  'prepareGroup',
  async () => (await import('../import/prepare-group.ts')).prepareGroup,
  sizeOfLogs,
);

export const DIGEST_FAMILY = defineTask(
  'digestFamily',
  async () => (await import('../catalog/members.ts')).digestFamily,
  sizeOfFamily,
);

export const BUNDLE_FAMILY = defineTask(
  'bundleFamily',
  async () => (await import('../search-index/bundle.ts')).bundleFamily,
  sizeOfFamily,
);

export const WRITE_LEVEL = defineTask(
  'writeLevel',
  async () => (await import('../search-index/write-level.ts')).writeLevel,
);

export const FINGERPRINT_FAMILY = defineTask(
  'fingerprintFamily',
  async () => (await import('../provenance/fingerprints.ts')).fingerprintFamily,
  (workspace, family) => sizeOfFamily(workspace, { family }),
);
