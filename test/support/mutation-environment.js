const { TestEnvironment } = require('jest-environment-node');

let lastKilled;

/** Under Stryker, Jest runs every covering test even after one has killed the mutant. This skips the rest. */
module.exports = class extends TestEnvironment {
  handleTestEvent({ name, test }) {
    const mutant = this.global.__stryker__?.activeMutant;
    if (mutant === undefined) return;
    if (name === 'test_fn_failure') lastKilled = mutant;
    if (name === 'test_start' && lastKilled === mutant) test.mode = 'skip';
  }
};
