import { installMissing, LANGUAGE_TOOLS } from '../browser/support/find.js';

// One at a time, since a package that a system lacks would keep out all the others.
export default () => {
  for (const name of LANGUAGE_TOOLS) installMissing([name]);
};
