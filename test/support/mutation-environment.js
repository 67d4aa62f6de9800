const { TestEnvironment } = require('jest-environment-node');

let lastKilled;

/** Jest's environment under Stryker. */
module.exports = class extends TestEnvironment {
  handleTestEvent({ name, test }) {
    const mutant = process.env.__STRYKER_ACTIVE_MUTANT__;
    if (mutant === undefined) return;
    // The built file runs in a context without `process`, where it would never learn which mutant is on trial.
    if (name === 'setup') this.global.__stryker__.activeMutant = mutant;
    // Jest would run every covering test even after one has killed the mutant.
    if (name === 'test_fn_failure') lastKilled = mutant;
    if (name === 'test_start' && lastKilled === mutant) test.mode = 'skip';
  }
};
