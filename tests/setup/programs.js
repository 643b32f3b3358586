import { installMissing } from '../browser/support/find.js';

// Before any test starts, since two that ran apt-get at once would fail on its lock.
export default () => installMissing();
